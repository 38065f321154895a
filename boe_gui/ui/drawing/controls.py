"""The compact controls above a picture."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QButtonGroup, QMenu, QToolButton, QWidget

from ..widgets import row, tip

_ZOOM_STEP = 1.4


class Switch(QWidget):
    """Buttons of which one is down."""

    def __init__(self, hints: Mapping[str, str], choose: Callable[[int], object]) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self.buttons = [QToolButton() for _ in hints]
        for at, (made, (text, hint)) in enumerate(zip(self.buttons, hints.items(), strict=True)):
            made.setText(text)
            made.setToolTip(tip(hint))
            made.setAccessibleName(hint)
            made.setCheckable(True)
            made.setAutoRaise(True)
            self._group.addButton(made, at)
        self._group.idClicked.connect(choose)
        layout = row(*self.buttons)
        layout.setSpacing(0)
        self.setLayout(layout)

    def point_at(self, at: int) -> None:
        self.buttons[at].setChecked(True)


def menu_button(menu: QMenu, name: str) -> QToolButton:
    made = QToolButton()
    made.setText("Options ")
    made.setAccessibleName(name)
    made.setAutoRaise(True)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setMenu(menu)
    return made


def offer_as_context_menu(menu: QMenu, widget: QWidget) -> None:
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(lambda at: menu.popup(widget.mapToGlobal(at)))


def add_keyed_action(menu: QMenu, pane: QWidget, text: str, act: Callable[[], object], *keys: str) -> QAction:
    """Its keys work while the focus is in the pane."""
    action = menu.addAction(text, act)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    pane.addAction(action)
    return action


def add_zoom_actions(
    menu: QMenu, pane: QWidget, zoom: Callable[[float], object], fit: Callable[[], object]
) -> None:
    add_keyed_action(menu, pane, "Zoom In", lambda: zoom(_ZOOM_STEP), "Ctrl+=", "Ctrl++")
    add_keyed_action(menu, pane, "Zoom Out", lambda: zoom(1 / _ZOOM_STEP), "Ctrl+-")
    add_keyed_action(menu, pane, "Fit", fit, "Home")
    menu.addSeparator()
