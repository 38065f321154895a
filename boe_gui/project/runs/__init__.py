"""Runs of a project, and comparisons between them."""
