"""A story as an annotator works on it: its chains, the model's suggestions, and the progress made."""
