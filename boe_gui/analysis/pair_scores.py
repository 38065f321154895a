"""All the pairs that a run's step 2 scored, linked or not."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.model.edges import Edges
from boe_gui.model.grouping import gather_edges
from boe_gui.model.interface import Links, Step
from boe_gui.model.resolution import Resolution
from boe_gui.model.templates import content_ranks


@dataclass(frozen=True)
class _Run:
    """Equal to any run over the same templates, so that an answer does not have all pairs scored again."""

    step: Step
    links: tuple[Links, ...] = field(compare=False)
    # `links` keeps the templates alive, so their ids are not reused.
    identities: tuple[tuple[int, ...], ...] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "identities", tuple(tuple(map(id, each.templates)) for each in self.links))


class PairScores(NamedTuple):
    place: dict[str, int]  # in an order that depends on content alone
    pairs: Edges
    matrix: Any  # the same, sparse and symmetric
    is_sample: bool

    def most_central(self, side: Sequence[int]) -> int:
        return side[int(self.matrix[side][:, side].sum(axis=1).argmax())] if len(side) > 2 else side[0]

    def means(self, group: NDArray[np.int32]) -> Edges:
        """Between every two groups that have a scored pair; the lower group is on the left."""
        from scipy import sparse

        across = self.pairs.where(group[self.pairs.left] != group[self.pairs.right])
        ends = (group[across.left], group[across.right])
        cells = (np.minimum(*ends), np.maximum(*ends))
        size = np.bincount(group)
        # One pass adds up both: the real part holds the scores, the imaginary part counts them.
        sums = sparse.csr_array(
            (across.confidence + np.complex128(1j), cells), shape=(len(size),) * 2
        ).tocoo()
        pairs = sums.data.imag if self.is_sample else size[sums.row] * size[sums.col]
        return Edges(sums.row, sums.col, (sums.data.real / pairs).astype(np.float32))


def pair_scores(resolution: Resolution, cluster: int | None = None) -> PairScores:
    """Of one document cluster, or of all."""
    links = resolution.mention_links.values() if cluster is None else [resolution.mention_links[cluster]]
    return _scores(_Run(resolution.model.sentence_step, tuple(links)))


@functools.lru_cache(maxsize=2)
def _scores(run: _Run) -> PairScores:
    from scipy import sparse

    templates = [template for links in run.links for template in links.templates]
    order = content_ranks(templates).argsort().tolist()
    place = {templates[was].key: at for at, was in enumerate(order)}
    scored = [run.step.confidences(links) for links in run.links]
    as_links = (
        Links(run.step, links.templates, each.edges) for links, each in zip(run.links, scored, strict=True)
    )
    pairs = gather_edges(place, as_links, ())
    half = sparse.csr_array((pairs.confidence, (pairs.left, pairs.right)), shape=(len(place),) * 2)
    return PairScores(place, pairs, half + half.T, any(each.is_sample for each in scored))
