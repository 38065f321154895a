"""Finds the title and the date of a corpus document that opens with them, one sentence each."""

from dataclasses import replace
from itertools import islice, permutations

from boe_gui.corpus import Document
from boe_gui.corpus.prose import sentence_prose
from boe_gui.language.dates import plain_date


def with_heading(document: Document) -> Document:
    """If one of the first two sentences is just a date, the other is the title. Both stay in the text."""
    opening = [sentence_prose(document, number).text for number in islice(document.sentences, 2)]
    for title, written in permutations(opening, 2):
        if date := plain_date(written):
            return replace(document, title=title, date=date)
    return document
