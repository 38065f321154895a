"""Feature values for the pairs of some templates, a block at a time."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from boe_gui.model.templates import Template

from .features.base import Feature

Positions = NDArray[np.int32]
Block = tuple[Positions, Positions, NDArray[np.float32]]  # left, right, and feature × pair

_PAIRS_IN_A_BLOCK = 250_000
_SIFTED_AT_ONCE = 6  # blocks, as few of their pairs are kept


class PairTable:
    """Values have one decimal, and the precision that scikit-learn's trees compare in."""

    def __init__(self, templates: Sequence[Template], features: Sequence[Feature], imputed: float) -> None:
        self._count = len(templates)
        self._features = features
        self._bags = [feature.bags(templates) for feature in features]
        self._imputed = imputed

    @property
    def is_one_block(self) -> bool:
        return self._count**2 <= _PAIRS_IN_A_BLOCK

    def raw(self, rows: slice, columns: slice) -> NDArray[np.float32]:
        """Feature × row × column; NaN where a slot is empty."""
        shape = (len(self._bags), len(range(self._count)[rows]), len(range(self._count)[columns]))
        values = np.empty(shape, np.float32)
        for at, (feature, kinds) in enumerate(zip(self._features, self._bags, strict=True)):
            values[at] = np.round(feature.values([bags.table(rows, columns) for bags in kinds]), 1)
        return values

    def values(self, rows: slice, columns: slice) -> NDArray[np.float32]:
        return self._imputing(self.raw(rows, columns))

    def pairs(self, among: int | None = None) -> Iterator[Block]:
        """Each pair that has one of the first `among` templates in it."""
        for rows in self._blocks(self._count if among is None else among, _PAIRS_IN_A_BLOCK):
            above_diagonal = self._above_diagonal(rows)
            flat = self.values(rows, slice(rows.start, None)).reshape(len(self._bags), above_diagonal.size)
            yield *_ends(rows, above_diagonal), flat.compress(above_diagonal.ravel(), axis=1)

    def pairs_sharing(self, needs: Iterable[Sequence[int]], among: int) -> Iterator[Block]:
        """As `pairs`, but may pass over those that share nothing in some feature of each of the `needs`."""
        sieves = self._rarest_cover(needs)
        for rows in self._blocks(among, _SIFTED_AT_ONCE * _PAIRS_IN_A_BLOCK):
            shares = np.zeros((rows.stop - rows.start, self._count - rows.start), bool)
            for bags in (bags for feature in sieves for bags in self._bags[feature]):
                shares |= bags.sharing(rows, slice(rows.start, None))
            left, right = _ends(rows, shares & self._above_diagonal(rows))
            ends = left.astype(np.intp), right.astype(np.intp)  # or each look-up would convert them
            values = np.empty((len(self._bags), len(left)), np.float32)
            for at, (feature, kinds) in enumerate(zip(self._features, self._bags, strict=True)):
                values[at] = np.round(feature.values([bags.listed(*ends) for bags in kinds]), 1)
            yield left, right, self._imputing(values)

    def _rarest_cover(self, needs: Iterable[Sequence[int]]) -> set[int]:
        """A feature from each of the needs, such that few pairs share anything in them."""
        cost = [sum(bags.sharings for bags in kinds) for kinds in self._bags].__getitem__
        cover: set[int] = set()
        for features in sorted(needs, key=lambda features: (len(features), -min(map(cost, features)))):
            if cover.isdisjoint(features):
                cover.add(min(features, key=cost))
        return cover

    def _above_diagonal(self, rows: slice) -> NDArray[np.bool_]:
        return np.arange(rows.start, self._count) > np.arange(rows.start, rows.stop)[:, None]

    def _blocks(self, rows: int, pairs: int) -> Iterator[slice]:
        height = max(1, pairs // max(self._count, 1))
        return (slice(start, min(start + height, rows)) for start in range(0, rows, height))

    def _imputing(self, values: NDArray[np.float32]) -> NDArray[np.float32]:
        values[np.isnan(values)] = self._imputed
        return values


def _ends(rows: slice, chosen: NDArray[np.bool_]) -> tuple[Positions, Positions]:
    left, right = np.divmod(np.flatnonzero(chosen), chosen.shape[1])
    return (left + rows.start).astype(np.int32), (right + rows.start).astype(np.int32)
