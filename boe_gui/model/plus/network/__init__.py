"""The pair scorer of the plus models: small neural networks in NumPy, and their training."""
