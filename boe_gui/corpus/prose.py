"""Tokens set as running text, with the place of each token in it."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from .document import Document
from .tokens import Token

_SHOWN_AS = {"``": "“", "''": "”", "`": "‘", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_HUGS_LEFT = re.compile(r"[.,;:!?%)\]}”’'/-]|\.\.+|n['’]t|['’](s|re|ve|ll|d|m)", re.IGNORECASE)
# 6.1, 5:46, 1,000 and a.m arrive as three tokens each.
_SPLIT_WORD = re.compile(r"\d[.:] \d|\b\d{1,3}, \d{3}$|\b[A-Za-z]\. [A-Za-z]$")
_GAP = " … "
_HUGS_RIGHT = frozenset("([{“‘$£€/-")


class Prose(NamedTuple):
    text: str
    places: Mapping[int, tuple[int, int]]  # start and end of each token, by id


def prose(document: Document, tokens: Sequence[Token]) -> Prose:
    """A run of neighbouring tokens: as written where the source kept that, else spaced by rule."""
    if document.text is None or not tokens:
        return _spaced(tokens)
    first = tokens[0].offset or 0
    starts = [(token.offset or 0) - first for token in tokens]
    places = {token.id: (start, start + len(token.text)) for token, start in zip(tokens, starts, strict=True)}
    return Prose(document.text[first : first + places[tokens[-1].id][1]], places)


def sentence_prose(document: Document, sentence: int) -> Prose:
    return prose(document, document.sentences[sentence])


def mention_prose(document: Document, token_ids: Sequence[int]) -> Prose:
    """A mention's words, with an ellipsis for each gap."""
    runs = [[document.token[token_ids[0]]]]
    for before, current in pairwise(token_ids):
        if current != before + 1:
            runs.append([])
        runs[-1].append(document.token[current])
    text, places = prose(document, runs[0])
    for run in runs[1:]:
        part, shift = prose(document, run), len(text) + len(_GAP)
        places = {
            **places,
            **{key: (start + shift, end + shift) for key, (start, end) in part.places.items()},
        }
        text += _GAP + part.text
    return Prose(text, places)


def mention_text(document: Document, token_ids: Sequence[int]) -> str:
    if len(token_ids) == 1 and document.text is not None:  # as most are
        tokens = document.tokens
        start = tokens.offsets[at := tokens.place_of(token_ids[0])] or 0
        return document.text[start : start + len(tokens.words[at])]
    return mention_prose(document, token_ids).text


def _spaced(tokens: Sequence[Token]) -> Prose:
    is_address = len(tokens) > 1 and tokens[0].text.lower() in ("http", "https") and tokens[1].text == ":"
    text = ""
    places = {}
    glued = True
    quoting = False
    for at, token in enumerate(tokens):
        word = _SHOWN_AS.get(token.text) or " ".join(token.text.split())
        if word == '"':
            quoting = not quoting and _opens_quotation(text, tokens, at)
            hugs_left, hugs_right = not quoting, quoting
        else:
            if '"' in word:  # ECB+ joins an opening quote to its word
                quoting = not word.endswith('"')
            hugs_left, hugs_right = bool(_HUGS_LEFT.fullmatch(word)), word in _HUGS_RIGHT
            hugs_left |= text.endswith((".", ":", ",")) and bool(_SPLIT_WORD.search(f"{text[-5:]} {word}"))
        if word and not (glued or hugs_left or is_address):
            text += " "
        places[token.id] = (len(text), len(text) + len(word))
        text += word
        glued = hugs_right if word else glued
    return Prose(text, places)


def _opens_quotation(before: str, tokens: Sequence[Token], at: int) -> bool:
    """A last quote after punctuation closes what an earlier sentence opened, unless “said,” leads in."""
    if at + 1 == len(tokens):
        return False
    if not before.endswith((",", ".", "?", "!")):
        return True
    later = (tokens[place].text for place in range(at + 1, len(tokens)))
    return any('"' in word for word in later) or before.endswith(("said,", "says,"))
