"""Weighted items for each template, as the rows of a sparse matrix."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]


def bag_matrix(bags: Sequence[Mapping[Any, float]], kind: type[np.floating] = np.float64) -> Any:
    """A sparse row for each bag. Columns go by first appearance, so that sums never depend on hashing."""
    from scipy import sparse

    items = list(chain.from_iterable(bags))
    column = {item: at for at, item in enumerate(dict.fromkeys(items))}
    columns = np.fromiter(map(column.__getitem__, items), np.int64, len(items))
    weights = np.fromiter(chain.from_iterable(bag.values() for bag in bags), kind, len(items))
    starts = np.cumsum([0, *map(len, bags)])
    return sparse.csr_array((weights, columns, starts), shape=(len(bags), columns.max(initial=0) + 1))


class Overlap(NamedTuple):
    """For some pairs: the product of their two bags, and each bag's squared length, or NaN if it is empty."""

    shared: Values
    first: Values
    second: Values


class Bags:
    """Equal bags are multiplied once: the actions of a sentence share its fillers, and words recur."""

    def __init__(self, bags: Iterable[Mapping[Any, float]]) -> None:
        distinct: dict[tuple[tuple[Any, float], ...], int] = {}
        self._row = np.array(
            [distinct.setdefault(tuple(bag.items()), len(distinct)) for bag in bags], np.intp
        )
        self._matrix = bag_matrix(list(map(dict, distinct)))
        self._by_item = self._matrix.T.tocsr()
        squares = np.array([sum(weight**2 for _, weight in bag) for bag in distinct], float)[self._row]
        self._size: Values = np.where(squares > 0, squares, np.nan)

    def table(self, rows: slice, columns: slice) -> Overlap:
        """The overlap of each of the rows with each of the columns."""
        products, place = self._products(rows)
        shared = products.toarray().take(self._row[columns], axis=1)[place]
        return Overlap(shared, self._size[rows, None], self._size[columns])

    def listed(self, left: NDArray[np.integer], right: NDArray[np.integer]) -> Overlap:
        """The overlap of the given pairs. Their `left` ends should lie within a few rows."""
        first, last = (int(left.min()), int(left.max())) if len(left) else (0, 0)
        products, place = self._products(slice(first, last + 1))
        shared = products.toarray().take(
            (place * products.shape[1]).take(left - first) + self._row.take(right)
        )
        return Overlap(shared, self._size.take(left), self._size.take(right))

    def sharing(self, rows: slice, columns: slice) -> NDArray[np.bool_]:
        """Row × column: whether the two have an item in common."""
        products, place = self._products(rows)
        return np.asarray(products.astype(bool).toarray().take(self._row[columns], axis=1)[place])

    @property
    def sharings(self) -> float:
        """How often two bags have an item in common."""
        holders = self._by_item.astype(bool) @ np.bincount(self._row).astype(float)
        return float(holders @ holders)

    def _products(self, rows: slice) -> tuple[Any, NDArray[np.intp]]:
        """The rows' distinct bags multiplied with all distinct bags, and each row's place in the result."""
        wanted, place = np.unique(self._row[rows], return_inverse=True)
        is_whole = len(wanted) == self._matrix.shape[0]
        return (self._matrix if is_whole else self._matrix[wanted]) @ self._by_item, place
