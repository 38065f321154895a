"""The panes, and where they stand. A new pane is one module and one line here."""

import importlib
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, cast

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDockWidget,
    QMainWindow,
    QTabBar,
    QTabWidget,
    QWidget,
)

from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.pane import Pane, hint_label

Area = Qt.DockWidgetArea


class Place(Enum):
    LEFT = auto()
    RIGHT = auto()
    BELOW = auto()


class Spec(NamedTuple):
    title: str
    place: Place
    key: str  # the shortcut that shows it
    pane_class: str  # `module:Class`, below `ui`


# By id. A pane's module is imported when the pane is first seen.
PANES = {
    "navigator": Spec("Navigator", Place.LEFT, "Ctrl+1", "sidebar.navigator:NavigatorPane"),
    "templates": Spec("Templates", Place.RIGHT, "Ctrl+3", "inspect.templates:TemplatesPane"),
    "graph": Spec("Graph", Place.RIGHT, "Ctrl+4", "inspect.graph:GraphPane"),
    "inspector": Spec("Inspector", Place.BELOW, "Ctrl+5", "inspect.inspector:InspectorPane"),
    "chain": Spec("Chain", Place.BELOW, "Ctrl+6", "inspect.chain:ChainPane"),
    "trees": Spec("Trees", Place.BELOW, "Ctrl+7", "evaluate.trees:TreesPane"),
    "errors": Spec("Errors", Place.BELOW, "Ctrl+8", "evaluate.errors:ErrorsPane"),
    "review": Spec("Review", Place.BELOW, "Ctrl+9", "annotate.review:ReviewPane"),
    "detected": Spec("Detected", Place.BELOW, "Ctrl+D", "annotate.detected:DetectedPane"),
    "search": Spec("Search", Place.BELOW, "Ctrl+F", "sidebar.search:SearchPane"),
    "changes": Spec("Changes", Place.BELOW, "Ctrl+G", "sidebar.changes:ChangesPane"),
    "history": Spec("History", Place.BELOW, "Ctrl+H", "sidebar.history:HistoryPane"),
    "runs": Spec("Runs", Place.BELOW, "Ctrl+J", "evaluate.runs:RunsPane"),
    "compare": Spec("Compare", Place.BELOW, "Ctrl+K", "evaluate.compare:ComparePane"),
}
LAYOUT_VERSION = 1


class Dock(QDockWidget):
    def __init__(self, name: str, controller: Controller) -> None:
        super().__init__(PANES[name].title)
        self.setObjectName(name)
        self._controller = controller
        self._pane: Pane | None = None
        self.on_screen = False
        self.setWidget(hint_label("This fills once a corpus is open."))
        self.visibilityChanged.connect(self._seen)
        for signal in (controller.theme_changed, self.topLevelChanged):
            signal.connect(self._ink_buttons)
        self._ink_buttons()

    @property
    def pane(self) -> Pane:
        if self._pane is None:
            module, _, name = PANES[self.objectName()].pane_class.partition(":")
            pane_class = getattr(importlib.import_module(f"boe_gui.ui.{module}"), name)
            self._pane = cast(Pane, pane_class(self._controller))
            self._pane.setAccessibleName(self.windowTitle())
            self._pane.set_on_screen(self.on_screen)
            self.setWidget(self._pane)
        return self._pane

    def take_focus(self) -> None:
        if self._controller.project:
            self.pane.set_on_screen(True)
            self.pane.flush()
            self.pane.take_focus()

    def _ink_buttons(self) -> None:
        """Fusion's are dark grey, whatever lies behind them."""
        for button in self.findChildren(QAbstractButton, options=Qt.FindChildOption.FindDirectChildrenOnly):
            button.setIcon(theme.inked(button.icon()))

    def _seen(self, on_screen: bool) -> None:
        self.on_screen = on_screen
        self.wake()

    def wake(self) -> None:
        # Until there is a project, building panes would only delay the first window.
        if self._pane or (self.on_screen and self._controller.project):
            self.pane.set_on_screen(self.on_screen)


