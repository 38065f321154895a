"""Cybulska and Vossen's method: the features of their Table 3, and a decision tree for each step."""
