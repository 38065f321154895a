"""Model files of the kind "plus": boosted trees, which still load and resolve but are no longer trained."""
