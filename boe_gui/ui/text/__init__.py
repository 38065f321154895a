"""A document on screen, for any workspace: its heading, its text, and how its mentions are marked."""
