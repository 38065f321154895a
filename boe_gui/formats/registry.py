"""The annotated formats. A new one is a module with a `FORMAT`, and a line here."""

from pathlib import PurePosixPath

from . import conll, corefud, ecb, meantime, mention_json, pinned_text
from .annotated import Format

# The first that recognises a file reads it, and of two documents with one name the earlier format's stays.
FORMATS = (
    meantime.FORMAT,
    ecb.FORMAT,
    mention_json.FORMAT,
    corefud.FORMAT,
    conll.FORMAT,
    pinned_text.FORMAT,
)
BY_SUFFIX = {".xml": ecb.FORMAT, ".conllu": corefud.FORMAT, ".conll": conll.FORMAT}


def recognise(content: bytes) -> Format | None:
    return next((known for known in FORMATS if known.recognises(content)), None)


def format_of(path: str, content: bytes) -> Format | None:
    """A file that nothing recognises goes to the reader that its suffix names, which says what is wrong."""
    return recognise(content) or BY_SUFFIX.get(PurePosixPath(path).suffix.lower())
