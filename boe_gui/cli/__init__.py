"""The `boe` command. It needs no display and imports no Qt."""

from .app import main

__all__ = ["main"]
