"""Chains are near-cliques, so a readable graph draws few of its links. These choose them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress
from boe_gui.corpus.labels import components
from boe_gui.model.edges import MANUAL, Edges

Chosen = NDArray[np.intp]  # positions among some edges

_EDGES_IN_A_BLOCK = 50_000


def cheapest_first(edges: Edges, costs: NDArray[np.floating]) -> Chosen:
    """Orders links by length, a weak one counting up to triple. Links inside one node are left out."""
    order = np.argsort(costs * (1.5 - edges.confidence))
    return order.compress((edges.left != edges.right)[order])


def backbone(edges: Edges, order: Chosen, count: int, progress: Progress) -> Chosen:
    """The first links in `order` that hold each group together, and all of the user's."""
    from scipy import sparse
    from scipy.sparse.csgraph import minimum_spanning_tree

    forest: Chosen = np.empty(0, np.intp)
    labels = np.arange(count, dtype=np.int32)
    for block in _blocks(order, progress):
        left, right = labels[edges.left[block]], labels[edges.right[block]]
        if len(joining := _distinct(left, right)):
            ranks = sparse.csr_array((joining + 1.0, (left[joining], right[joining])), shape=(count, count))
            forest = np.append(forest, block[minimum_spanning_tree(ranks).data.astype(np.intp) - 1])
            labels = components(count, edges.left[forest], edges.right[forest])
    return np.union1d(forest, np.flatnonzero((edges.confidence == MANUAL) & (edges.left != edges.right)))


def best_of_each(edges: Edges, order: Chosen, count: int, each: int, progress: Progress) -> Chosen:
    """Every node's first few links, with at most one link between two nodes."""
    found = [np.empty(0, np.intp)]
    wanted = np.full(count, each)
    for block in _blocks(order, progress):
        while len(block := block.compress(wanted[edges.left[block]] + wanted[edges.right[block]])):
            first = np.full(count, len(block))
            for ends in (edges.left, edges.right):
                np.minimum.at(first, ends[block], np.arange(len(block)))
            served = (first < len(block)) & (wanted > 0)
            wanted -= served
            found.append(block[np.unique(first[served])])
            block = np.delete(block, first[served])
    chosen = np.concatenate(found)
    return chosen[_distinct(edges.left[chosen], edges.right[chosen])]


def _blocks(order: Chosen, progress: Progress) -> Iterator[Chosen]:
    """Splits the links into blocks, since one call on millions of them would block the window."""
    for start in range(0, len(order), _EDGES_IN_A_BLOCK):
        progress("Choosing links", start, len(order))
        yield order[start : start + _EDGES_IN_A_BLOCK]


def _distinct(left: NDArray[np.int32], right: NDArray[np.int32]) -> Chosen:
    """The first link between each two different nodes."""
    apart = np.flatnonzero(left != right)
    pairs = np.minimum(left, right)[apart].astype(np.int64) << 32 | np.maximum(left, right)[apart]
    return apart.take(np.unique(pairs, return_index=True)[1])
