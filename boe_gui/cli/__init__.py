"""The `boe` command."""
