"""The graph of documents or mentions."""
