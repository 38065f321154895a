"""A run's errors against gold, and what mending each would gain."""
