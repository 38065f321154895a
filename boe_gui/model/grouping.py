"""From linked pairs to document clusters and chains, under the user's decisions."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Constraints
from boe_gui.corpus.labels import components
from boe_gui.corpus.settling import decided, with_confirmed, with_latecomers

from .edges import MANUAL, Edges
from .interface import Links
from .templates import Template, content_ranks


def gather_edges(place: Mapping[str, int], runs: Iterable[Links], manual: Iterable[Sequence[str]]) -> Edges:
    """The links of several runs and the user's own, as positions given by `place`."""
    present = ([place[key] for key in group if key in place] for group in manual)
    pairs = np.array([(group[0], other) for group in present for other in group[1:]], np.int32).reshape(-1, 2)
    parts = [Edges(pairs[:, 0], pairs[:, 1], np.full(len(pairs), MANUAL, np.float32))]
    for links in runs:
        at = np.array([place[template.key] for template in links.templates], np.int32)
        parts.append(links.edges.moved(at))
    return Edges.joined(parts)


def cluster_documents(names: Sequence[str], links: Links | None, constraints: Constraints) -> dict[str, int]:
    """Merges linked documents. One that the user has moved takes no part, and is placed afterwards."""
    place = {name: at for at, name in enumerate(names)}
    placements = [placement for placement in constraints.placements if placement.doc in place]
    moved = np.zeros(len(names), bool)
    moved[[place[placement.doc] for placement in placements]] = True
    labels = np.zeros(len(names), np.int32)
    if links is not None:
        edges = gather_edges(place, [links], ())
        edges = edges.where(~moved[edges.left] & ~moved[edges.right])
        labels = components(len(names), edges.left, edges.right)
    cluster: dict[str, Hashable] = {name: int(labels[at]) for name, at in place.items() if not moved[at]}
    cluster = with_latecomers(cluster, constraints.confirmed_stories, str)
    for placement in placements:
        votes = Counter(cluster[name] for name in placement.beside if name in cluster)
        cluster[placement.doc] = votes.most_common(1)[0][0] if votes else placement.doc
    return with_confirmed({name: cluster[name] for name in names}, constraints.confirmed_stories)


def chain_mentions(templates: Sequence[Template], edges: Edges, constraints: Constraints) -> dict[str, int]:
    """The user's links, then the model's by falling confidence, skipping any that joins an unlinked pair."""
    place = {template.key: at for at, template in enumerate(templates)}
    labels = components(len(templates), edges.left, edges.right)
    barriers = [
        (
            [place[key] for key in apart.kept if key in place],
            [place[key] for key in apart.moved if key in place],
        )
        for apart in constraints.apart
    ]
    barriers = [(kept, moved) for kept, moved in barriers if set(labels[kept]) & set(labels[moved])]
    if barriers:
        # Chains that hold no unlinked pair come out the same in any order.
        disputed = np.isin(labels, [labels[at] for _, moved in barriers for at in moved])
        roots = _join_in_order(templates, edges.where(disputed[edges.left]), barriers)
        labels = np.where(disputed, len(templates) + roots, labels)
    return decided(dict(zip(place, labels.tolist(), strict=True)), constraints)


def _join_in_order(
    templates: Sequence[Template], edges: Edges, barriers: Sequence[tuple[list[int], list[int]]]
) -> NDArray[np.int32]:
    rank = content_ranks(templates)
    leaving = np.zeros(len(templates), int)
    sides: dict[int, set[int]] = {}  # by root: +n where it holds a kept mention of barrier n, -n a moved one
    for number, (kept, moved) in enumerate(barriers, start=1):
        leaving[moved] = 1
        for side, members in ((number, kept), (-number, moved)):
            for at in members:
                sides.setdefault(at, set()).add(side)

    left, right = edges.left, edges.right
    ranks = (np.maximum(rank[left], rank[right]), np.minimum(rank[left], rank[right]))
    order = np.lexsort((*ranks, leaving[left] + leaving[right], -edges.confidence))
    root = list(range(len(templates)))
    members_of: dict[int, list[int]] = {}
    for a, b in zip(left[order].tolist(), right[order].tolist(), strict=True):
        stays, goes = root[a], root[b]
        if stays == goes or any(-side in sides.get(stays, ()) for side in sides.get(goes, ())):
            continue
        if len(members_of.setdefault(stays, [stays])) < len(members_of.setdefault(goes, [goes])):
            stays, goes = goes, stays
        for member in members_of[goes]:
            root[member] = stays
        members_of[stays] += members_of.pop(goes)
        sides.setdefault(stays, set()).update(sides.pop(goes, ()))
    return np.array(root, np.int32)
