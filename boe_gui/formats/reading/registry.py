"""The annotated formats. A new one is a module with a `FORMAT`, and a line here."""

from pathlib import PurePosixPath

from boe_gui.formats.conll import reader as conll
from boe_gui.formats.corefud import reader as corefud
from boe_gui.formats.ecb import meantime
from boe_gui.formats.ecb import reader as ecb
from boe_gui.formats.mention_json import reader as mention_json
from boe_gui.formats.text import stored_text

from .parsed import InputFormat

# The first that recognises a file reads it, and of two documents with one name the earlier format's stays.
FORMATS = (
    meantime.FORMAT,
    ecb.FORMAT,
    mention_json.FORMAT,
    corefud.FORMAT,
    conll.FORMAT,
    stored_text.FORMAT,
)
BY_SUFFIX = {".xml": ecb.FORMAT, ".conllu": corefud.FORMAT, ".conll": conll.FORMAT}


def recognise(content: bytes) -> InputFormat | None:
    return next((known for known in FORMATS if known.recognises(content)), None)


def format_of(path: str, content: bytes) -> InputFormat | None:
    """A file that nothing recognises goes to the reader that its suffix names, which says what is wrong."""
    return recognise(content) or BY_SUFFIX.get(PurePosixPath(path).suffix.lower())
