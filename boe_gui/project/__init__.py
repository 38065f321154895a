"""A user's work: edits, undo, the project file and export."""
