"""Where the nodes of one cluster or chain stand within its disc."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from boe_gui.corpus import Progress

from .backbone import backbone, best_of_each, cheapest_first
from .contents import Graph
from .packing import Points, Radii, nearest_free, sunflower

_SPRINGS_PER_NODE = 6
_WITHOUT_PARTS = 100  # a larger group is drawn as its densely linked parts
_MOST_ON_SPRINGS = 200


def springs_of(graph: Graph, progress: Progress) -> Any:
    """A sample of the links that keeps the graph's shape, as a networkx graph."""
    import networkx

    edges, count = graph.edges, len(graph.members)
    # Most links tie in confidence. A hash of their ends picks among them evenly, whatever their order.
    low, high = np.minimum(edges.left, edges.right), np.maximum(edges.left, edges.right)
    order = cheapest_first(edges, np.sin(low * 12.9898 + high * 78.233) * 43758.5453 % 1)
    chosen = np.union1d(
        backbone(edges, order, count, progress),
        best_of_each(edges, order, count, _SPRINGS_PER_NODE, progress),
    )
    chosen = chosen[np.lexsort((high[chosen], low[chosen]))]
    springs = networkx.Graph()
    springs.add_edges_from(zip(low[chosen].tolist(), high[chosen].tolist(), strict=True))
    return springs


def arrange(springs: Any, nodes: range, progress: Progress) -> Points:
    import networkx

    linked = _among(springs, nodes)
    if len(nodes) <= _WITHOUT_PARTS or not linked.number_of_edges():
        return _fill_disc(linked)
    parts = sorted(map(sorted, networkx.community.louvain_communities(linked, seed=0)), key=len, reverse=True)
    discs: list[Points] = []
    for part in parts:
        progress("Laying out", len(discs), len(parts))
        discs.append(_fill_disc(_among(linked, part)))
    radii = np.array([np.abs(disc).max() + 0.3 for disc in discs])
    centres = _place_parts(linked, parts, radii)
    points = np.empty(len(nodes), complex)
    for part, disc, centre in zip(parts, discs, centres, strict=True):
        points[np.array(part) - nodes.start] = disc + centre
    return points - complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2


def _place_parts(linked: Any, parts: Sequence[Sequence[int]], radii: Radii) -> Points:
    """Each part in turn, between the middle and the parts that it has most links to."""
    part_of = {node: at for at, part in enumerate(parts) for node in part}
    ties = np.zeros((len(parts), len(parts)))
    for a, b in linked.edges:
        ties[part_of[a], part_of[b]] += 1
    ties += ties.T
    centres, placed = np.zeros(len(parts), complex), np.arange(len(parts)) == 0
    while not placed.all():
        at = int(np.where(placed, -1, ties @ placed).argmax())
        pull = ties[at] * placed
        wish = 0.6 * (pull @ centres) / max(pull.sum(), 1)
        centres[at], placed[at] = nearest_free(wish, radii[at], centres[placed], radii[placed]), True
    return centres


def _among(springs: Any, nodes: Sequence[int]) -> Any:
    """Unlike a subgraph view, this keeps the order of the nodes."""
    import networkx

    part = networkx.empty_graph(nodes)
    part.add_edges_from((a, b) for a in nodes if a in springs for b in springs[a] if b in part)
    return part


def _fill_disc(linked: Any) -> Points:
    """Runs a spring layout, and moves each node to the nearest of some evenly spaced points."""
    import networkx
    from scipy.optimize import linear_sum_assignment

    places = sunflower(len(linked))
    if not (3 < len(linked) <= _MOST_ON_SPRINGS and linked.number_of_edges()):
        return places
    wishes = np.array([complex(*at) for at in networkx.spring_layout(linked, seed=0, iterations=40).values()])
    distances = np.abs(wishes[:, None] * np.abs(places).max() - places)
    chosen: Points = places[linear_sum_assignment(distances**2)[1]]
    return chosen
