"""Bar plots whose bars can be clicked. Names are drawn as plain text."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QWidget

from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import column, tip

_THICKNESS = 0.8
_LONGEST_NAME = 12
_ROOM_FOR_BARS = 5  # so that one or two do not fill the plot


class Series(NamedTuple):
    name: str
    colour: QColor
    counts: Sequence[int]


class Bar(NamedTuple):
    name: str
    value: float
    lit: bool


def adopt_menu(view: pg.PlotWidget) -> None:
    """pyqtgraph always builds a menu with no parent, which would outlive its plot."""
    menu = view.getPlotItem().ctrlMenu
    menu.setParent(view, menu.windowFlags())


class Bars(QWidget):
    clicked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self._view = pg.PlotWidget(enableMenu=False)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view.setFrameShape(QFrame.Shape.NoFrame)
        self.plot = self._view.getPlotItem()
        adopt_menu(self._view)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self._upright = True
        self._words: list[str] = []
        self._names: list[str] = []
        self.plot.getViewBox().sigResized.connect(self._write_names)
        self._view.scene().sigMouseClicked.connect(self._click)
        self._view.scene().sigMouseMoved.connect(self._hover)
        self.setLayout(column(self._view))
        self.setMinimumSize(120, 80)

    def stack(self, names: Sequence[str], series: Sequence[Series]) -> None:
        """One upright bar for each name, made of the series."""
        words = [
            "\n".join([name, *(f"{each.name}: {each.counts[at]:,}" for each in series if each.counts[at])])
            for at, name in enumerate(names)
        ]
        self._start(words, upright=True)
        top = np.zeros(len(names))
        edge = pg.mkPen(theme.colour(theme.Role.Base))
        for part in series:
            counts = np.array(part.counts)
            if len(at := np.flatnonzero(counts)):
                bars = pg.BarGraphItem(x=at, y0=top[at], height=counts[at], width=_THICKNESS)
                bars.setOpts(brush=part.colour, pen=edge)
                self.plot.addItem(bars)
                top += counts
        self._names = [name[:_LONGEST_NAME] for name in names]
        self._write_names()
        tallest = top.max(initial=1)
        step = 10 ** int(np.log10(tallest))
        step = step if tallest / step > 3 else max(1, step // 2)
        self.plot.getAxis("left").setTicks([[(at, str(at)) for at in range(0, int(tallest) + 1, step)]])
        self.plot.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance(f"{tallest:.0f}") + 12)
        self.plot.setRange(xRange=(-0.6, max(len(names), 2) - 0.4), yRange=(0, tallest * 1.08), padding=0)

    def rank(self, bars: Sequence[Bar], most: float) -> None:
        """One bar a row from the top, with its name written on it."""
        self._start([bar.name for bar in bars], upright=False)
        for at, bar in enumerate(bars):
            brush = theme.tint(theme.colour(theme.Role.Highlight), 0.5 if bar.lit else 0.22)
            shape = pg.BarGraphItem(y=[at], x0=0, width=[bar.value], height=_THICKNESS)
            shape.setOpts(brush=brush, pen=pg.mkPen(None))
            name = pg.TextItem(bar.name, color=theme.colour(theme.Role.Text), anchor=(0, 0.5))
            name.setPos(0, at)
            self.plot.addItem(shape)
            self.plot.addItem(name)
        self.plot.setRange(xRange=(0, most), yRange=(-0.5, max(len(bars), _ROOM_FOR_BARS) - 0.5), padding=0)

    def _start(self, words: list[str], *, upright: bool) -> None:
        self._words, self._upright = words, upright
        self.setAccessibleDescription("; ".join(words).replace("\n", ", "))
        self.plot.clear()
        self.plot.invertY(not upright)
        self.plot.showAxis("left", upright)
        self._view.setBackground(theme.colour(theme.Role.Base))
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setPen(theme.muted())
            self.plot.getAxis(side).setTextPen(theme.colour(theme.Role.Text))

    def _write_names(self) -> None:
        """Under every bar, or under as many as leaves room for them."""
        if self._upright and self._names:
            widest = max(map(self.fontMetrics().horizontalAdvance, self._names)) + 4
            every = math.ceil(widest * len(self._names) / max(self.plot.getViewBox().width(), 1))
            self.plot.getAxis("bottom").setTicks([list(enumerate(self._names))[::every]])

    def _bar_at(self, scene_position: Any) -> int | None:
        point = self.plot.getViewBox().mapSceneToView(scene_position)
        at: int = round(point.x() if self._upright else point.y())
        return at if 0 <= at < len(self._words) else None

    def _click(self, event: Any) -> None:
        if (at := self._bar_at(event.scenePos())) is not None:
            self.clicked.emit(at)

    def _hover(self, scene_position: Any) -> None:
        at = self._bar_at(scene_position)
        self._view.viewport().setToolTip("" if at is None else tip(self._words[at]))
