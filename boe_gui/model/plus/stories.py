"""When two groups of documents tell one story."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress
from boe_gui.model.edges import Edges

from .linkage import Groups, agglomerate
from .neighbours import nearest_neighbours

LEAST_SIMILARITY = 0.15
# Two earthquakes in one country are alike, but less so than the reports of either are among themselves.
_SHARE_OF_COHESION = 0.9
_DOUBT = 8  # pairs of similarity 0 added to each group, since a small one's cohesion says little
_COPY = 0.6  # reprints count as one document, or they would make a group too tight to join
_SEARCHES = 4


class Merge(NamedTuple):
    mean: float
    needed: float


class Stories(Groups):
    """Neighbours propose merges. The mean over all pairs, one product of two sums, decides."""

    def __init__(self, matrix: Any) -> None:
        super().__init__(matrix.shape[0])
        rows = map(slice, matrix.indptr[:-1], matrix.indptr[1:])
        self._sums = {at: (matrix.indices[row], matrix.data[row]) for at, row in enumerate(rows)}
        self._size = np.ones(matrix.shape[0])
        self._within = np.zeros(matrix.shape[0])  # the sum of the similarities inside each group
        self._scratch = np.zeros(matrix.shape[1], np.float32)
        self.needed: list[float] = []  # by each merge made

    def gather(self, taking_part: NDArray[np.bool_], progress: Progress) -> Edges:
        """Makes all merges. Groups search again, as reprints can fill a document's list of neighbours."""
        made: list[Edges] = []
        while not made or (len(made) < _SEARCHES and len(made[-1].left)):
            names = np.array([group for group in self.members if taking_part[group]], np.int32)
            neighbours = nearest_neighbours(self._centres(names), progress)
            made.append(agglomerate(self, neighbours.moved(names), progress))
        return Edges.joined(made)

    def _centres(self, groups: NDArray[np.int32]) -> Any:
        from scipy import sparse

        columns = [np.empty(0, np.int32), *(self._sums[group][0] for group in groups)]
        weights = [np.empty(0, np.float32), *(self._sums[at][1] / float(self._size[at]) for at in groups)]
        starts = np.cumsum([len(row) for row in columns])
        shape = (len(groups), len(self._scratch))
        return sparse.csr_array((np.concatenate(weights), np.concatenate(columns), starts), shape=shape)

    def _needs(self, group: int, others: NDArray[np.int32]) -> NDArray[Any]:
        def cohesion(at: Any) -> Any:
            return self._within[at] / (self._size[at] * (self._size[at] - 1) / 2 + _DOUBT)

        return np.asarray(
            np.maximum(_SHARE_OF_COHESION * np.sqrt(cohesion(group) * cohesion(others)), LEAST_SIMILARITY)
        )

    def _means(self, group: int, others: NDArray[np.int32], scratch: NDArray[np.float32]) -> NDArray[Any]:
        columns, weights = self._sums[group]
        scratch[columns] = weights
        products = [scratch.take(self._sums[other][0]) @ self._sums[other][1] for other in others.tolist()]
        scratch[columns] = 0
        return np.asarray(products / (self._size[group] * self._size[others]))

    def between(self, first: int, second: int) -> Merge:
        """For the groups that two documents have ended in. Safe to call from any thread."""
        group, other = self.label[first], self.label[[second]]
        mean = self._means(group, other, np.zeros_like(self._scratch))
        return Merge(float(mean[0]), float(self._needs(group, other)[0]))

    def offers(self, group: int) -> tuple[NDArray[np.int32], NDArray[Any]]:
        others = self.border(group).others
        means = self._means(group, others, self._scratch)
        enough = means >= self._needs(group, others)
        return others[enough], means[enough]

    def merge(self, stays: int, goes: int, strength: float) -> int:
        self.needed.append(float(self._needs(stays, np.array([goes], np.int32))[0]))
        columns, weights = map(np.concatenate, zip(self._sums[stays], self._sums.pop(goes), strict=True))
        columns, which = np.unique(columns, return_inverse=True)
        summed = np.bincount(which, weights).astype(np.float32)
        if strength >= _COPY and self._size[stays] == self._size[goes] == 1:
            summed /= 2
        else:
            self._within[stays] += self._within[goes] + strength * self._size[stays] * self._size[goes]
            self._size[stays] += self._size[goes]
        self._sums[stays] = (columns, summed)
        return super().merge(stays, goes, strength)
