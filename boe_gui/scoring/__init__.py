"""The coreference metrics and the protocol of a score."""
