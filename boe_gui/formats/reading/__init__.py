"""What all readers share, and the registry that picks one for each file."""
