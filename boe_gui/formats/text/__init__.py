"""Articles without annotation."""
