"""What is computed from text: tags, lemmas, synsets."""
