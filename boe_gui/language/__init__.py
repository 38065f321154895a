"""What is computed from text: tokens, lemmas, synsets, vectors and mentions."""
