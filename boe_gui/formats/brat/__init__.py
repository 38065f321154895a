"""brat standoff: a `.txt` file for each document, and a `.ann` file that points into it."""
