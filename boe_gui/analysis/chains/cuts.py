"""Where a chain would best be split."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus.labels import components
from boe_gui.corpus.wording import counted
from boe_gui.model.edges import MANUAL
from boe_gui.model.explain.routes import Hop, mention_graph
from boe_gui.model.resolution import Resolution
from boe_gui.model.templates import content_ranks

_SOLVED_EXACTLY = 1200  # members; beyond that a dense eigenproblem takes seconds


@dataclass(frozen=True)
class Cut:
    kept: tuple[str, ...]
    moved: tuple[str, ...]  # the smaller side
    links: tuple[Hop, ...]  # each from a kept mention to a moved one, the strongest first

    @property
    def weight(self) -> float:
        """The confidences of the crossing links, added up."""
        return sum(link.confidence or 0.0 for link in self.links)

    def describe(self) -> str:
        moved = "1 mention hangs" if len(self.moved) == 1 else f"{len(self.moved):,} mentions hang"
        possible = len(self.kept) * len(self.moved)
        sure = f", {self.weight / len(self.links):.0%} sure on average" if self.links else ""
        return (
            f"{moved} on the other {len(self.kept):,} by {len(self.links):,} of "
            f"{counted(possible, 'possible link')}{sure}."
        )


def weakest_cut(resolution: Resolution, members: Iterable[str]) -> Cut | None:
    """A normalised cut (Shi and Malik 2000), since the plain minimum only peels one mention off a clique.

    None where there is nothing to cut: one mention, or only the user's own links.
    """
    from scipy import sparse

    web = mention_graph(resolution).within(set(members))
    if len(web.keys) < 2:
        return None
    # Mentions are taken in an order of their content, so that ties do not depend on file names.
    rank = content_ranks([resolution.templates[key] for key in web.keys])
    left, right, confidence = web.edges
    manual = confidence == MANUAL
    node = components(len(rank), rank[left[manual]], rank[right[manual]])[rank]
    if not node.any():
        return None
    weights = np.maximum(confidence, 1e-6, dtype=float)
    graph = sparse.csr_array((weights, (node[left], node[right])), shape=(node.max() + 1,) * 2)
    part = components(graph.shape[0], node[left], node[right])
    leaves = (part != np.bincount(part).argmax() if part.any() else _sweep(graph + graph.T))[node]
    if (leaves.sum(), leaves[rank.argmin()]) > (len(leaves) / 2, False):
        leaves = ~leaves

    crossing = web.edges.where(leaves[left] != leaves[right])
    ends = np.where(leaves[crossing.left], [crossing.right, crossing.left], [crossing.left, crossing.right])
    links = [
        Hop(web.keys[ends[0, at]], web.keys[ends[1, at]], float(crossing.confidence[at]))
        for at in np.lexsort((rank[ends[1]], rank[ends[0]], -crossing.confidence))
    ]
    kept, moved = (tuple(web.keys[at] for at in np.flatnonzero(side).tolist()) for side in (~leaves, leaves))
    return Cut(kept, moved, tuple(links))


def _sweep(graph: Any) -> NDArray[np.bool_]:
    """One side of the best cut along the second eigenvector of a connected graph."""
    from scipy import sparse

    degree = graph.sum(axis=1)
    order = np.argsort(np.round(_second_eigenvector(graph, degree) / np.sqrt(degree), 12), kind="stable")
    ordered = graph[order][:, order]
    crossing = np.cumsum(sparse.triu(ordered, 1).sum(axis=1) - sparse.tril(ordered, -1).sum(axis=1))[:-1]
    volume = np.cumsum(degree[order])[:-1]
    cost = crossing / volume + crossing / (degree.sum() - volume)
    return np.isin(np.arange(len(order)), order[: np.round(cost, 9).argmin() + 1])


def _second_eigenvector(graph: Any, degree: NDArray[np.float64]) -> NDArray[np.float64]:
    from scipy import linalg, sparse
    from scipy.sparse.linalg import lobpcg

    count, scale = len(degree), sparse.diags_array(degree**-0.5)
    normalised = scale @ graph @ scale
    if count <= _SOLVED_EXACTLY:
        # The default driver can return no vector at all where eigenvalues repeat, as they do in a clique.
        return np.asarray(linalg.eigh(normalised.toarray(), driver="evd")[1][:, -2])
    start = np.random.default_rng(0).normal(size=(count, 1))
    with warnings.catch_warnings(action="ignore"):  # a rough vector still orders the mentions well
        return np.asarray(lobpcg(normalised, start, Y=np.sqrt(degree)[:, None], maxiter=100)[1][:, 0])
