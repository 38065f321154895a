"""What one source may hold. Each limit is far above real use; docs/formats.md lists them."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 256 * MEGABYTE
SOURCE_BYTES = 2048 * MEGABYTE  # all files together, unpacked
SOURCE_FILES = 200_000
XML_BYTES = 32 * MEGABYTE
DOCUMENT_TOKENS = 200_000
