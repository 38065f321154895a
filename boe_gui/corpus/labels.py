"""Helpers for mappings from members to labels: grouping, renumbering and connected components."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Member = TypeVar("Member")
Label = TypeVar("Label")


def grouped(labels: Mapping[Member, Label]) -> dict[Label, list[Member]]:
    """The members under each label, both in the mapping's order."""
    groups: dict[Label, list[Member]] = {}
    for member, label in labels.items():
        groups.setdefault(label, []).append(member)
    return groups


def without_singletons(labels: Mapping[Member, Label]) -> dict[Member, Label]:
    groups = grouped(labels)
    return {member: label for member, label in labels.items() if len(groups[label]) > 1}


def numbered(labels: Iterable[Hashable]) -> NDArray[np.int64]:
    """Numbers the labels from 0, in the order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)


def renumbered(labels: Mapping[Member, Hashable]) -> dict[Member, int]:
    return dict(zip(labels, numbered(labels.values()).tolist(), strict=True))


def components(count: int, left: NDArray[np.integer], right: NDArray[np.integer]) -> NDArray[np.int32]:
    """A label for each of `count` nodes, shared by those that the pairs connect."""
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    graph = sparse.coo_array((np.ones(len(left), bool), (left, right)), shape=(count, count))
    labels: NDArray[np.int32] = connected_components(graph, directed=False)[1]
    return labels


def cell_components(rows: NDArray[np.int64], columns: NDArray[np.int64]) -> NDArray[np.int32]:
    """A label for each cell of a table, shared by those that its rows and columns connect."""
    height, width = rows.max(initial=0) + 1, columns.max(initial=0) + 1
    return components(height + width, rows, height + columns)[rows]
