"""What the window shows: the open project, its run and the selection."""
