"""A few hundred actions of one story, compared all with all and in the light of each other."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus.labels import numbered
from boe_gui.language.encoder.vectors import Vectors, vectors_of
from boe_gui.model.bags import bag_matrix

from .mention_context import Bag, MentionContext, passages
from .trigger_pairs import TriggerPairCounts

Matrix = NDArray[Any]


class PairBlock:
    """Statistics count the `members` alone. `guests` are compared as if they were among them."""

    def __init__(
        self,
        members: Sequence[MentionContext],
        experience: TriggerPairCounts,
        guests: Sequence[MentionContext] = (),
    ) -> None:
        self.views = [*members, *guests]
        self.members = len(members)
        self.experience = experience
        self.head = numbered(view.head_stem for view in self.views)
        self.document = numbered(view.template.doc for view in self.views)
        self.sentence = numbered((view.template.doc, view.sentence) for view in self.views)
        self.mention = numbered(view.template.key for view in self.views)
        self._cosines: dict[tuple[Callable[[MentionContext], Bag], bool], Matrix] = {}

    def overlap(self, bag: Callable[[MentionContext], Bag], *, by_rarity: bool = False) -> Matrix:
        """The cosine of every two views' bags."""
        if (bag, by_rarity) not in self._cosines:
            counts = bag_matrix([bag(view) for view in self.views], np.float32).toarray()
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
    def head_rates(self) -> Matrix:
        return self.experience.rates(list(dict.fromkeys(view.head_stem for view in self.views)))

    @cached_property
    def in_sentence(self) -> Vectors:
        return vectors_of([passages(view.document, view.action)[0] for view in self.views])

    @cached_property
    def alone(self) -> Matrix:
        return vectors_of([passages(view.document, view.action)[1] for view in self.views]).marked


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
