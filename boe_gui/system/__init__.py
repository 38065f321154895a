"""The machine: files, folders, caches, the log and the cores."""
