"""CorefUD CoNLL-U."""
