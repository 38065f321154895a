"""When two groups of documents tell one story."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress
from boe_gui.corpus.labels import grouped
from boe_gui.model.edges import Edges
from boe_gui.model.plus.linkage import Groups, agglomerate

from .neighbours import nearest_neighbours

# What groups need rises with the days between them: by half after so many, to double at most.
_FRESH_DAYS = 14
_DOUBT = 8  # pairs of similarity 0 added to each group, since a small one's cohesion says little
_COPY = 0.6  # reprints count as one document, or they would make a group too tight to join
_SEARCHES = 4


class MergeRule(NamedTuple):
    least_similarity: float
    # Two earthquakes in one country are alike, but less so than the reports of either are among themselves.
    share_of_cohesion: float
    reads_dates: bool

    def least(self, days_apart: Any) -> Any:
        """The similarity that any two groups need. The days are NaN where either has no date."""
        days = np.fmax(days_apart, 0) * self.reads_dates
        return self.least_similarity * (2 - 0.5 ** (days / _FRESH_DAYS))


class Merge(NamedTuple):
    mean: float
    needed: float


class Stories(Groups):
    """Neighbours propose merges. The mean over all pairs, one product of two sums, decides."""

    def __init__(self, matrix: Any, days: NDArray[np.float64], rule: MergeRule) -> None:
        """`days` numbers each document's day of publication, or is NaN."""
        super().__init__(matrix.shape[0])
        self._rule = rule
        self._first_day, self._last_day = days.copy(), days.copy()
        rows = map(slice, matrix.indptr[:-1], matrix.indptr[1:])
        columns = matrix.indices.astype(np.intp)  # or each `take` would convert them
        self._sums = {at: (columns[row], matrix.data[row]) for at, row in enumerate(rows)}
        self._size = np.ones(matrix.shape[0])
        self._within = np.zeros(matrix.shape[0])  # the sum of the similarities inside each group
        self._cohesion = np.zeros(matrix.shape[0])  # their mean
        self._scratch = np.zeros(matrix.shape[1], np.float32)
        self._known: dict[int, dict[int, float]] = defaultdict(dict)  # means, until either group changes
        self.neighbours = Edges.joined([])  # of the documents themselves
        self.needed: list[float] = []  # by each merge made

    def gather(self, progress: Progress) -> Edges:
        """Makes all merges. Groups search again, as reprints can fill a document's list of neighbours."""
        made: list[Edges] = []
        while not made or (len(made) < _SEARCHES and len(made[-1].left)):
            names = np.array(list(self.members), np.int32)
            neighbours = nearest_neighbours(self._centres(names), progress)
            if not made:
                self.neighbours = neighbours
            made.append(agglomerate(self, neighbours.moved(names), progress))
        self._known.clear()
        return Edges.joined(made)

    def _centres(self, groups: NDArray[np.int32]) -> Any:
        from scipy import sparse

        columns = [np.empty(0, np.int32), *(self._sums[group][0] for group in groups)]
        weights = [np.empty(0, np.float32), *(self._sums[at][1] / float(self._size[at]) for at in groups)]
        starts = np.cumsum([len(row) for row in columns])
        shape = (len(groups), len(self._scratch))
        return sparse.csr_array((np.concatenate(weights), np.concatenate(columns), starts), shape=shape)

    def _needs(self, group: int, others: NDArray[np.int32]) -> NDArray[Any]:
        first, last = self._first_day, self._last_day
        least = self._rule.least(np.maximum(first[others] - last[group], first[group] - last[others]))
        of_cohesion = self._rule.share_of_cohesion * np.sqrt(self._cohesion[group] * self._cohesion[others])
        return np.asarray(np.maximum(of_cohesion, least))

    def _means(self, group: int, others: NDArray[np.int32], scratch: NDArray[np.float32]) -> NDArray[Any]:
        columns, weights = self._sums[group]
        scratch[columns] = weights
        products = [
            scratch.take(at).dot(theirs) for at, theirs in map(self._sums.__getitem__, others.tolist())
        ]
        scratch[columns] = 0
        return np.asarray(products / (self._size[group] * self._size[others]))

    def between(self, first: int, second: int) -> Merge:
        """For the groups that two documents have ended in. Safe to call from any thread."""
        group, other = self.label[first], self.label[[second]]
        mean = self._means(group, other, np.zeros_like(self._scratch))
        return Merge(float(mean[0]), float(self._needs(group, other)[0]))

    def near_misses(self) -> Edges:
        """Neighbouring groups that stayed apart, each as one member. Safe to call from any thread.

        Their mean similarity is scaled so that the rule's least similarity would just have merged them.
        """
        ends = np.sort([self.label[self.pairs.left], self.label[self.pairs.right]], axis=0)
        left, right = np.unique(ends[:, ends[0] != ends[1]], axis=1)
        closeness, scratch = np.zeros(len(left), np.float32), np.zeros_like(self._scratch)
        for group, places in grouped(dict(enumerate(left.tolist()))).items():
            closeness[places] = self._means(group, right[places], scratch) / self._needs(group, right[places])
        return Edges(left, right, np.minimum(closeness * self._rule.least_similarity, 1))

    def offers(self, group: int) -> tuple[NDArray[np.int32], NDArray[Any]]:
        others, _ = self.border(group)
        known = self._known[group]
        if fresh := [other for other in others.tolist() if other not in known]:
            found = self._means(group, np.array(fresh, np.int32), self._scratch)
            for other, mean in zip(fresh, found.tolist(), strict=True):
                known[other] = self._known[other][group] = mean
        means = np.array([known[other] for other in others.tolist()])
        enough = means >= self._needs(group, others)
        return others[enough], means[enough]

    def merge(self, stays: int, goes: int, strength: float) -> int:
        self.needed.append(float(self._needs(stays, np.array([goes], np.int32))[0]))
        for group in (stays, goes):
            for other in self._known.pop(group, ()):
                del self._known[other][group]
        columns, weights = map(np.concatenate, zip(self._sums[stays], self._sums.pop(goes), strict=True))
        columns, which = np.unique(columns, return_inverse=True)
        summed = np.bincount(which, weights).astype(np.float32)
        if strength >= _COPY and self._size[stays] == self._size[goes] == 1:
            summed /= 2
        else:
            self._within[stays] += self._within[goes] + strength * self._size[stays] * self._size[goes]
            self._size[stays] += self._size[goes]
            pairs = self._size[stays] * (self._size[stays] - 1) / 2
            self._cohesion[stays] = self._within[stays] / (pairs + _DOUBT)
        self._sums[stays] = (columns, summed)
        self._first_day[stays] = np.fmin(self._first_day[stays], self._first_day[goes])
        self._last_day[stays] = np.fmax(self._last_day[stays], self._last_day[goes])
        return super().merge(stays, goes, strength)
