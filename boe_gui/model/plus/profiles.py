"""A document as step 1 sees it: one sparse vector of its words, its names and its template."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from boe_gui.corpus import Document, Slot, Token
from boe_gui.language.stop_words import is_stop_word

from ..templates import Template

_TEXT, _NAMES, _TEMPLATE, _EVENT_NAMES = range(4)
_PART_WEIGHTS = (2.0, 2.0, 1.0, 1.0)
_RARITY_POWER = 1.75
_UNSEEN_DOCUMENTS = 100  # without them, a story's own words would look common when it is resolved alone
_ONCE_ONLY = 0.3  # a word of one document can match nothing, and should not drown those that can
_AUXILIARIES = frozenset(("is", "are", "was", "were", "been", "has", "had", "s", "said", "says"))


class Source(NamedTuple):
    """Where in a document a word was read."""

    name: str
    label: str
    part: int
    slot: Slot | None = None


SOURCES = (
    Source("text", "Words of the whole text", _TEXT),
    Source("names", "Names and numbers of the whole text", _NAMES),
    Source("event_names", "Names and numbers in the actions' sentences", _EVENT_NAMES),
    *(Source(slot.value, f"The {slot.label} fillers", _TEMPLATE, slot) for slot in Slot),
)

Key = tuple[int, str]  # a position in SOURCES, and a word


def _words(tokens: Iterable[Token], *, names_only: bool = False) -> list[str]:
    words = (token.text.lower() for token in tokens if not (names_only and token.text[:1].islower()))
    return [word for word in words if word not in _AUXILIARIES and not is_stop_word(word)]


def _counts(template: Template, document: Document) -> Counter[Key]:
    # A web address names the publisher, not the story.
    prose = (each for each in document.sentences.values() if each[0].text.lower() not in ("http", "https"))
    text = [token for sentence in prose for token in sentence]
    with_actions = dict.fromkeys(document.sentence_of(action) for action in document.actions)
    lists = [
        _words(text),
        _words(text, names_only=True),
        _words((token for number in with_actions for token in document.sentences[number]), names_only=True),
        *([t.lemma for f in template.slot(slot) for t in f.terms if not t.is_stop_word] for slot in Slot),
    ]
    return Counter((source, word) for source, words in enumerate(lists) for word in words)


class Profiles:
    """Unit vectors by TF-IDF, so that the similarity of two documents is a sum over their shared words."""

    def __init__(self, counts: Iterable[Counter[Key]]) -> None:
        self.column: dict[Key, int] = {}
        raw = self._counted(counts, grow=True)
        self.documents_with = np.bincount(raw.indices, minlength=raw.shape[1])
        self._total = raw.shape[0] + _UNSEEN_DOCUMENTS
        self.keys = list(self.column)
        self._part = np.array([SOURCES[source].part for source, _ in self.keys], int)
        self.matrix = self._weighted(raw)

    @staticmethod
    def of(templates: Sequence[Template], documents: Iterable[Document]) -> "Profiles":
        return Profiles(map(_counts, templates, documents))

    def like(self, templates: Sequence[Template], documents: Iterable[Document]) -> Any:
        """Rows for altered copies of templates, weighted as in this collection."""
        return self._weighted(self._counted(map(_counts, templates, documents), grow=False))

    def _counted(self, counts: Iterable[Counter[Key]], *, grow: bool) -> Any:
        from scipy import sparse

        columns, weights = [np.empty(0, np.int32)], [np.empty(0, np.float32)]
        for bag in counts:
            keys = [key for key in bag if grow or key in self.column]
            columns.append(
                np.array([self.column.setdefault(key, len(self.column)) for key in keys], np.int32)
            )
            weights.append(np.array([1 + math.log(bag[key]) for key in keys], np.float32))
        starts = np.cumsum([len(row) for row in columns])
        shape = (len(starts) - 1, len(self.column))
        return sparse.csr_array((np.concatenate(weights), np.concatenate(columns), starts), shape=shape)

    def _weighted(self, raw: Any) -> Any:
        documents = self.documents_with[raw.indices]
        rarity = (1 + np.log(self._total / (1 + documents))) ** _RARITY_POWER
        weights = raw.data * rarity * np.where(documents == 1, _ONCE_ONLY, 1)
        row = np.repeat(np.arange(raw.shape[0]), np.diff(raw.indptr))
        part = self._part[raw.indices]
        cell = row * len(_PART_WEIGHTS) + part
        weights *= np.sqrt(np.array(_PART_WEIGHTS)[part] / np.bincount(cell, weights**2)[cell])
        raw.data = (weights / np.sqrt(np.bincount(row, weights**2)[row])).astype(np.float32)
        return raw
