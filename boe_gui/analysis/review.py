"""The questions most worth a yes or no. They are about whole chains, and gold plays no part."""

import functools
import heapq
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Constraints
from boe_gui.corpus.labels import grouped
from boe_gui.model.edges import MANUAL, Edges
from boe_gui.model.grouping import chain_mentions, gather_edges
from boe_gui.model.interface import Links, Step
from boe_gui.model.result import Result

_TREE_THRESHOLD = 0.5  # a leaf links by majority
_MERGE_WORTH = 0.7  # on held-out training topics, a near miss repaid a question less than a narrow merge


@dataclass(frozen=True)
class Question:
    """Are these two mentions the same event? Questions about the same two are equal."""

    first: str
    second: str
    together: bool = field(default=False, compare=False)  # whether they are in one chain now
    confidence: float = field(default=0.0, compare=False)  # the mean score between the two sides
    # The mentions that each stands for: its chain or, if they are together, its part of the chain.
    first_side: tuple[str, ...] = field(default=(), compare=False)
    second_side: tuple[str, ...] = field(default=(), compare=False)


class _Doubt(NamedTuple):
    """A merge that was nearly made, or only just."""

    distance: float  # 0 for a merge made right at the threshold, 1 for a certainty
    mean: float
    first: list[int]
    second: list[int]


def suggest(
    result: Result, constraints: Constraints, *, count: int, skipped: Collection[Question] = frozenset()
) -> list[Question]:
    """The best questions first. `constraints` may hold answers that `result` has not seen yet."""
    if count <= 0 or not result.templates:
        return []
    scores = _scores(_Run(result.model.sentence_step, tuple(result.mention_links.values())))
    place, keys = scores.place, list(scores.place)
    said_together = [together.members for together in constraints.together]
    edges = gather_edges(place, result.mention_links.values(), said_together)
    chain_of = chain_mentions([result.templates[key] for key in keys], edges, constraints)
    chain = np.fromiter(chain_of.values(), np.int32)

    def present(mentions: Iterable[str]) -> list[int]:
        return [place[key] for key in mentions if key in place]

    passed = [pair for each in skipped if len(pair := present((each.first, each.second))) == 2]
    apart = [(present(each.kept), present(each.moved)) for each in constraints.apart]
    closed = [*apart, *((pair[:1], pair[1:]) for pair in passed)]
    settled = [*map(present, said_together), *(pair for pair in passed if chain[pair[0]] == chain[pair[1]])]
    threshold = result.model.threshold
    threshold = _TREE_THRESHOLD if threshold is None else min(max(threshold, 0.01), 0.99)
    doubts = heapq.merge(
        _possible_merges(scores, chain, closed, threshold),
        _last_merges(scores, chain, edges, settled, threshold),
    )

    questions: list[Question] = []
    asked = _Partition()
    for doubt in doubts:
        ours, theirs = (int(chain[side[0]]) for side in (doubt.first, doubt.second))
        # Once a list asks about A and B and about B and C, its answers may settle A and C.
        if ours == theirs or asked.join(ours, theirs):
            first, second = (keys[scores.most_central(side)] for side in (doubt.first, doubt.second))
            sides = (tuple(keys[at] for at in side) for side in (doubt.first, doubt.second))
            questions.append(Question(first, second, ours == theirs, doubt.mean, *sides))
            if len(questions) == count:
                break
    return questions


@dataclass(frozen=True)
class _Run:
    """Equal to any run over the same templates, so that an answer does not have all pairs scored again."""

    step: Step
    links: tuple[Links, ...] = field(compare=False)
    # `links` keeps the templates alive, so their ids are not reused.
    identities: tuple[tuple[int, ...], ...] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "identities", tuple(tuple(map(id, each.templates)) for each in self.links))


class _Scores(NamedTuple):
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


