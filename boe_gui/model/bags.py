"""Weighted items for each template, as the rows of a sparse matrix."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus.labels import numbered

Values = NDArray[np.float64]


def bag_matrix(bags: Sequence[Mapping[Any, float]], kind: type[np.floating] = np.float64) -> Any:
    """Columns go by first appearance, so that sums never depend on hashing."""
    from scipy import sparse

    columns = numbered(item for bag in bags for item in bag)
    weights = np.array([weight for bag in bags for weight in bag.values()], kind)
    starts = np.cumsum([0, *map(len, bags)])
    return sparse.csr_array((weights, columns, starts), shape=(len(bags), columns.max(initial=0) + 1))


class Bags:
    def __init__(self, bags: Iterable[Mapping[Any, float]]) -> None:
        self.matrix = bag_matrix(list(bags))
        squares = self.matrix.power(2).sum(axis=1)
        self.size: Values = np.where(squares > 0, squares, np.nan)  # squared length; NaN marks an empty bag

    def shared(self, rows: slice, columns: slice) -> Values:
        product: Values = (self.matrix[rows] @ self.matrix[columns].T).toarray()
        return product
