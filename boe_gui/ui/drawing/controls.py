"""The compact controls above a picture."""

from collections.abc import Callable, Container, Mapping

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QTabBar, QWidget

from boe_gui.ui.widgets import keys
from boe_gui.ui.widgets.controls import tip

_ZOOM_STEP = 1.4


class Switch(QTabBar):
    """A few choices, of which one holds. `hints` has a tooltip under each choice's name."""

    def __init__(self, name: str, hints: Mapping[str, str], choose: Callable[[int], object]) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        self.setAccessibleName(name)
        for text, hint in hints.items():
            self.setTabToolTip(self.addTab(text), tip(hint))
        self.currentChanged.connect(choose)

    def point_at(self, at: int, offered: Container[int] | None = None) -> None:
        with QSignalBlocker(self):
            for tab in range(self.count()):
                self.setTabEnabled(tab, offered is None or tab in offered)
            self.setCurrentIndex(at)


def offer_as_context_menu(menu: QMenu, widget: QWidget) -> None:
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(lambda at: menu.popup(widget.mapToGlobal(at)))


def add_keyed_action(
    menu: QMenu, pane: QWidget, text: str, act: Callable[[], object], *written: str
) -> QAction:
    """Its keys work while the focus is in the pane."""
    action = menu.addAction(text, act)
    action.setShortcuts([QKeySequence(key) for key in written])
    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)  # the menu only shows them
    keys.PaneKey(pane, action)
    return action


def add_zoom_actions(
    menu: QMenu, pane: QWidget, zoom: Callable[[float], object], fit: Callable[[], object]
) -> None:
    add_keyed_action(menu, pane, "Zoom In", lambda: zoom(_ZOOM_STEP), "Ctrl+=", "Ctrl++")
    add_keyed_action(menu, pane, "Zoom Out", lambda: zoom(1 / _ZOOM_STEP), "Ctrl+-")
    add_keyed_action(menu, pane, "Fit", fit, "Home")
    menu.addSeparator()
