"""The main window and its frame: workspaces, rail, toolbar, status bar and notices."""
