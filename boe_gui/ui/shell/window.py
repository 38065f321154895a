"""The main window, which puts the parts together."""

from importlib import resources
from pathlib import Path

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from boe_gui.corpus import InputError
from boe_gui.project.storage import unnamed_work
from boe_gui.ui.commands import correct, decide, file, go, help, model, view
from boe_gui.ui.commands.menus import Menus
from boe_gui.ui.inspect.document import DocumentPane
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.state.preferences import preferences
from boe_gui.ui.state.session import Session
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.overrides import reporting

from .alerts import Alerts
from .docks import LAYOUT_VERSION, Docks
from .notices import Notices
from .status import Status
from .toolbar import Toolbar
from .welcome import Welcome

_SMALLEST_FIRST_SIZE = QSize(800, 500)
_LARGEST_FIRST_SIZE = QSize(1700, 1000)


@reporting
class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme.apply(view.chosen_theme())
        self.setWindowIcon(QIcon(str(resources.files("boe_gui.resources") / "icon.svg")))
        self.setAcceptDrops(True)
        self.resize(
            self.screen().availableSize().boundedTo(_LARGEST_FIRST_SIZE).expandedTo(_SMALLEST_FIRST_SIZE)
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
        controller.pane_wanted.connect(self.docks.show)
        self.alerts = Alerts(self.menus)
        self._work_changed()

    def _project_changed(self) -> None:
        self._centre.setCurrentIndex(self.controller.project is not None)
        self.document.take_focus()

    def _work_changed(self) -> None:
        project = self.controller.project
        if project is None:
            name = ""
        elif project.store is None or unnamed_work.is_unnamed(project):
            name = f"{project.source.name} (unnamed) – "
        else:
            name = f"{project.store.path.name}{' (read-only)' * project.store.read_only} – "
        self.setWindowTitle(f"{name}Bag of Events".replace("[*]", "[*][*]"))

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
            self.alerts.report(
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
        self.alerts.end()
        event.accept()
