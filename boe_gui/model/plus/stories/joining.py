"""Joins documents into stories by average link, scoring only the pairs that a merge depends on.

It averages log-odds rather than chances. So two reports that merely have little in common can be joined
through a third, while two that clash stay apart however well a round-up matches each.
"""

import heapq
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from boe_gui.corpus import Progress
from boe_gui.corpus.labels import grouped
from boe_gui.model.edges import Edges

LEAST_LOG_ODDS = -5.0  # no threshold joins two groups below this
_SPEAKERS = 6  # the documents that stand for a large group

Scorer = Callable[[int, Sequence[int]], list[float]]


class Merge(NamedTuple):
    first: int  # the best matched pair between the two groups
    second: int
    log_odds: float


class Joining:
    def __init__(self, voices: Sequence[int], scorer: Scorer) -> None:
        """Documents with the same number in `voices` are reprints, and only one of them speaks."""
        self._voices, self._scorer = voices, scorer
        self.scores: dict[tuple[int, int], float] = {}

    def speakers(self, members: Sequence[int]) -> list[int]:
        """The first few, which are a fair sample: documents are in the order of a hash of their text."""
        heard: dict[int, int] = {}
        for at in sorted(members):
            heard.setdefault(self._voices[at], at)
        return list(heard.values())[:_SPEAKERS]

    def mean(self, ours: Sequence[int], theirs: Sequence[int]) -> float:
        pairs = [(one, other) if one < other else (other, one) for one in ours for other in theirs]
        self._score([pair for pair in pairs if pair not in self.scores])
        return sum(map(self.scores.__getitem__, pairs)) / len(pairs)

    def _score(self, pairs: Sequence[tuple[int, int]]) -> None:
        for first, found in grouped({pair: pair[0] for pair in pairs}).items():
            self.scores.update(zip(found, self._scorer(first, [pair[1] for pair in found]), strict=True))

    def merges(
        self, candidates: Sequence[tuple[int, int]], progress: Progress, least: float = LEAST_LOG_ODDS
    ) -> list[Merge]:
        """Down to the `least` log-odds, the strongest first, so a threshold keeps the first so many."""
        count = len(self._voices)
        for start in range(0, len(candidates), 1000):
            progress("Comparing documents", start, len(candidates))
            self._score(candidates[start : start + 1000])
        label, members = list(range(count)), {at: [at] for at in range(count)}
        speakers = {at: [at] for at in range(count)}
        # A group's mean with another is no higher than its best part's, so an old offer is an upper bound.
        queue = [(-self.scores[pair], *pair) for pair in candidates if self.scores[pair] >= least]
        heapq.heapify(queue)
        offered: dict[tuple[int, ...], tuple[int, int]] = {}
        made: list[Merge] = []
        while queue:
            weakness, first, second = heapq.heappop(queue)
            ours, theirs = sorted((label[first], label[second]))
            if ours == theirs:
                continue
            # Of the offers between two groups as they now stand, one is enough.
            state = ours, theirs, len(members[ours]), len(members[theirs])
            if offered.setdefault(state, (first, second)) != (first, second):
                continue
            progress("Grouping", len(made), count)
            mean = self.mean(speakers[ours], speakers[theirs])
            if mean < -weakness:
                if mean >= least:
                    heapq.heappush(queue, (-mean, first, second))
                continue
            made.append(Merge(first, second, -weakness))
            stays, goes = sorted((ours, theirs), key=lambda group: -len(members[group]))
            for at in members[goes]:
                label[at] = stays
            members[stays] += members.pop(goes)
            speakers[stays] = self.speakers([*speakers[stays], *speakers.pop(goes)])
        return made


def as_edges(merges: Sequence[Merge]) -> Edges:
    left, right = (np.array([merge[side] for merge in merges], np.int32) for side in (0, 1))
    log_odds = np.array([merge.log_odds for merge in merges])
    return Edges(left, right, chance_of(log_odds).astype(np.float32))


def chance_of(log_odds: Any) -> Any:
    return np.exp(-np.logaddexp(0, -log_odds))
