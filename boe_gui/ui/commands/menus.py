"""The menu bar, and all that a command may reach."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from boe_gui.corpus import Document, InputError, Mention, Slot
from boe_gui.model.resolution import Prediction
from boe_gui.project.project import Project
from boe_gui.ui.shell.docks import Docks
from boe_gui.ui.shell.notices import Notices
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.state.session import Session

Test = Callable[[], object]


class Menus:
    """A command that lacks a selection stays enabled and says what to select: a dead key explains nothing."""

    def __init__(
        self, window: QMainWindow, controller: Controller, session: Session, docks: Docks, notices: Notices
    ) -> None:
        self.window = window
        self.controller = controller
        self.session = session
        self.docks = docks
        self.notices = notices
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._tests: list[tuple[QAction, Test, Test | None]] = []
        for signal in (controller.work_changed, controller.selection_changed, controller.jobs.changed):
            signal.connect(self.refresh)

    def menu(self, title: str, parent: QMenu | None = None) -> QMenu:
        made = QMenu(title, self.window)
        (parent or self.window.menuBar()).addMenu(made)
        self.menus[title.replace("&", "")] = made
        return made

    def add(
        self,
        menu: QMenu,
        text: str,
        key: str,
        act: Callable[[], object],
        *,
        enabled: Test | None = None,
        checked: Test | None = None,
    ) -> None:
        """Without `enabled`, it is enabled while a project is open. Several keys are parted by spaces."""
        action = self.actions[text] = menu.addAction(text)
        action.setShortcuts([QKeySequence(one) for one in key.split()])
        action.setCheckable(checked is not None)
        action.triggered.connect(lambda: self.guarded(act))
        self._tests.append((action, enabled or (lambda: self.controller.project), checked))
        self._update(*self._tests[-1])

    def guarded(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Exception as error:
            self.controller.jobs.failed.emit(error)
        self.refresh()

    def refresh(self) -> None:
        for entry in self._tests:
            self._update(*entry)

    @staticmethod
    def _update(action: QAction, enabled: Test, checked: Test | None) -> None:
        action.setEnabled(bool(enabled()))
        if checked:
            action.setChecked(bool(checked()))

    @property
    def project(self) -> Project:
        if self.controller.project is None:
            raise InputError("Open a corpus first.")
        return self.controller.project

    @property
    def prediction(self) -> Prediction:
        if self.controller.prediction is None:
            raise InputError("Nothing is resolved yet. Press F5 to run.")
        return self.controller.prediction

    @property
    def document(self) -> Document:
        if self.controller.document is None:
            raise InputError("Choose a document in the navigator first.")
        return self.controller.document

    @property
    def mention(self) -> Mention:
        if self.controller.mention is None:
            raise InputError("Choose a mention first: click one, or press J.")
        return self.controller.mention

    @property
    def action(self) -> Mention:
        if self.mention.slot is not Slot.ACTION:
            raise InputError("Choose an action first. Actions are set in bold.")
        return self.mention


def always() -> bool:
    return True
