"""The panes for correcting mentions and chains."""
