"""What all writers share, and the registry of export formats."""
