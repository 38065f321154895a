"""Where a graph's nodes stand: each group fills a disc, and the discs stand in rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress, silent

from .graph_backbone import Chosen, backbone, best_of_each, strongest_first
from .graph_contents import Graph
from .graph_packing import Points, Radii, nearest_free, settle, shelve, sunflower

_RIM = 0.55
_SPRINGS_PER_NODE = 6
_FURTHER_LINKS_PER_NODE = 3
_WITHOUT_PARTS = 60  # a larger group is drawn as its densely linked parts
_MOST_ON_SPRINGS = 200
_MOST_DISTURBED = 400  # beyond that, a rerun has made another picture


@dataclass(frozen=True, eq=False)
class Layout:
    graph: Graph
    points: Points  # by node
    centres: Points  # by group, like the next two
    radii: Radii
    tints: NDArray[np.intp]  # a number that a group keeps from run to run, to colour it by
    backbone: Chosen
    further: Chosen  # the links to add when there is room
    continues: bool  # it is an earlier layout, adjusted


def lay_out(graph: Graph, earlier: Layout | None = None, progress: Progress = silent) -> Layout:
    """The same graph always gets the same layout. Given an earlier one, as little as possible moves."""
    count, edges = len(graph.members), graph.edges
    was = np.array([_earlier_node(keys, earlier) for keys in graph.members], np.intp)
    heirs = _heirs(graph, was, earlier) if earlier else {}
    kept = {
        group: old
        for group, old in heirs.items()
        if earlier and sorted(was[graph.groups[group]]) == list(earlier.graph.groups[old])
    }
    if not heirs or len(graph.groups) - len(kept) > _MOST_DISTURBED:
        earlier, heirs, kept = None, {}, {}

    points, radii = np.zeros(count, complex), np.zeros(len(graph.groups))
    springs = _springs(graph, progress) if len(kept) < len(graph.groups) else None
    for group, nodes in enumerate(graph.groups):
        progress("Laying out", nodes.start, count)
        if earlier and group in heirs and (stayed := _stay(was[nodes], earlier, heirs[group])) is not None:
            points[nodes] = stayed
        elif len(nodes) > 1:
            points[nodes] = _arrange(springs, nodes, progress)
        radii[group] = np.abs(points[nodes]).max() + _RIM

    centres = _follow(graph, radii, was, earlier, heirs) if earlier else shelve(radii)
    points += centres[graph.group_of]
    tints = np.arange(len(radii))
    if earlier:
        tints[list(heirs)] = earlier.tints[list(heirs.values())]

    across = points.astype(np.complex64)
    order = strongest_first(edges, np.abs(across[edges.left] - across[edges.right]))
    spine = backbone(edges, order, count, progress)
    further = np.setdiff1d(best_of_each(edges, order, count, _FURTHER_LINKS_PER_NODE), spine)
    return Layout(graph, points, centres, radii, tints, spine, further, earlier is not None)


def _earlier_node(keys: Sequence[str], earlier: Layout | None) -> int:
    known = earlier.graph.node_of if earlier else {}
    return next((known[key] for key in keys if key in known), -1)


def _heirs(graph: Graph, was: NDArray[np.intp], earlier: Layout) -> dict[int, int]:
    """The earlier group whose place each group takes: the one that it shares most nodes with."""
    known = was >= 0
    shared = Counter(
        zip(graph.group_of[known].tolist(), earlier.graph.group_of[was[known]].tolist(), strict=True)
    )
    heirs: dict[int, int] = {}
    taken = set()
    for (group, old), _ in shared.most_common():
        if group not in heirs and old not in taken:
            heirs[group] = old
            taken.add(old)
    return heirs


def _stay(was: NDArray[np.intp], earlier: Layout, old: int) -> Points | None:
    """Nodes keep their places in the disc, and newcomers take free ones. None if too much has changed."""
    before = earlier.graph.groups[old]
    stays = np.zeros(len(was), bool)
    stays[np.unique(was, return_index=True)[1]] = True
    stays &= (was >= before.start) & (was < before.stop)
    if stays.sum() <= max(len(was), len(before)) / 2 or (~stays).sum() > _MOST_ON_SPRINGS:
        return None
    points: Points = earlier.points[was] - earlier.centres[old]
    for at in np.flatnonzero(~stays):
        points[at] = nearest_free(0, 0.3, points[stays], np.full(stays.sum(), 0.3))
        stays[at] = True
    return points if len(points) > 1 else sunflower(1)


def _follow(
    graph: Graph, radii: Radii, was: NDArray[np.intp], earlier: Layout, heirs: dict[int, int]
) -> Points:
    """Heirs stay where they were, and a new group stands near to where its nodes came from."""
    wished = np.full(len(radii), 1j * earlier.centres.imag.max())
    disturbed = np.ones(len(radii), bool)
    for group, nodes in enumerate(graph.groups):
        if (old := heirs.get(group)) is not None:
            wished[group], disturbed[group] = earlier.centres[old], radii[group] > earlier.radii[old] + 1e-6
        elif (came_from := was[nodes].max()) >= 0:
            wished[group] = earlier.points[came_from]
    order = np.argsort([group not in heirs for group in range(len(radii))], kind="stable")
    centres = np.empty_like(wished)
    centres[order] = settle(radii[order], wished[order], disturbed[order])
    return centres


def _springs(graph: Graph, progress: Progress) -> Any:
    """A sample of the links that keeps the graph's shape, as a networkx graph."""
    import networkx

    edges, count = graph.edges, len(graph.members)
    # Most links tie in confidence. A hash of their ends picks among them evenly, whatever their order.
    low, high = np.minimum(edges.left, edges.right), np.maximum(edges.left, edges.right)
    order = strongest_first(edges, np.sin(low * 12.9898 + high * 78.233) * 43758.5453 % 1)
    chosen = np.union1d(
        backbone(edges, order, count, progress), best_of_each(edges, order, count, _SPRINGS_PER_NODE)
    )
    chosen = chosen[np.lexsort((high[chosen], low[chosen]))]
    springs = networkx.Graph()
    springs.add_edges_from(zip(low[chosen].tolist(), high[chosen].tolist(), strict=True))
    return springs


