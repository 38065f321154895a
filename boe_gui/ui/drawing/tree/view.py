"""Scrolls and zooms a tree, and lets the mouse or the arrow keys choose a node."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView

from boe_gui.ui.widgets.focus_ring import FocusRing
from boe_gui.ui.widgets.overrides import reporting

from .boxes import Box
from .scene import TreeScene

_SMALLEST, _SMALLEST_READABLE, _LARGEST = 0.05, 0.78, 3.0


@reporting
class TreeView(QGraphicsView):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeScene(self)
        self.node: int | None = None
        self._zooms_itself = True  # until the user zooms
        self.setScene(self.tree)
        self.setAccessibleName("Decision tree")
        FocusRing(self)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        # A bar that came and went would change the width that the zoom is fitted to.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def point_at(self, node: int | None) -> None:
        self.node = node
        for box in self.tree.boxes:
            box.chosen = box.node == node
            if box.chosen:
                self.setAccessibleDescription(f"{box.text} {box.counts}")
        self.tree.update()

    def show_path(self) -> None:
        """As much of the lit path as fits at a readable size, and always its verdict."""
        if self.tree.boxes:
            self._fit_width()
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().minimum())
            self.verticalScrollBar().setValue(self.verticalScrollBar().minimum())
            self.ensureVisible(self.tree.boxes[self.tree.path[-1] if self.tree.path else 0], 4, 4)

    def zoom(self, factor: float) -> None:
        self._zooms_itself = False
        self._scale_to(self.transform().m11() * factor)

    def fit(self) -> None:
        whole, room = self.tree.sceneRect(), QRectF(self.viewport().rect())
        if not self.tree.boxes:
            return
        self._zooms_itself = False
        self._scale_to(min(1, 0.99 * room.width() / whole.width(), 0.99 * room.height() / whole.height()))

    def _fit_width(self) -> None:
        if self._zooms_itself:
            fitting = (self.viewport().width() - 4) / self.tree.sceneRect().width()
            self._scale_to(min(1, max(_SMALLEST_READABLE, fitting)))

    def _scale_to(self, scale: float) -> None:
        scale = min(max(scale, _SMALLEST), _LARGEST)
        self.setTransform(QTransform.fromScale(scale, scale))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.node is not None:
            self.ensureVisible(self.tree.boxes[self.node], 4, 4)
        elif self._zooms_itself and event.size().width() != event.oldSize().width():
            self.show_path()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.0015 ** event.angleDelta().y())
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        box = self.itemAt(event.position().toPoint())
        if isinstance(box, Box) and event.button() is Qt.MouseButton.LeftButton:
            self.chosen.emit(box.node)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrows = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)
        if self.tree.boxes and event.key() in arrows:
            node = 0 if self.node is None else self._beside(self.node, Qt.Key(event.key()))
            self.ensureVisible(self.tree.boxes[node], 20, 20)
            self.chosen.emit(node)
        else:
            super().keyPressEvent(event)

    def _beside(self, node: int, key: Qt.Key) -> int:
        """Left is the parent, right the first child, and up and down stay in the column."""
        children_of, boxes = self.tree.children_of, self.tree.boxes
        if key is Qt.Key.Key_Right:
            return children_of.get(node, (node,))[0]
        if key is Qt.Key.Key_Left:
            return next((parent for parent, children in children_of.items() if node in children), node)
        column = [box.node for box in sorted(boxes, key=Box.y) if box.x() == boxes[node].x()]
        at = column.index(node) + (1 if key is Qt.Key.Key_Down else -1)
        return column[at] if 0 <= at < len(column) else node
