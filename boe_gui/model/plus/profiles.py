"""A document as step 1 sees it: one sparse vector of its words, its names and its template."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from boe_gui.corpus import Document, Slot
from boe_gui.language.stop_words import is_stop_word
from boe_gui.model.templates import Template

_TEXT, _NAMES, _TEMPLATE, _EVENT_NAMES = range(4)
_PART_WEIGHTS = (2.0, 2.0, 1.0, 1.0)
_RARITY_POWER = 1.75
_UNSEEN_DOCUMENTS = 100  # without them, a story's own words would look common when it is resolved alone
_ONCE_ONLY = 0.3  # a word of one document can match nothing, and should not drown those that can
# A name in a third of a large collection is its subject, not a commonplace, and must hold its story together.
_SUBJECT_SHARE, _SUBJECT_COUNTS_AS = 0.33, 0.02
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


@functools.lru_cache(maxsize=200_000)
def _content_word(text: str) -> str:
    word = text.lower()
    return "" if word in _AUXILIARIES or is_stop_word(word) else word


def _text_counts(document: Document) -> Counter[Key]:
    def counted(source: int, texts: Iterable[str]) -> dict[Key, int]:
        return {(source, word): n for word, n in Counter(map(_content_word, texts)).items() if word}

    # A web address names the publisher, not the story.
    prose = (each for each in document.sentences.values() if each[0].text.lower() not in ("http", "https"))
    text = [token.text for sentence in prose for token in sentence]
    with_actions = dict.fromkeys(document.sentence_of(action) for action in document.actions)
    event_text = [token.text for number in with_actions for token in document.sentences[number]]
    names, event_names = ((word for word in each if not word[:1].islower()) for each in (text, event_text))
    return Counter(counted(0, text) | counted(1, names) | counted(2, event_names))


def _counts(templates: Iterable[Template], documents: Iterable[Document]) -> Iterator[Counter[Key]]:
    """Altered copies of one template come in a row, and share the counts of its text."""
    source_of = {source.slot: at for at, source in enumerate(SOURCES)}
    read: tuple[Document, Counter[Key]] | None = None
    for template, document in zip(templates, documents, strict=True):
        if read is None or read[0] is not document:
            read = document, _text_counts(document)
        counts = read[1].copy()
        counts.update(
            (source_of[filler.slot], term.lemma)
            for filler in template.fillers
            for term in filler.terms
            if not term.is_stop_word
        )
        yield counts


class Profiles:
    """Unit vectors by TF-IDF, so that the similarity of two documents is a sum over their shared words."""

    def __init__(self, counts: Iterable[Counter[Key]]) -> None:
        self.column: dict[Key, int] = {}
        raw = self._counted(counts, grow=True)
        self._documents_with = np.bincount(raw.indices, minlength=raw.shape[1])
        self._total = raw.shape[0] + _UNSEEN_DOCUMENTS
        self.keys = list(self.column)
        self._part = np.array([SOURCES[source].part for source, _ in self.keys], int)
        is_name = np.isin(self._part, (_NAMES, _EVENT_NAMES))
        is_subject = is_name & (self._documents_with > _SUBJECT_SHARE * self._total)
        self._documents_with[is_subject] = _SUBJECT_COUNTS_AS * self._total
        self.matrix = self._weighted(raw)

    @staticmethod
    def of(templates: Sequence[Template], documents: Iterable[Document]) -> "Profiles":
        return Profiles(_counts(templates, documents))

    def like(self, templates: Sequence[Template], documents: Iterable[Document]) -> Any:
        """Rows for altered copies of templates, weighted as in this collection."""
        return self._weighted(self._counted(_counts(templates, documents), grow=False))

    def _counted(self, counts: Iterable[Counter[Key]], *, grow: bool) -> Any:
        from scipy import sparse

        columns, weights = [np.empty(0, np.int32)], [np.empty(0, np.float32)]
        for bag in counts:
            keys = [key for key in bag if grow or key in self.column]
            columns.append(
                np.array([self.column.setdefault(key, len(self.column)) for key in keys], np.int32)
            )
            weights.append(1 + np.log([bag[key] for key in keys], dtype=np.float32))
        starts = np.cumsum([len(row) for row in columns])
        shape = (len(starts) - 1, len(self.column))
        return sparse.csr_array((np.concatenate(weights), np.concatenate(columns), starts), shape=shape)

    def _weighted(self, raw: Any) -> Any:
        documents = self._documents_with[raw.indices]
        rarity = (1 + np.log(self._total / (1 + documents))) ** _RARITY_POWER
        weights = raw.data * rarity * np.where(documents == 1, _ONCE_ONLY, 1)
        row = np.repeat(np.arange(raw.shape[0]), np.diff(raw.indptr))
        part = self._part[raw.indices]
        cell = row * len(_PART_WEIGHTS) + part
        weights *= np.sqrt(np.array(_PART_WEIGHTS)[part] / np.bincount(cell, weights**2)[cell])
        raw.data = (weights / np.sqrt(np.bincount(row, weights**2)[row])).astype(np.float32)
        return raw
