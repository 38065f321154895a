"""CEAF's best one-to-one matching of chains, without a dense matrix over all of them."""

import numpy as np
from numpy.typing import NDArray

from .table import Integers, Table

Floats = NDArray[np.float64]

_DENSE_CELLS = 4_000_000  # 32 MB


def components(rows: Integers, columns: Integers) -> Integers:
    """For each cell, a number that it shares with the cells that rows and columns connect it to."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    if not len(rows):
        return rows
    height = rows.max() + 1
    nodes = height + columns.max() + 1
    graph = coo_array((np.ones(len(rows)), (rows, height + columns)), shape=(nodes, nodes))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)[rows]


def best_totals(table: Table, *similarities: Floats) -> list[float]:
    """For each similarity, given by cell, the total of the best matching."""
    component = components(table.rows, table.columns)
    # Most components have one row or one column, and then the best cell is the whole matching.
    inner = (np.bincount(table.rows)[table.rows] > 1) & (np.bincount(table.columns)[table.columns] > 1)
    tangled = np.isin(component, component[inner])
    totals = []
    for similarity in similarities:
        best = np.zeros(component.max(initial=0) + 1)
        np.maximum.at(best, component[~tangled], similarity[~tangled])
        totals.append(float(best.sum()))

    ordered = np.flatnonzero(tangled)[np.argsort(component[tangled])]
    for cells in np.split(ordered, np.flatnonzero(np.diff(component[ordered])) + 1) if len(ordered) else ():
        rows = np.unique(table.rows[cells], return_inverse=True)[1]
        columns = np.unique(table.columns[cells], return_inverse=True)[1]
        solve = _dense_total if (rows.max() + 1) * (columns.max() + 1) <= _DENSE_CELLS else _sparse_total
        for place, similarity in enumerate(similarities):
            totals[place] += solve(rows, columns, similarity[cells])
    return totals


def _dense_total(rows: Integers, columns: Integers, weights: Floats) -> float:
    from scipy.optimize import linear_sum_assignment

    matrix = np.zeros((rows.max() + 1, columns.max() + 1))
    matrix[rows, columns] = weights
    return float(matrix[linear_sum_assignment(matrix, maximize=True)].sum())


def _sparse_total(rows: Integers, columns: Integers, weights: Floats) -> float:
    from scipy.sparse import csr_array, eye_array, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # This solver matches every row and takes no zero weight, so each row gets a spare column and every
    # weight is raised by one. Whole numbers keep it from looping on rounding errors.
    scale = 2**24
    raised = csr_array((np.round(weights * scale) + 1, (rows, columns)))
    graph = hstack([raised, eye_array(raised.shape[0])], format="csr")
    chosen = min_weight_full_bipartite_matching(graph, maximize=True)[1]
    return float(weights[chosen[rows] == columns].sum())
