"""The exact change in CoNLL F1 from moving a few mentions, computed from the two chains that change."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Chains, Span
from boe_gui.corpus.labels import numbered

from .assignment import Assignment

_NOT_IN_KEY = -1


class Rescorer:
    """Scores as one unit, with singletons."""

    def __init__(self, key: Chains, response: Chains) -> None:
        rows = numbered(key.values())
        self._sizes: list[int] = np.bincount(rows).tolist()
        self._key_chain = dict(zip(key, rows.tolist(), strict=True))
        self._chain = dict(
            zip(response, (len(self._sizes) + numbered(response.values())).tolist(), strict=True)
        )
        self._spare = len(self._sizes) + len(set(response.values()))  # the number of a new chain
        self._held = {chain: Counter[int]() for chain in range(len(self._sizes), self._spare + 1)}
        for span, chain in self._chain.items():
            self._held[chain][self._key_chain.get(span, _NOT_IN_KEY)] += 1

        self._counts = np.sum([self._counts_of(held) for held in self._held.values()], axis=0)
        self._matching = Assignment.empty(self._spare + 1)
        for chain, held in self._held.items():
            self._matching.set_edges(chain, self._likeness(held))
        self.conll = self._conll(self._counts, self._matching)

    def gain(self, moved: Sequence[Span], to: Span | None) -> float:
        """For mentions of one chain that join the chain of `to`, or form one of their own."""
        source, target = self._chain[moved[0]], self._spare if to is None else self._chain[to]
        going = Counter(self._key_chain.get(span, _NOT_IN_KEY) for span in moved)
        counts, matching = self._counts, self._matching.trial()
        for chain, held in ((source, self._held[source] - going), (target, self._held[target] + going)):
            counts = counts + self._counts_of(held) - self._counts_of(self._held[chain])
            matching.set_edges(chain, self._likeness(held))
        return self._conll(counts, matching) - self.conll

    def _counts_of(self, held: Counter[int]) -> NDArray[np.float64]:
        """A response chain's part in: MUC's right links, B³'s recall and precision, the number of chains."""
        cells = [(shared, self._sizes[row]) for row, shared in held.items() if row != _NOT_IN_KEY]
        return np.array(
            [
                sum(shared - 1 for shared, _ in cells),
                sum(shared**2 / size for shared, size in cells),
                sum(shared**2 for shared, _ in cells) / max(held.total(), 1),
                bool(held),
            ]
        )

    def _likeness(self, held: Counter[int]) -> dict[int, float]:
        size = held.total()
        return {row: 2 * n / (self._sizes[row] + size) for row, n in held.items() if row != _NOT_IN_KEY}

    def _conll(self, counts: NDArray[np.float64], matching: Assignment) -> float:
        right_links, recalled, precise, chains = counts.tolist()
        wanted, found = len(self._key_chain), len(self._chain)
        muc = _ratio(2 * right_links, wanted - len(self._sizes) + found - chains)
        b3 = _ratio(2 * recalled * precise, recalled * found + precise * wanted)
        ceafe = _ratio(2 * matching.total, len(self._sizes) + chains)
        return 100 * (muc + b3 + ceafe) / 3


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator > 0 else 0.0