class Docks:
    def __init__(self, window: QMainWindow, centre: QWidget, controller: Controller) -> None:
        self._centre = centre
        window.setCentralWidget(centre)
        self._window = window
        self._before_enlarging: QByteArray | None = None
        self.all = {name: Dock(name, controller) for name in PANES}
        window.setDockNestingEnabled(True)
        window.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        window.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        for dock in self.all.values():
            controller.project_changed.connect(partial(controller.redraws.request, dock.wake))
            dock.visibilityChanged.connect(self._dress_tabs)
        controller.theme_changed.connect(self._dress_tabs)
        controller.selector.asked.connect(self._bring_answer_forward)
        window.tabifiedDockWidgetActivated.connect(lambda dock: dock.take_focus())
        self.arrange()

    @property
    def state(self) -> QByteArray:
        return self._before_enlarging or self._window.saveState(LAYOUT_VERSION)

    def arrange(self) -> None:
        """The layout that a newcomer sees."""
        self.shrink()
        window = self._window
        by_place = {
            place: [self.all[name] for name, spec in PANES.items() if spec.place is place] for place in Place
        }
        areas = (Area.LeftDockWidgetArea, Area.RightDockWidgetArea, Area.BottomDockWidgetArea)
        for area, docks in zip(areas, by_place.values(), strict=True):
            for dock in docks:
                window.removeDockWidget(dock)
                dock.setFloating(False)
                window.addDockWidget(area, dock, Qt.Orientation.Horizontal)
                if area is Area.BottomDockWidgetArea and dock is not docks[0]:
                    window.tabifyDockWidget(docks[0], dock)
                dock.show()
        self.all["inspector"].raise_()
        shares = {"navigator": 0.16, "templates": 0.2, "graph": 0.33}
        widths = [int(share * window.width()) for share in shares.values()]
        window.resizeDocks([self.all[name] for name in shares], widths, Qt.Orientation.Horizontal)
        window.resizeDocks([self.all["inspector"]], [int(0.38 * window.height())], Qt.Orientation.Vertical)

    def show(self, name: str, *, focus: bool = False) -> Pane:
        dock = self.all[name]
        if dock.isHidden():
            self.shrink()
        dock.show()
        dock.raise_()
        dock.pane.set_on_screen(True)
        if focus:
            dock.take_focus()
        return dock.pane

    def _dress_tabs(self, shown: bool = True) -> None:
        """Qt makes the bars under stacked panes as it needs them."""
        for tabs in self._window.findChildren(QTabBar) if shown else ():
            tabs.setAccessibleName(tabs.accessibleName() or "Panes")
            theme.mark_current_tab(tabs)

    def _bring_answer_forward(self) -> None:
        """Unless the tree is answering already, or the inspector would cover the pane being worked in."""
        inspector, focus = self.all["inspector"], QApplication.focusWidget()
        covers = focus and any(
            dock.isAncestorOf(focus) for dock in self._window.tabifiedDockWidgets(inspector)
        )
        if not (covers or self.all["trees"].on_screen or inspector.isHidden()):
            inspector.raise_()

    def enlarge(self, dock: QDockWidget | None = None) -> None:
        """Gives the window to one pane, by default the one with the focus; a second call gives it back."""
        if self._before_enlarging:
            self.shrink()
            return
        focus = QApplication.focusWidget()
        dock = dock or next((d for d in self.all.values() if focus and d.isAncestorOf(focus)), None)
        self._before_enlarging = self._window.saveState(LAYOUT_VERSION)
        for other in self.all.values():
            other.setVisible(other is dock)
        self._centre.setVisible(dock is None)

    def shrink(self) -> None:
        if state := self._before_enlarging:
            self._before_enlarging = None
            self._centre.show()
            self._window.restoreState(state, LAYOUT_VERSION)
