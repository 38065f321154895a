"""A decision tree, with its importances and the pairs at each node."""
