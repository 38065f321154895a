"""The sample corpus, the trained models and the icon."""
