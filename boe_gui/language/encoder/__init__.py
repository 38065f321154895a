"""Word vectors for the plus models: the encoders, and their cache."""
