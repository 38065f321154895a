"""The annotated formats. A new one is a module with a `FORMAT`, and a line here."""

from pathlib import PurePosixPath

from . import corefud, ecb, meantime, mention_json, pinned_text
from .annotated import Format

# The first that recognises a file reads it, and of two documents with one name the earlier format's stays.
FORMATS = (
    meantime.FORMAT,
    ecb.FORMAT,
    mention_json.FORMAT,
    corefud.FORMAT,
    pinned_text.FORMAT,
)


def recognise(content: bytes) -> Format | None:
    return next((known for known in FORMATS if known.recognises(content)), None)


def format_of(path: str, content: bytes) -> Format | None:
    """An `.xml` file that nothing recognises goes to the ECB+ reader, which says what is wrong with it."""
    return recognise(content) or (ecb.FORMAT if PurePosixPath(path).suffix.lower() == ".xml" else None)
