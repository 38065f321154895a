"""What a tagger has learnt, apart from its encoder: a linear score for each tag of each word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat

import numpy as np

from .tags import TAGS, Floats, Integers

UNKNOWN = ""  # the first feature of every tagger; its row stays zero


@dataclass(frozen=True, eq=False)
class Weights:
    features: tuple[str, ...]
    rows: Floats  # a row a feature, a column a tag
    seen: Floats  # how many training words had each feature
    head: Floats  # a row for each number of the encoder's vector; no rows without an encoder
    transitions: Floats

    @staticmethod
    def blank() -> "Weights":
        def zeros(*shape: int) -> Floats:
            return np.zeros(shape, dtype=np.float32)

        return Weights((UNKNOWN,), zeros(1, TAGS), zeros(1), zeros(0, TAGS), zeros(TAGS, TAGS))

    @cached_property
    def _row_of(self) -> Mapping[str, int]:
        return {name: row for row, name in enumerate(self.features)}

    def rows_of(self, features: Sequence[Sequence[str]]) -> Integers:
        rows = map(self._row_of.get, chain.from_iterable(features), repeat(0))
        return np.fromiter(rows, np.int64).reshape(len(features), -1)

    def scores(self, features: Sequence[Sequence[str]], vectors: Floats) -> Floats:
        scores: Floats = self.rows.take(self.rows_of(features).T, axis=0).sum(axis=0) + vectors @ self.head
        return scores

    def knowing(self, names: set[str]) -> "Weights":
        """With a zero row for each of these features that is new."""
        new = sorted(names - self._row_of.keys())
        return replace(
            self,
            features=(*self.features, *new),
            rows=np.pad(self.rows, ((0, len(new)), (0, 0))),
            seen=np.pad(self.seen, (0, len(new))),
        )
