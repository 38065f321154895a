"""Bag of Events: cross-document event coreference that explains its links."""
