"""Sets up the process for a window that stays responsive, and runs it."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from boe_gui.ui.workers.garbage_collector import GarbageCollector

from .window import Window

_TITLE_BAR = 40


def prepare(application: QApplication) -> None:
    application.setApplicationName("Bag of Events")
    application.setStyle("Fusion")
    # Each call from Qt into Python waits this long for a busy worker to let go of the interpreter.
    # Windows waits in whole milliseconds, and would round anything less down to none.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.00005)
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
