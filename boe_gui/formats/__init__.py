"""One module a file format, each with its reader or writer."""