def _arrange(springs: Any, nodes: range, progress: Progress) -> Points:
    import networkx

    linked = _among(springs, nodes)
    if len(nodes) <= _WITHOUT_PARTS or not linked.number_of_edges():
        return _fill_disc(linked)
    parts = sorted(map(sorted, networkx.community.louvain_communities(linked, seed=0)), key=len, reverse=True)
    discs = []
    for part in parts:
        progress("Laying out", len(discs), len(parts))
        discs.append(_fill_disc(_among(linked, part)))
    radii = np.array([np.abs(disc).max() + 0.3 for disc in discs])
    centres = settle(radii, np.zeros(len(parts), complex), np.ones(len(parts), bool))
    points = np.empty(len(nodes), complex)
    for part, disc, centre in zip(parts, discs, centres, strict=True):
        points[np.array(part) - nodes.start] = disc + centre
    return points - complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2


def _among(springs: Any, nodes: Sequence[int]) -> Any:
    """Unlike a subgraph view, this keeps the order of the nodes."""
    import networkx

    part = networkx.empty_graph(nodes)
    part.add_edges_from((a, b) for a in nodes if a in springs for b in springs[a] if b in part)
    return part


def _fill_disc(linked: Any) -> Points:
    """Springs say who belongs beside whom, and each node then takes the nearest of some even places."""
    import networkx
    from scipy.optimize import linear_sum_assignment

    places = sunflower(len(linked))
    if not (3 < len(linked) <= _MOST_ON_SPRINGS and linked.number_of_edges()):
        return places
    wishes = np.array([complex(*at) for at in networkx.spring_layout(linked, seed=0, iterations=40).values()])
    distances = np.abs(wishes[:, None] * np.abs(places).max() - places)
    chosen: Points = places[linear_sum_assignment(distances**2)[1]]
    return chosen
