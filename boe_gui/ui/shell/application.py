"""Sets up the process for a window that stays responsive, and runs it."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from boe_gui.system.switching import switch_threads_after
from boe_gui.ui.workers.garbage_collector import GarbageCollector

from .window import Window

_TITLE_BAR = 40


def prepare(application: QApplication) -> None:
    application.setApplicationName("Bag of Events")
    application.setStyle("Fusion")
    switch_threads_after(0.00005)  # each call from Qt into Python waits this long for a busy worker
    GarbageCollector(application)


def run(source: Path | None) -> int:
    application = QApplication(sys.argv[:1])
    prepare(application)
    window = Window()
    signal.signal(signal.SIGINT, lambda *_: window.close())
    # With its title bar, a window as tall as the screen would lose its status bar.
    if window.height() > window.screen().availableSize().height() - _TITLE_BAR:
        window.showMaximized()
    else:
        window.show()
    QTimer.singleShot(0, window, lambda: window.session.start(source))
    return application.exec()
