"""The main window: puts the parts together, and shows errors."""

import sys
from functools import partial
from importlib import resources
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from boe_gui.corpus import InputError
from boe_gui.project import unsaved
from boe_gui.project.decisions import Contradiction
from boe_gui.system import log

from . import dialogs, theme
from .commands import correct, decide, file, go, help, model, view
from .commands.menus import Menus
from .controller import Controller
from .docks import LAYOUT_VERSION, Docks
from .notices import Notices
from .overrides import reporting
from .panes.document import DocumentPane
from .preferences import preferences
from .session import Session
from .status import Status
from .toolbar import Toolbar
from .welcome import Welcome

_FITS_A_NOTICE = 170


@reporting
class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme.apply(view.chosen_theme())
        self.setWindowIcon(QIcon(str(resources.files("boe_gui.resources") / "icon.svg")))
        self.setAcceptDrops(True)
        self.resize(
            self.screen()
            .availableSize()
            .boundedTo(view.LARGEST_FIRST_SIZE)
            .expandedTo(view.SMALLEST_FIRST_SIZE)
        )

        self.controller = controller = Controller(self)
        self.notices = Notices()
        self.session = Session(self, controller, self.notices)
        self.document = DocumentPane(controller)
        self._centre = QStackedWidget()
        self.docks = Docks(self, self._centre, controller)
        self.status = Status(controller)
        self.setStatusBar(self.status)
        self.menus = Menus(self, controller, self.session, self.docks, self.notices)
        for commands in (file, correct, decide, go, model, view, help):
            commands.install(self.menus)
        self._centre.addWidget(Welcome(self.menus))
        self._centre.addWidget(self.document)
        self.toolbar = Toolbar(self.menus)
        self.addToolBar(self.toolbar)
        self.addToolBarBreak()
        self.addToolBar(self.notices)
        self._restore()

        controller.project_changed.connect(self._project_changed)
        controller.work_changed.connect(self._work_changed)
        controller.selection_changed.connect(self._clear_error)
        controller.result_changed.connect(self._warn)
        controller.contradicted.connect(self._ask_to_replace)
        controller.pane_wanted.connect(self.docks.show)
        controller.jobs.failed.connect(self.report)
        self._warned: list[str] = []
        self._outer_hook, sys.excepthook = sys.excepthook, self._caught
        self._work_changed()

    def report(self, error: BaseException) -> None:
        if not isinstance(error, InputError):
            log.record(error)
            self._outer_hook(type(error), error, error.__traceback__)
            QTimer.singleShot(
                0, self, partial(self._apologise, error)
            )  # it may come in the middle of painting
        elif offers := model.remedies(self.menus, error):
            dialogs.message(self, "Bag of Events", str(error), offers)
        elif len(text := str(error)) > _FITS_A_NOTICE or "\n" in text:
            dialogs.message(self, "Bag of Events", text)
        else:
            self.notices.post("error", text, error=True)

    def _apologise(self, error: BaseException) -> None:
        if QApplication.activeModalWidget() is None:  # an error while painting would open dialogs without end
            text = f"Something unexpected went wrong: {error!r:.300}\n\nHelp ▸ Error Log keeps the details."
            details = log.details(error)
            copy = {"Copy Details": lambda: QGuiApplication.clipboard().setText(details)}
            dialogs.message(self, "Unexpected error", text, copy, details=details)

    def _caught(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        self.report(error)

    def _clear_error(self) -> None:
        self.notices.withdraw("error")

    def _ask_to_replace(self, contradiction: Contradiction) -> None:
        replace = {"Replace": lambda: self.controller.do(lambda _: contradiction.replacement)}
        dialogs.message(self, "Contradiction", f"{contradiction}\n\nReplace what you said before?", replace)

    def _project_changed(self) -> None:
        self._centre.setCurrentIndex(self.controller.project is not None)
        self.document.setFocus()

    def _work_changed(self) -> None:
        self._clear_error()
        project = self.controller.project
        if project is None:
            name = ""
        elif project.store is None or unsaved.is_unnamed(project):
            name = f"{project.source.name} (unnamed) – "
        else:
            name = f"{project.store.path.name}{' (read-only)' * project.store.read_only} – "
        self.setWindowTitle(f"{name}Bag of Events".replace("[*]", "[*][*]"))

    def _warn(self) -> None:
        run = self.controller.run
        warnings = run.result.warnings() if run else []
        if warnings != self._warned:  # one that was dismissed stays away while it says the same
            self._warned = warnings
            self.notices.withdraw("warning 0", "warning 1")
            for at, warning in enumerate(warnings):
                self.notices.post(f"warning {at}", warning, model.offers_plus(self.menus, warning))

    def _restore(self) -> None:
        geometry, state = (preferences().value(name) for name in ("geometry", "docks"))
        if isinstance(geometry, QByteArray) and isinstance(state, QByteArray):
            self.restoreGeometry(geometry)
            self.restoreState(state, LAYOUT_VERSION)
        self.notices.withdraw()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(address.isLocalFile() for address in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(address.toLocalFile()) for address in event.mimeData().urls() if address.isLocalFile()]
        if len(paths) == 1:
            self.session.open(paths[0])
        else:
            self.report(
                InputError("Drop one folder or file. To open several files, drop the folder that holds them.")
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences().setValue("geometry", self.saveGeometry())
        preferences().setValue("docks", self.docks.state)
        self.hide()
        jobs = self.controller.jobs
        jobs.end()
        # What the workers sent last may be detected mentions to store, or a project to close.
        QCoreApplication.sendPostedEvents(jobs, QEvent.Type.MetaCall)
        self.session.end()
        if sys.excepthook == self._caught:
            sys.excepthook = self._outer_hook
        event.accept()
