"""From a folder, a zip or a file to bytes, text and table rows, within stated limits."""
