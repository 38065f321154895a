"""Step 1 of the plus models: from documents to stories."""
