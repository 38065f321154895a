"""Scored pairs of templates, as three arrays."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MANUAL = 2.0  # the confidence of a user's link: above any model's


class Edges(NamedTuple):
    left: NDArray[np.int32]
    right: NDArray[np.int32]
    confidence: NDArray[np.float32]

    @staticmethod
    def joined(parts: Iterable["Edges"]) -> "Edges":
        nothing = Edges(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))
        return Edges(*map(np.concatenate, zip(nothing, *parts, strict=True)))

    def where(self, chosen: NDArray[np.bool_] | NDArray[np.integer]) -> "Edges":
        return Edges(self.left[chosen], self.right[chosen], self.confidence[chosen])

    def moved(self, place: NDArray[np.int32]) -> "Edges":
        """The same pairs, where `place` gives each old position's new one."""
        return Edges(place[self.left], place[self.right], self.confidence)

    def strongest_first(self) -> "Edges":
        return self.where(np.argsort(-self.confidence, kind="stable"))
