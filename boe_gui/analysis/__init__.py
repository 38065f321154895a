"""Error causes, comparison of clusterings, and the paper's experiments."""
