"""Turns words such as "late Friday" into days of the calendar."""

from bisect import bisect_right
from collections.abc import Sequence

from boe_gui.corpus import Document
from boe_gui.corpus.prose import sentence_prose

from .expressions import find_dates
from .periods import Period
from .tense import tense_at


def dates_by_token(document: Document, sentence: int, tags: Sequence[str]) -> dict[int, Period | None]:
    """The tokens of a sentence that name a date, each with its period if that can be known.

    `tags` are the tokens' parts of speech.
    """
    tokens = document.sentences[sentence]
    text, places = sentence_prose(document, sentence)
    words, starts = [token.text for token in tokens], [places[token.id][0] for token in tokens]
    found = find_dates(text, document.date, lambda at: tense_at(words, tags, bisect_right(starts, at) - 1))
    return {
        token: period
        for start, end, period in found
        for token, (first, last) in places.items()
        if first < end and start < last
    }
