"""Scores the document clusters on their own."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import comb

from boe_gui.corpus import Chains
from boe_gui.corpus.chains import gold_clusters

from .pair_counts import PairCounts


@dataclass(frozen=True)
class Step1:
    """The scores of the document clusters: in percent, apart from the adjusted Rand index."""

    precision: float  # of the document pairs that share a cluster
    recall: float
    f1: float
    ari: float
    out_of_reach: float  # gold links between mentions whose documents were put in different clusters

    def describe(self) -> str:
        return (
            f"document pairs: precision {self.precision:.1f}, recall {self.recall:.1f} · "
            f"ARI {self.ari:.2f} · {self.out_of_reach:.1f}% of gold links out of reach"
        )


def score_step1(key: Chains, clusters: Mapping[str, int]) -> Step1:
    """Compares `clusters` with the key's document clusters. A document that it lacks stands alone."""
    gold = gold_clusters(key)
    predicted = {name: clusters.get(name, name) for name in gold}
    counts = PairCounts.of(gold, predicted)
    joined = counts.first + counts.second
    without_pairs = 0.0 if joined else 100.0  # right only if every document is alone on both sides

    links = sum(comb(size, 2) for size in Counter(key.values()).values())
    pieces = Counter((label, predicted[span.doc]) for span, label in key.items())
    within_reach = sum(comb(size, 2) for size in pieces.values())
    return Step1(
        precision=100 * counts.both / counts.second if counts.second else without_pairs,
        recall=100 * counts.both / counts.first if counts.first else without_pairs,
        f1=200 * counts.both / joined if joined else without_pairs,
        ari=counts.adjusted_rand,
        out_of_reach=100 * (links - within_reach) / max(links, 1),
    )