@functools.lru_cache(maxsize=1)
def _scores(run: _Run) -> _Scores:
    from scipy import sparse

    templates = sorted((t for links in run.links for t in links.templates), key=lambda t: (t.rank, t.key))
    place = {template.key: at for at, template in enumerate(templates)}
    scored = [run.step.confidences(links) for links in run.links]
    as_links = (
        Links(run.step, links.templates, each.edges) for links, each in zip(run.links, scored, strict=True)
    )
    pairs = gather_edges(place, as_links, ())
    half = sparse.csr_array((pairs.confidence, (pairs.left, pairs.right)), shape=(len(place),) * 2)
    return _Scores(place, pairs, half + half.T, any(each.is_sample for each in scored))


def _possible_merges(
    scores: _Scores, chain: NDArray[np.int32], closed: Iterable[tuple[list[int], list[int]]], threshold: float
) -> Iterator[_Doubt]:
    members = grouped(dict(enumerate(chain.tolist())))
    shut = {
        frozenset((a, b)) for ours, theirs in closed for a in set(chain[ours]) for b in set(chain[theirs])
    }
    left, right, means = scores.means(chain)
    distances = 1 - _MERGE_WORTH * means / threshold
    for at in np.argsort(distances, kind="stable"):
        if frozenset((left[at], right[at])) not in shut:
            yield _Doubt(float(distances[at]), float(means[at]), members[left[at]], members[right[at]])


def _last_merges(
    scores: _Scores, chain: NDArray[np.int32], edges: Edges, settled: Iterable[list[int]], threshold: float
) -> list[_Doubt]:
    """Each chain's weakest merge that no answer vouches for. It is the one that a “no” would undo."""
    known, by_model = _Partition(), _Partition()
    for group in settled:
        for other in group[1:]:
            known.join(group[0], other)
    own = edges.where((edges.confidence < MANUAL) & (chain[edges.left] == chain[edges.right]))
    last: dict[int, list[tuple[list[int], int]]] = {}
    for a, b in _strongest_first(own, len(chain)):
        if known.join(a, b):
            # A group only grows at its end, so its length now is enough to recall it.
            last[int(chain[a])] = [(side, len(side)) for side in (by_model.group(a), by_model.group(b))]
        by_model.join(a, b)

    sides = [sorted(side[:length]) for merge in last.values() for side, length in merge]
    side_of = np.full(len(chain), len(sides), np.int32)
    for number, side in enumerate(sides):
        side_of[side] = number
    means = scores.means(side_of)
    means = means.where((means.left % 2 == 0) & (means.right == means.left + 1))
    return sorted(
        _Doubt(
            (mean - threshold) / (1 - threshold),
            mean,
            *sorted((sides[at], sides[at + 1]), key=lambda side: -len(side)),
        )
        for at, mean in zip(means.left.tolist(), means.confidence.tolist(), strict=True)
    )


def _strongest_first(edges: Edges, count: int) -> Iterator[tuple[int, int]]:
    """The links that join anything new, as the pipeline takes them."""
    from scipy import sparse
    from scipy.sparse.csgraph import minimum_spanning_tree

    low, high = np.minimum(edges.left, edges.right), np.maximum(edges.left, edges.right)
    order = np.lexsort((high, low, -edges.confidence))
    turns = sparse.csr_array(
        (np.arange(1.0, len(order) + 1), (low[order], high[order])), shape=(count, count)
    )
    needed = order[np.sort(minimum_spanning_tree(turns).data).astype(int) - 1]
    return zip(low[needed].tolist(), high[needed].tolist(), strict=True)


class _Partition:
    def __init__(self) -> None:
        self._groups: dict[int, list[int]] = {}

    def group(self, member: int) -> list[int]:
        return self._groups.setdefault(member, [member])

    def join(self, a: int, b: int) -> bool:
        """False if the two were together already."""
        smaller, larger = sorted((self.group(a), self.group(b)), key=len)
        if smaller is larger:
            return False
        larger += smaller
        self._groups.update(dict.fromkeys(smaller, larger))
        return True
