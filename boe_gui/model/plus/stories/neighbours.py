"""Each document's likely nearest neighbours, at a cost that is bounded for each document."""

from typing import Any

import numpy as np

from boe_gui.corpus import Progress
from boe_gui.model.edges import Edges

_NEIGHBOURS = 15
_WORDS_ASKED = 40  # a document's heaviest
_DOCUMENTS_A_WORD = 60  # those in which it weighs most
_BLOCK = 500


def nearest_neighbours(matrix: Any, progress: Progress) -> Edges:
    """Pairs of rows, each once, with the part of their similarity that the index saw."""
    by_word = matrix.T.tocsr()
    shared = matrix.multiply(np.diff(by_word.indptr) > 1).tocsr()
    asked, index = _heaviest(shared, _WORDS_ASKED), _heaviest(by_word, _DOCUMENTS_A_WORD)
    count = matrix.shape[0]
    parts = []
    for start in range(0, count, _BLOCK):
        progress("Finding neighbours", start, count)
        found = _heaviest(asked[start : start + _BLOCK] @ index, _NEIGHBOURS + 1).tocoo()
        ends = (found.row.astype(np.int32) + start, found.col.astype(np.int32))
        parts.append(Edges(np.minimum(*ends), np.maximum(*ends), found.data).where(ends[0] != ends[1]))
    edges = Edges.joined(parts)
    return edges.where(np.unique(edges.left.astype(np.int64) << 32 | edges.right, return_index=True)[1])


def _heaviest(matrix: Any, most: int) -> Any:
    """Keeps so many entries in each row."""
    kept = matrix.copy()
    for row in np.flatnonzero(np.diff(kept.indptr) > most):
        weights = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        weights[np.argsort(-weights, kind="stable")[most:]] = 0
    kept.eliminate_zeros()
    return kept
