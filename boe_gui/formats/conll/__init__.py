"""CoNLL, with one token or one mention a row."""
