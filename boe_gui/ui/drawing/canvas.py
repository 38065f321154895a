"""Draws a graph, with as much detail as the zoom leaves room for."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QGraphicsView

from boe_gui.analysis.graph_backbone import Chosen
from boe_gui.analysis.graph_packing import Points, cell_widths

from .. import theme
from .fonts import small_font
from .labels import Labels
from .looks import Colouring, Look, Stroke, disc_colours, edge_strokes, node_looks
from .picture import Hit, Part, Picture
from .viewport import Viewport

# Pixels between neighbouring nodes, from which on each kind of detail is drawn.
_NODES_FROM, _BACKBONE_FROM, _NODE_NAMES_FROM, _FURTHER_LINKS_FROM = 3, 13, 30, 48
_MOST_DISCS, _MOST_GROUP_NAMES, _MOST_NODE_NAMES, _MOST_LIT_LINKS = 1200, 120, 200, 40
_NO_EDGES: Chosen = np.empty(0, np.intp)


class Canvas(Viewport):
    def __init__(self) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self.labels = Labels(self.size())
        self.marked: Sequence[int] = ()
        self.hovered: Hit | None = None
        self._marked_group: int | None = None
        self._paired: Sequence[int] = ()
        self._lit = _NO_EDGES
        self._colouring = Colouring.PREDICTION
        self._name_of: Callable[[int], str] = str
        self._disc_colours: list[QColor] = []
        self._dots: dict[
            Look, Any
        ] = {}  # items are reused, as one that is dropped may be freed on a worker's thread
        self._lines = {
            (stroke, faint): self._add(pg.PlotCurveItem(antialias=True), -2 if faint else -1)
            for stroke in Stroke
            for faint in (True, False)
        }
        self._lit_lines = self._add(pg.PlotCurveItem(antialias=True), -0.5)
        self._detail: tuple[int, bool, bool] | None = None
        self._segments: dict[tuple[Stroke, bool], Chosen] = {}
        self._nodes: dict[Look, NDArray[np.intp]] = {}
        self._fed: QRectF | None = None
        self.scene().sigPrepareForPaint.connect(self._adapt)

    def show_picture(self, picture: Picture, colouring: Colouring, name_of: Callable[[int], str]) -> None:
        """`name_of` takes the number that a cluster or a chain has in the outcome."""
        self.picture, self._colouring, self._name_of = picture, colouring, cache(name_of)
        self.hovered = None
        layout = picture.layout
        self.setBackground(theme.colour(theme.Role.Base))
        self.bound(layout.centres, layout.radii)
        self._disc_colours = disc_colours(picture, colouring)
        self._nodes = node_looks(picture, colouring)
        self._segments = {
            (stroke, faint): edges
            for faint, chosen in ((False, layout.backbone), (True, layout.further))
            for stroke, edges in edge_strokes(picture, colouring, chosen).items()
        }
        self.mark((), (), None)

    def mark(self, nodes: Sequence[int], paired: Sequence[int], group: int | None) -> None:
        """One marked node also shows its own links, the strongest first."""
        self.marked, self._paired, self._marked_group, self._lit = nodes, paired, group, _NO_EDGES
        if self.picture and len(nodes) == 1 and group is None and not paired:
            left, right, confidence = self.picture.graph.edges
            own = np.flatnonzero((left == nodes[0]) != (right == nodes[0]))
            self._lit = own[np.argsort(-confidence[own], kind="stable")[:_MOST_LIT_LINKS]]
        self._fed = None
        self.viewport().update()

    def hover(self, hit: Hit | None) -> None:
        if hit != self.hovered:
            self.hovered = hit
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if hit else Qt.CursorShape.ArrowCursor
            )
            self.viewport().update()

    @property
    def node_size(self) -> int:
        """In pixels; 0 while only the discs are drawn."""
        if self.picture is None or (self.spacing < _NODES_FROM and len(self.picture.graph.members) > 2000):
            return 0
        return max(2, min(14, int(1.7 * self.spacing**0.5 if self.spacing > 6 else 0.7 * self.spacing)))

    @property
    def drawn_edges(self) -> Chosen:
        shown = [edges for kind, edges in self._segments.items() if self._shows(*kind)]
        return np.concatenate([*shown, self._lit if self.spacing >= _BACKBONE_FROM else _NO_EDGES])

    def ends(self, edges: Chosen) -> tuple[Points, Points]:
        assert self.picture
        points, links = self.picture.layout.points, self.picture.graph.edges
        return points[links.left[edges]], points[links.right[edges]]

    def draw(self, painter: QPainter) -> None:
        """For a file: nodes as shapes, where the screen gets ready-made pixels."""
        for item in self._dots.values():
            item.setExportMode(True, {"antialias": True})
        try:
            QGraphicsView.render(self, painter, QRectF(self.viewport().rect()), self.viewport().rect())
        finally:
            for item in self._dots.values():
                item.setExportMode(False)

    def _add(self, item: Any, depth: float) -> Any:
        item.setZValue(depth)
        item.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.box.addItem(item, ignoreBounds=True)
        return item

    def _shows(self, stroke: Stroke, faint: bool) -> bool:
        if stroke is Stroke.MANUAL:
            return self.node_size > 0
        return self.spacing >= (_FURTHER_LINKS_FROM if faint else _BACKBONE_FROM)

    def _adapt(self) -> None:
        """Gives the items what lies in and around the view, when the detail changes or the view leaves that."""
        view = self.box.viewRect()
        detail = (self.node_size, self._shows(Stroke.SURE, False), self._shows(Stroke.SURE, True))
        if self.picture is None or (detail == self._detail and self._fed and self._fed.contains(view)):
            return
        self._detail, self._fed = (
            detail,
            view.adjusted(-view.width(), -view.height(), view.width(), view.height()),
        )
        for kind, item in self._lines.items():
            self._feed(
                item, self._segments[kind] if self._shows(*kind) else _NO_EDGES, kind[0].pen(faint=kind[1])
            )
        lit = pg.mkPen(theme.tint(theme.colour(theme.Role.Link), 0.6), width=1)
        self._feed(self._lit_lines, self._lit if detail[1] else _NO_EDGES, lit)
        for look in self._nodes.keys() - self._dots.keys():
            self._dots[look] = self._add(
                pg.ScatterPlotItem(pen=None, brush=look.colour, symbol=look.symbol), 0
            )
        for look, item in self._dots.items():
            points = self.picture.layout.points[self._nodes.get(look, []) if self.node_size else []]
            points = points[_meets(points, points, self._fed)]
            item.setVisible(len(points) > 0)
            if len(points):
                item.setData(x=points.real, y=points.imag)
                item.setSize(self.node_size + (2 if look.symbol not in "os" else 0))

    def _feed(self, item: Any, edges: Chosen, pen: QPen) -> None:
        assert self._fed
        first, second = self.ends(edges)
        points = np.column_stack([first, second])[_meets(first, second, self._fed)].ravel()
        item.setVisible(len(points) > 0)
        if len(points):
            item.setSegmentedLineMode("on")
            item.setData(points.real.copy(), points.imag.copy(), connect="pairs", pen=pen, antialias=True)

    def _groups_in_view(self) -> NDArray[np.intp]:
        assert self.picture
        centres, corner = self.picture.layout.centres, self.picture.layout.radii * (1 + 1j)
        return np.flatnonzero(_meets(centres - corner, centres + corner, self.box.viewRect()))

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, theme.colour(theme.Role.Base))
        if self.picture is None:
            return
        layout, groups = self.picture.layout, self._groups_in_view()[:_MOST_DISCS]
        share = 0.16 if self.node_size else 0.6
        tint = cache(lambda name: theme.tint(name, share))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        centres, radii = self.to_pixels(layout.centres[groups]), layout.radii[groups] * self.spacing
        for group, centre, radius in zip(groups.tolist(), centres.tolist(), radii.tolist(), strict=True):
            if len(layout.graph.groups[group]) > 1 or not self.node_size:
                painter.setBrush(tint(self._disc_colours[group].name()))
                painter.drawEllipse(QPointF(centre.real, centre.imag), radius, radius)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if self.picture is None:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self.hovered:
            painter.setPen(QPen(theme.muted(), 3.5 if self.hovered.part is Part.EDGE else 1.5))
            self._outline(painter, self.picture, self.hovered)
        painter.setPen(QPen(theme.colour(theme.Role.Text), 1.8))
        for node in (*self.marked, *self._paired):
            self._outline(painter, self.picture, Hit(Part.NODE, node))
        if self._marked_group is not None:
            self._outline(painter, self.picture, Hit(Part.GROUP, self._marked_group))
        if self.marked and self._paired:
            painter.setPen(QPen(theme.colour(theme.Role.Text), 1.5, Qt.PenStyle.DashDotLine))
            self._join(painter, *self.picture.layout.points[[self.marked[0], self._paired[0]]])
        self.labels = self._place_labels(self.picture)
        self.labels.draw(painter)

    def _outline(self, painter: QPainter, picture: Picture, hit: Hit) -> None:
        layout = picture.layout
        if hit.part is Part.EDGE:
            self._join(painter, *(end[0] for end in self.ends(np.array([hit.at]))))
        elif hit.part is Part.NODE:
            painter.drawEllipse(self.to_point(layout.points[hit.at]), *[self.node_size / 2 + 2.5] * 2)
        else:
            painter.drawEllipse(
                self.to_point(layout.centres[hit.at]), *[layout.radii[hit.at] * self.spacing] * 2
            )

    def _join(self, painter: QPainter, first: complex, second: complex) -> None:
        painter.drawLine(self.to_point(first), self.to_point(second))

    def _place_labels(self, picture: Picture) -> Labels:
        labels, layout, graph = Labels(self.viewport().size()), picture.layout, picture.graph
        spacing, radius = self.spacing, self.node_size / 2
        nodes = np.flatnonzero(_meets(layout.points, layout.points, self.box.viewRect()))
        names_nodes = spacing >= _NODE_NAMES_FROM
        if spacing >= _BACKBONE_FROM:
            labels.keep_clear(self.to_pixels(layout.points[nodes]), radius)

        line = QFontMetrics(small_font()).height()
        groups = self._groups_in_view()[:_MOST_GROUP_NAMES]
        radii = layout.radii[groups]
        bottoms = self.to_pixels(layout.centres[groups] + 1j * radii)
        for group, bottom, width, size in zip(
            groups.tolist(), bottoms.tolist(), cell_widths(radii) * spacing, radii, strict=True
        ):
            own = graph.groups[group]
            if len(own) == 1:
                bottom += 1j * (radius + 3 - size * spacing)
            is_folded = len(own) == 1 < len(graph.members[own.start])
            name = graph.labels[own.start] if is_folded else self._name_of(graph.numbers[group])
            lines = max(1, min(3, int((0.1 * size + 1.7) * spacing / line)))
            labels.name_group(Hit(Part.GROUP, group), name, bottom + 1j, width - 6, lines, len(own) > 1)

        named = dict.fromkeys([*self.marked[:1], *self._paired[:1], *nodes[:_MOST_NODE_NAMES].tolist()])
        for node in named if names_nodes else ():
            if len(graph.groups[graph.group_of[node]]) > 1 or not picture.of_chains:
                at = complex(self.to_pixels(layout.points[node]))
                labels.name_node(Hit(Part.NODE, node), graph.labels[node], at, radius, 2 * spacing)
        return labels


def _meets(first: Points, second: Points, area: QRectF) -> NDArray[np.bool_]:
    """Whether the box between each two points reaches into an area."""
    return (
        (np.maximum(first.real, second.real) >= area.left())
        & (np.minimum(first.real, second.real) <= area.right())
        & (np.maximum(first.imag, second.imag) >= area.top())
        & (np.minimum(first.imag, second.imag) <= area.bottom())
    )
