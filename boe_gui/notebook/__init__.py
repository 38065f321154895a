"""What the functions for notebooks need: data frames in, and pictures out."""
