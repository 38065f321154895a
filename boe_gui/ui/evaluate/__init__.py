"""The panes for scores, errors, comparisons and trees."""
