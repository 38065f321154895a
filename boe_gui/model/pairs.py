"""Feature values for all pairs of some templates, a block at a time."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from .features.base import Feature
from .templates import Template

_PAIRS_IN_A_BLOCK = 250_000


class PairTable:
    def __init__(self, templates: Sequence[Template], features: Sequence[Feature], imputed: float) -> None:
        self._count = len(templates)
        self._blocks = [feature.prepare(templates) for feature in features]
        self._imputed = imputed

    def raw(self, rows: slice, columns: slice) -> NDArray[np.float32]:
        """Feature × row × column, rounded to one decimal; NaN where a slot is empty."""
        shape = (len(self._blocks), len(range(self._count)[rows]), len(range(self._count)[columns]))
        values = np.empty(shape, np.float32)  # the precision that scikit-learn's trees compare in
        for place, block in enumerate(self._blocks):
            values[place] = np.round(block(rows, columns), 1)
        return values

    def values(self, rows: slice, columns: slice) -> NDArray[np.float32]:
        values = self.raw(rows, columns)
        values[np.isnan(values)] = self._imputed
        return values

    def pairs(
        self, among: int | None = None
    ) -> Iterator[tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]]:
        """Left, right and feature × pair, for each pair that has one of the first `among` templates in it."""
        end = self._count if among is None else among
        start = 0
        while start < end:
            width = self._count - start
            stop = min(end, start + max(1, _PAIRS_IN_A_BLOCK // width))
            above_diagonal = np.arange(width) > np.arange(stop - start)[:, None]
            left, right = np.nonzero(above_diagonal)
            values = self.values(slice(start, stop), slice(start, None))
            flat = values.reshape(len(values), above_diagonal.size)
            yield (
                (left + start).astype(np.int32),
                (right + start).astype(np.int32),
                flat.compress(above_diagonal.ravel(), axis=1),
            )
            start = stop
