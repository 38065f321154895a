"""A mention with the words of its sentence on either side."""

import re
from typing import NamedTuple

from boe_gui.corpus import Document, Mention, Span
from boe_gui.corpus.prose import sentence_prose


class InContext(NamedTuple):
    before: str
    words: str  # from the mention's first word to its last, with whatever fills a gap
    after: str


def in_context(document: Document, mention: Mention | Span) -> InContext:
    """Line breaks become spaces. A mention that runs on into another sentence is cut where its first ends."""
    text, places = sentence_prose(document, document.sentence_of(mention))
    own = [places[token] for token in mention.tokens if token in places]
    start, end = own[0][0], own[-1][1]
    line = re.sub(r"\s", " ", text)
    return InContext(line[:start], line[start:end], line[end:])
