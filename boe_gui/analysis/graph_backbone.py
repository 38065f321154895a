"""Chains are near-cliques, so a readable graph draws few of its links. These choose them."""

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress
from boe_gui.model.grouping import MANUAL, Edges, components

Chosen = NDArray[np.intp]  # positions among some edges

_EDGES_IN_A_BLOCK = 50_000


def cheapest_first(edges: Edges, costs: NDArray[np.floating]) -> Chosen:
    """Without the links that lie inside one folded node. A weak link costs up to three times as much."""
    order = np.argsort(costs * (1.5 - edges.confidence), kind="stable")
    return order.compress((edges.left != edges.right)[order])


def backbone(edges: Edges, order: Chosen, count: int, progress: Progress) -> Chosen:
    """The first links in `order` that hold each group together, and all of the user's."""
    from scipy import sparse
    from scipy.sparse.csgraph import minimum_spanning_tree

    ranks: Chosen = np.empty(0, np.intp)
    labels = np.arange(count, dtype=np.int32)
    # In blocks, as SciPy keeps the interpreter, and so the window, to itself while it works.
    for start in range(0, len(order), _EDGES_IN_A_BLOCK):
        progress("Choosing links", start, len(order))
        block = order[start : start + _EDGES_IN_A_BLOCK]
        left, right = labels[edges.left[block]], labels[edges.right[block]]
        joining = _distinct(left, right)
        weights = sparse.csr_array((joining + 1.0, (left[joining], right[joining])), shape=(count, count))
        ranks = np.append(ranks, start + minimum_spanning_tree(weights).data.astype(np.intp) - 1)
        labels = components(count, edges.left[order[ranks]], edges.right[order[ranks]])
    return np.union1d(order[ranks], order[edges.confidence[order] == MANUAL])


def best_of_each(edges: Edges, order: Chosen, count: int, each: int) -> Chosen:
    """Every node's first few links, with at most one link between two nodes."""
    found = [np.empty(0, np.intp)]
    left, right = edges.left[order], edges.right[order]
    for _ in range(each):
        first = np.full(count, len(order))
        for ends in (left, right):
            np.minimum.at(first, ends, np.arange(len(order)))
        taken = np.unique(first[first < len(order)])
        found.append(order[taken])
        order, left, right = np.delete(order, taken), np.delete(left, taken), np.delete(right, taken)
    chosen = np.concatenate(found)
    return chosen[_distinct(edges.left[chosen], edges.right[chosen])]


def _distinct(left: NDArray[np.int32], right: NDArray[np.int32]) -> Chosen:
    """The first link between each two different nodes."""
    pairs = np.minimum(left, right).astype(np.int64) << 32 | np.maximum(left, right)
    first: Chosen = np.unique(pairs, return_index=True)[1]
    return first.compress(left[first] != right[first])
