"""Rounded shapes behind stretches of a page's text, which Qt's own formats cannot draw."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QTextEdit

_RADIUS = 4


class Pill(NamedTuple):
    start: int
    end: int
    fill: QColor
    outline: QColor | None = None


class Pills:
    def __init__(self, page: QTextEdit) -> None:
        self._page = page
        self._by_block: dict[int, list[Pill]] = {}  # by the position of their paragraph
        self._lit: Sequence[Pill] = ()
        self._pending: list[Pill] = []
        self._shapes: dict[int, list[tuple[Pill, QRectF]]] = {}
        self._bounds: dict[int, QRectF] = {}
        self._width = 0.0

    def clear(self) -> None:
        self._by_block, self._lit, self._pending, self._shapes, self._bounds = {}, (), [], {}, {}

    def add(self, pill: Pill) -> None:
        self._pending.append(pill)

    def light(self, pills: Sequence[Pill]) -> None:
        """These follow the pointer, in place of the last ones."""
        if pills or self._lit:
            self._lit = pills
            self._page.viewport().update()

    @property
    def lit(self) -> Sequence[Pill]:
        return self._lit

    def paint_below(self) -> None:
        """Before the text is painted."""
        self._paint([*self._in_view(), *((pill, box) for pill in self._lit for box in self._boxes(pill))])

    def paint_above(self) -> None:
        """The outlines of the lit ones, which the text's own backgrounds would cover."""
        clear = QColor(Qt.GlobalColor.transparent)
        self._paint([(pill._replace(fill=clear), box) for pill in self._lit for box in self._boxes(pill)])

    def _paint(self, shapes: Sequence[tuple[Pill, QRectF]]) -> None:
        if not shapes:
            return
        page = self._page
        with QPainter(page.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-page.horizontalScrollBar().value(), -page.verticalScrollBar().value())
            for pill, box in shapes:
                painter.setPen(QPen(pill.outline, 1.6) if pill.outline else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(pill.fill)
                painter.drawRoundedRect(box, _RADIUS, _RADIUS)

    def _in_view(self) -> Iterator[tuple[Pill, QRectF]]:
        page, document = self._page, self._page.document()
        while self._pending:
            pill = self._pending.pop()
            self._by_block.setdefault(document.findBlock(pill.start).position(), []).append(pill)
        if self._width != document.textWidth():
            self._width, self._shapes, self._bounds = document.textWidth(), {}, {}
        top = page.verticalScrollBar().value()
        bottom = top + page.viewport().height()
        for block, pills in self._by_block.items():
            if block not in self._bounds:
                self._bounds[block] = document.documentLayout().blockBoundingRect(document.findBlock(block))
            if self._bounds[block].top() <= bottom and self._bounds[block].bottom() >= top:
                if block not in self._shapes:
                    self._shapes[block] = [(pill, box) for pill in pills for box in self._boxes(pill)]
                yield from self._shapes[block]

    def _boxes(self, pill: Pill) -> Iterator[QRectF]:
        """One for each line that the pill is on, within its first paragraph."""
        document = self._page.document()
        block = document.findBlock(pill.start)
        corner, layout = document.documentLayout().blockBoundingRect(block).topLeft(), block.layout()
        start, end = pill.start - block.position(), min(pill.end - block.position(), block.length() - 1)
        while start < end and (line := layout.lineForTextPosition(start)).isValid():
            stop = min(end, line.textStart() + line.textLength())
            if stop <= start:
                return
            left, right = (cast(tuple[float, int], line.cursorToX(at))[0] for at in (start, stop))
            yield QRectF(left - 1.5, line.y() - 1.5, right - left + 3, line.height() + 3).translated(corner)
            start = stop
