"""CEAF's best matching of chains, kept at its best while single chains change.

Solving afresh for each of some thousand errors would take a minute on all of ECB+. The Hungarian method
needs one short search for each change, because its prices prove that the rest still holds.
"""

import heapq
from collections import ChainMap
from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass

_NONE = -1


@dataclass
class Assignment:
    """A heaviest matching in a bipartite graph whose nodes, on both sides, are numbered from 0."""

    weights: MutableMapping[int, Mapping[int, float]]  # replaced and never changed, so trials can share them
    price: MutableMapping[int, float]  # two cover their edge, exactly if it is matched; unmatched, 0
    mate: MutableMapping[int, int]
    total: float = 0.0  # of the prices, and so of the matching

    @classmethod
    def empty(cls, nodes: int) -> "Assignment":
        every = range(nodes)
        return cls({node: {} for node in every}, dict.fromkeys(every, 0.0), dict.fromkeys(every, _NONE))

    def trial(self) -> "Assignment":
        """To change, leaving this one as it is. It costs only what it changes."""
        return Assignment(
            ChainMap({}, self.weights), ChainMap({}, self.price), ChainMap({}, self.mate), self.total
        )

    def set_edges(self, node: int, weights: Mapping[int, float]) -> None:
        for other in self.weights[node]:
            self.weights[other] = {at: weight for at, weight in self.weights[other].items() if at != node}
        freed, self.mate[node] = self.mate[node], _NONE
        if freed != _NONE:
            self._settle(freed)
        self.weights[node] = weights
        for other, weight in weights.items():
            self.weights[other] = {**self.weights[other], node: weight}
        enough = max([0.0, *(weight - self.price[other] for other, weight in weights.items())])
        self._raise_price(node, enough - self.price[node])
        self._settle(node)

    def _raise_price(self, node: int, amount: float) -> None:
        self.price[node] += amount
        self.total += amount

    def _settle(self, start: int) -> None:
        """Finds `start` a mate, or none, along the cheapest chain of exchanges (Dijkstra's search)."""
        price, mate = self.price, self.mate
        mate[start] = _NONE
        seekers = {start: 0.0}
        reached: dict[int, tuple[float, int]] = {}  # the cost of getting there, and from which seeker
        offers: list[tuple[float, int, int]] = []
        seeker, cost = start, 0.0
        while True:
            heapq.heappush(offers, (cost + price[seeker], _NONE, seeker))  # it may go without
            for other, weight in self.weights[seeker].items():
                if other not in reached:
                    heapq.heappush(offers, (cost + price[seeker] + price[other] - weight, other, seeker))
            cost, wanted, seeker = heapq.heappop(offers)
            while wanted in reached:
                cost, wanted, seeker = heapq.heappop(offers)
            if wanted == _NONE or mate[wanted] == _NONE:
                break
            reached[wanted] = cost, seeker
            seeker = mate[wanted]
            seekers[seeker] = cost

        for node, spent in seekers.items():
            self._raise_price(node, spent - cost)
        for node, (spent, _) in reached.items():
            self._raise_price(node, cost - spent)
        while True:
            given_up, mate[seeker] = mate[seeker], wanted
            if wanted != _NONE:
                mate[wanted] = seeker
            if given_up == _NONE:
                return
            wanted, seeker = given_up, reached[given_up][1]
