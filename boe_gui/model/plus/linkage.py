"""Average-link clustering over the pairs that were scored, which need not be all."""

import heapq
from bisect import bisect_left
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress
from boe_gui.corpus.labels import components
from boe_gui.model.edges import Edges


class _Border(NamedTuple):
    """What is known of the pairs that leave a group, by the group at their other end."""

    others: NDArray[np.int32]
    total: NDArray[Any]
    pairs: NDArray[Any]
    best: NDArray[np.int32]  # the strongest pair's position


class Groups:
    """The state of an agglomerative clustering. Each group is named by one of its members."""

    def __init__(self, count: int) -> None:
        self.label = np.arange(count, dtype=np.int32)
        self.members = {at: [at] for at in range(count)}

    def consider(self, pairs: Edges) -> None:
        """Sets the scored pairs, between the groups' names, from which merges are chosen."""
        self.pairs = pairs.strongest_first()
        ends = np.concatenate([self.pairs.left, self.pairs.right])
        by_end = np.argsort(ends, kind="stable").astype(np.int32)
        others = np.concatenate([self.pairs.right, self.pairs.left])[by_end]
        pair = by_end % max(len(pairs.left), 1)
        once = np.broadcast_to(np.float32(1), len(pair))
        columns: tuple[NDArray[Any], ...] = (others, self.pairs.confidence[pair], once, pair)
        stops = np.cumsum([0, *np.bincount(ends, minlength=len(self.label))])
        self._borders = {at: _Border(*(c[stops[at] : stops[at + 1]] for c in columns)) for at in self.members}

    def border(self, group: int) -> tuple[NDArray[np.int32], NDArray[Any]]:
        """The groups that share a scored pair with this one, and the mean score of those pairs."""
        old = self._borders[group]
        others, which = _distinct(self.label[old.others], len(self.label))
        total, pairs, outside = np.bincount(which, old.total), np.bincount(which, old.pairs), others != group
        if np.count_nonzero(outside) < len(old.others) / 2:
            best = np.full(len(others), len(self.pairs.left), np.int32)
            np.minimum.at(best, which, old.best)
            self._borders[group] = _Border(*(column[outside] for column in (others, total, pairs, best)))
        return others[outside], (total / pairs)[outside]

    def offers(self, group: int) -> tuple[NDArray[np.int32], NDArray[Any]]:
        """The groups that this one may merge with, and how strongly."""
        return self.border(group)

    def merge(self, stays: int, goes: int, strength: float) -> int:
        """Returns the position of the strongest pair between the two."""
        leaving = self._borders.pop(goes)
        strongest = int(leaving.best[self.label[leaving.others] == stays].min())
        self.label[self.members[goes]] = stays
        self.members[stays] += self.members.pop(goes)
        self._borders[stays] = _Border(*map(np.concatenate, zip(self._borders[stays], leaving, strict=True)))
        return strongest


def _distinct(labels: NDArray[np.int32], count: int) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """As `np.unique` with its inverse, but without sorting where the labels fill much of their range."""
    if count > 8 * len(labels) + 4000:  # a call of np.unique costs as much as a pass over so many
        return np.unique(labels, return_inverse=True)
    present = np.zeros(count, bool)
    present[labels] = True
    return present.nonzero()[0].astype(np.int32), (present.cumsum() - 1)[labels]


def average_link(count: int, scored: Edges, least: float, progress: Progress) -> Edges:
    """The merges whose mean score is at least `least`, the strongest first."""
    # A mean reaches the threshold only if some pair does, so most pairs can never take part.
    strong = scored.where(scored.confidence >= least)
    reach = components(count, strong.left, strong.right)
    merges = agglomerate(
        Groups(count), scored.where(reach[scored.left] == reach[scored.right]), progress, least
    )
    # Only rounding can make a merge stronger than an earlier one.
    return merges._replace(confidence=np.minimum.accumulate(merges.confidence))


def agglomerate(groups: Groups, scored: Edges, progress: Progress, least: float = 0) -> Edges:
    """Makes the strongest merge until none reaches `least`, and returns each as its strongest pair."""
    groups.consider(scored)
    count = len(groups.label)
    age = [0] * count  # an offer lapses when either side changes
    queue: list[tuple[float, int, int, int, int]] = []

    def bid(group: int) -> None:
        others, strengths = groups.offers(group)
        if len(others) and np.float32(strengths[best := strengths.argmax()]) >= least:
            other = int(others[best])
            heapq.heappush(queue, (-float(strengths[best]), group, other, age[group], age[other]))

    for group in np.flatnonzero(np.bincount(np.concatenate([scored.left, scored.right]))).tolist():
        progress("Grouping", 0, count)
        bid(group)
    pairs: list[int] = []
    strengths = []
    while queue:
        weakness, group, other, group_age, other_age = heapq.heappop(queue)
        if age[group] != group_age:
            continue
        if age[other] == other_age:
            progress("Grouping", len(pairs), count)
            group, other = sorted((group, other), key=lambda each: (-len(groups.members[each]), each))
            pairs.append(groups.merge(group, other, -weakness))
            strengths.append(-weakness)
            age[group] += 1
            age[other] += 1
        bid(group)
    return Edges(groups.pairs.left[pairs], groups.pairs.right[pairs], np.array(strengths, np.float32))


class Meeting(NamedTuple):
    """The merge that first brings two items together."""

    number: int
    first_side: NDArray[np.intp]  # the members of the first item's group until then
    second_side: NDArray[np.intp]


def meeting(count: int, merges: Edges, first: int, second: int) -> Meeting | None:
    def labels(made: int) -> NDArray[np.int32]:
        return components(count, merges.left[:made], merges.right[:made])

    def are_together(made: int) -> bool:
        return len(set(labels(made)[[first, second]])) == 1

    made = bisect_left(range(len(merges.left) + 1), True, key=are_together)
    if made > len(merges.left):
        return None
    before = labels(made - 1)
    return Meeting(
        made - 1, np.flatnonzero(before == before[first]), np.flatnonzero(before == before[second])
    )
