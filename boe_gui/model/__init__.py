"""Templates, pair features, trees, the two steps, training and explanations."""
