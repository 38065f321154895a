"""The buttons at the left edge: a workspace each, and below them a side pane each."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from boe_gui.ui.commands.menus import Menus
from boe_gui.ui.widgets import keys, theme
from boe_gui.ui.widgets.controls import STRETCH, column, styled, tip, toggle_button
from boe_gui.ui.widgets.icons import icon

from .layouts import PANES, SIDE_PANES, WORKSPACES


class Rail(QWidget):
    def __init__(self, menus: Menus) -> None:
        super().__init__()
        styled(self, "rail")
        self._menus, workspaces = menus, menus.workspaces
        self.buttons: dict[str, QToolButton] = {}
        for name, spec in WORKSPACES.items():
            self._add(name, spec.title, spec.purpose, f"workspace.{name}")
            self.buttons[name].clicked.connect(partial(self._switch, name))
        for name in SIDE_PANES:
            self._add(name, PANES[name].title, f"Show or hide {PANES[name].title}", f"pane.{name}")
            self.buttons[name].clicked.connect(partial(self._toggle, name))
        top, foot = ([self.buttons[name] for name in names] for names in (WORKSPACES, SIDE_PANES))
        self.setLayout(column(*top, STRETCH, *foot, margin=theme.GAP))
        for signal in (workspaces.changed, menus.controller.theme_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _add(self, name: str, title: str, purpose: str, command: str) -> None:
        self.buttons[name] = made = toggle_button(title)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setIconSize(QSize(22, 22))
        made.setFont(theme.font(theme.Size.SMALL))
        made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.setToolTip(tip(f"{purpose} ({keys.names(self._menus.actions[command])[0]})"))

    def _switch(self, name: str, _checked: bool = False) -> None:
        self._menus.workspaces.switch_to(name)

    def _toggle(self, name: str, _checked: bool = False) -> None:
        self._menus.workspaces.toggle_side(name)

    def _refresh(self) -> None:
        workspaces = self._menus.workspaces
        for name, made in self.buttons.items():
            is_on = name == workspaces.current or workspaces.on_screen(name)
            made.setChecked(is_on)
            shape = PANES[name].icon if name in SIDE_PANES else name
            made.setIcon(icon(shape, theme.Role.Link if is_on else theme.Role.Text))
