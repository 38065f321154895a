"""Scores the document clusters on their own."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import comb

import numpy as np

from boe_gui.corpus import Chains

from .matching import components
from .table import Table, pairs


@dataclass(frozen=True)
class Step1:
    """In percent, apart from the adjusted Rand index."""

    precision: float  # of the document pairs that share a cluster
    recall: float
    f1: float
    ari: float
    out_of_reach: float  # gold links between mentions whose documents were put in different clusters


def gold_clusters(key: Chains) -> dict[str, int]:
    """Documents that event chains connect. A document with no gold action has no known cluster."""
    documents = {name: number for number, name in enumerate(dict.fromkeys(span.doc for span in key))}
    chains = {label: number for number, label in enumerate(dict.fromkeys(key.values()))}
    rows = np.array([documents[span.doc] for span in key], np.int64)
    columns = np.array([chains[label] for label in key.values()], np.int64)
    return dict(zip((span.doc for span in key), components(rows, columns).tolist(), strict=True))


def score_step1(key: Chains, clusters: Mapping[str, int]) -> Step1:
    """A document that `clusters` lacks stands alone."""
    gold = gold_clusters(key)
    predicted = {name: clusters.get(name, name) for name in gold}
    table = Table.of(gold, predicted)
    right, wanted, given = (
        int(pairs(sizes).sum()) for sizes in (table.shared, table.row_sizes, table.column_sizes)
    )
    by_chance = wanted * given / max(comb(len(gold), 2), 1)
    room = (wanted + given) / 2 - by_chance

    links = sum(comb(size, 2) for size in Counter(key.values()).values())
    pieces = Counter((label, predicted[span.doc]) for span, label in key.items())
    within_reach = sum(comb(size, 2) for size in pieces.values())
    return Step1(
        precision=100 * right / given if given else 100.0,
        recall=100 * right / wanted if wanted else 100.0,
        f1=200 * right / (wanted + given) if wanted + given else 100.0,
        ari=(right - by_chance) / room if room else 1.0,
        out_of_reach=100 * (links - within_reach) / max(links, 1),
    )
