"""Background jobs, and the queue of redraws."""
