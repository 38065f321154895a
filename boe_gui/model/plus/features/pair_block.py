"""Up to a few hundred mentions of one story, with the tables and statistics that pair features share."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus.labels import numbered
from boe_gui.language.encoder.vectors import Vectors
from boe_gui.model.bags import bag_matrix

from .mention_context import Bag, MentionContext

Matrix = NDArray[Any]
VECTOR_KINDS = (*Vectors._fields, "alone")


class VectorSource(Protocol):
    def in_sentence(self, mentions: Sequence[MentionContext]) -> Vectors: ...

    def alone(self, mentions: Sequence[MentionContext]) -> Matrix: ...


class PairBlock:
    """Statistics count the `members` alone. `guests` are compared as if they were among them."""

    def __init__(
        self,
        members: Sequence[MentionContext],
        guests: Sequence[MentionContext],
        source: VectorSource,
    ) -> None:
        self.mentions = [*members, *guests]
        self.members = len(members)
        self._source = source
        self.head = numbered(each.head_stem for each in self.mentions)
        self.document = numbered(each.template.doc for each in self.mentions)
        self.sentence = numbered((each.template.doc, each.sentence) for each in self.mentions)
        self.key = numbered(each.template.key for each in self.mentions)
        self._cosines: dict[tuple[Callable[[MentionContext], Bag], bool], Matrix] = {}

    def overlap(self, bag: Callable[[MentionContext], Bag], *, by_rarity: bool = False) -> Matrix:
        """The cosine of every two mentions' bags."""
        if (bag, by_rarity) not in self._cosines:
            counts = bag_matrix([each.bag(bag) for each in self.mentions], np.float32).toarray()
            if by_rarity:
                counts *= np.log(
                    (self.members + 3) / (np.count_nonzero(counts[: self.members], axis=0) + 0.5)
                )
            self._cosines[bag, by_rarity] = cosines(counts)
        return self._cosines[bag, by_rarity]

    def by_heads(self, table: Matrix) -> Matrix:
        return table[self.head][:, self.head]

    def _tally(self, labels: NDArray[np.intp]) -> Matrix:
        counts = np.zeros((self.head.max() + 1, labels.max() + 1), np.float32)
        np.add.at(counts, (self.head[: self.members], labels[: self.members]), 1)
        return counts

    @cached_property
    def head_members(self) -> Matrix:
        """For each head, equal weights on the members that have it; on the guests, if only they do."""
        has = np.arange(self.head.max() + 1)[:, None] == self.head
        has[has[:, : self.members].any(axis=1), self.members :] = False
        weights: Matrix = (has / has.sum(axis=1, keepdims=True)).astype(np.float32)
        return weights

    @cached_property
    def head_in_document(self) -> Matrix:
        return self._tally(self.document)

    @cached_property
    def head_in_sentence(self) -> Matrix:
        return self._tally(self.sentence)

    @cached_property
    def in_sentence(self) -> Vectors:
        return self._source.in_sentence(self.mentions)

    @cached_property
    def alone(self) -> Matrix:
        return self._source.alone(self.mentions)

    def vectors(self, kind: str) -> Matrix:
        return self.alone if kind == "alone" else self.in_sentence[VECTOR_KINDS.index(kind)]


def unit(rows: Matrix) -> Matrix:
    scaled: Matrix = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-30)
    return scaled


def cosines(rows: Matrix) -> Matrix:
    """NaN where either row is empty."""
    rows = unit(rows)
    table: Matrix = rows @ rows.T
    empty = ~rows.any(axis=1)
    table[empty] = table[:, empty] = np.nan
    return table


def same(labels: NDArray[np.intp]) -> Matrix:
    table: Matrix = labels[:, None] == labels
    return table
