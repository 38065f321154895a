"""A plot of a tree's feature importances, summed by slot."""

from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from boe_gui.corpus import Slot
from boe_gui.model.paper.features.discourse import Discourse
from boe_gui.model.paper.step import TreeStep
from boe_gui.ui.drawing.bars import adopt_menu
from boe_gui.ui.drawing.fonts import small_font
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import tip

from .boxes import slot_colour


class Share(NamedTuple):
    name: str
    slot: Slot | None
    value: float


def shares_by_slot(step: TreeStep) -> list[Share]:
    """The five slots, then whatever features read no single slot."""
    found = step.tree.importances()
    values: dict[tuple[str, Slot | None], float] = {(slot.label, slot): 0.0 for slot in Slot}
    for feature in step.features:
        other = "discourse" if isinstance(feature, Discourse) else "all entities"
        key = (feature.slot.label if feature.slot else other, feature.slot)
        values[key] = values.get(key, 0.0) + found[feature.name]
    return [Share(name, slot, value) for (name, slot), value in values.items()]


class Importance(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName("Feature importance by slot")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolTip(tip("Each slot's share of the impurity that the tree's tests remove in training"))
        self._bars = pg.BarGraphItem(x0=0, y=[0], width=[0], height=0.7)
        adopt_menu(self)
        plot = self.getPlotItem()
        plot.addItem(self._bars)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.invertY()
        plot.hideAxis("bottom")
        plot.setContentsMargins(4, 4, 8, 4)

    def show_step(self, step: TreeStep) -> None:
        shares, plot = shares_by_slot(step), self.getPlotItem()
        names = [f"{share.name} {share.value:.0%}" for share in shares]
        self.setAccessibleDescription(", ".join(names))
        self.setBackground(theme.colour(theme.Role.Base))
        self._bars.setOpts(
            y=range(len(shares)),
            width=[share.value for share in shares],
            brushes=[slot_colour(share.slot) for share in shares],
            pen=pg.mkPen(None),
        )
        axis = plot.getAxis("left")
        axis.setTicks([list(enumerate(names))])
        axis.setPen(theme.muted())
        axis.setTextPen(theme.colour(theme.Role.Text))
        axis.setStyle(tickFont=small_font(), tickLength=0, hideOverlappingLabels=False)
        axis.setWidth(max(map(QFontMetrics(small_font()).horizontalAdvance, names)) + 10)
        longest = max(share.value for share in shares) or 1
        plot.setRange(xRange=(0, longest), yRange=(-0.6, len(shares) - 0.4), padding=0)
