"""The panes that serve every workspace: navigator, search, history and changes."""
