"""The user's edits, and the working copy of the corpus that they give."""
