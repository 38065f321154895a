"""The panes for reading documents and asking why."""
