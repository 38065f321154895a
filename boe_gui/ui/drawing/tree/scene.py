"""A whole decision tree, from left to right. A lit path runs straight along the top."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPointF
from PySide6.QtGui import QColor, QFontMetrics, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsScene

from boe_gui.model.judgement import Judgement
from boe_gui.model.paper.step import TreeStep
from boe_gui.ui.drawing.fonts import small_font
from boe_gui.ui.widgets import theme

from .boxes import Box

_ROW_GAP, _MARGIN = 8, 8


class TreeScene(QGraphicsScene):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.boxes: list[Box] = []  # by node
        self.path: list[int] = []
        self.children_of: dict[int, tuple[int, int]] = {}  # the one beside its parent, then the one below

    def draw_tree(self, step: TreeStep, judgement: Judgement | None) -> None:
        tree = step.tree
        self.clear()
        self.setBackgroundBrush(theme.colour(theme.Role.Base))
        self.path = tree.path(judgement.leaf) if judgement and judgement.leaf is not None else []
        self.boxes = [Box(step, node, lit=node in self.path) for node in range(len(tree.nodes))]
        self.children_of = {
            node: (split.no, split.yes) if split.no in self.path else (split.yes, split.no)
            for node, split in tree.splits.items()
        }
        self._place()
        for node, split in tree.splits.items():
            self._branch(node, split.yes, "yes")
            self._branch(node, split.no, "no")
        for box in self.boxes:
            self.addItem(box)
        metrics = QFontMetrics(small_font(bold=True))
        for test in judgement.path if judgement else ():
            corner = self.boxes[test.node].area.topLeft() - QPointF(0, metrics.height() + 3)
            self._write(
                f"Here: {test.reading}" if test.slot else test.reading,
                corner,
                theme.colour(theme.Role.Text),
                True,
            )
        self.setSceneRect(self.itemsBoundingRect().adjusted(-_MARGIN, -_MARGIN / 2, _MARGIN, _MARGIN))

    def _place(self) -> None:
        metrics = QFontMetrics(small_font(bold=True))
        widest_test = max((self.boxes[node].rect().width() for node in self.children_of), default=0)
        column = widest_test + metrics.horizontalAdvance("yes") + 8
        top = 0.0
        waiting = [(0, 0)]
        while waiting:
            node, depth = waiting.pop()
            row = [node]
            while children := self.children_of.get(row[-1]):
                waiting.append((children[1], depth + len(row)))
                row.append(children[0])
            height = max(self.boxes[node].rect().height() for node in row)
            for at, node in enumerate(row, start=depth):
                box = self.boxes[node]
                box.setPos(round(at * column), round(top + (height - box.rect().height()) / 2))
            top += height + _ROW_GAP

    def _branch(self, node: int, child: int, answer: str) -> None:
        parent, target, lit = self.boxes[node].area, self.boxes[child].area, child in self.path
        level = target.center().y()
        if child == self.children_of[node][0]:
            corners: Sequence[QPointF] = [QPointF(parent.right(), level)]
        else:
            corners = [QPointF(parent.right() - 20, parent.bottom()), QPointF(parent.right() - 20, level)]
        line = QPainterPath(corners[0])
        for corner in (*corners[1:], QPointF(target.left(), level)):
            line.lineTo(corner)
        ink = theme.colour(theme.Role.Text) if lit else theme.muted()
        self.addPath(line, QPen(ink, 2.2 if lit else 1))
        metrics = QFontMetrics(small_font(bold=lit))
        size = QPointF(metrics.horizontalAdvance(answer) + 4, metrics.height() + 2)
        self._write(answer, QPointF(target.left(), level) - size, ink, lit)

    def _write(self, text: str, corner: QPointF, ink: QColor, bold: bool) -> None:
        item = self.addSimpleText(text, small_font(bold=bold))
        item.setBrush(ink)
        item.setPos(corner)
