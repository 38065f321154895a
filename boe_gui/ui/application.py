"""Sets up the process for a window that stays responsive, and runs it."""

import gc
import signal
import sys
import time
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from .window import Window

_COLLECT_EVERY_MS = 1000
_LONG_LIVED = 40_000  # this many new objects are a corpus or a result, not rubbish
_QUICK_SECONDS = 0.015
_TITLE_BAR = 40


def prepare(application: QApplication) -> None:
    application.setApplicationName("Bag of Events")
    application.setStyle("Fusion")
    # Each call from Qt into Python waits this long for a busy worker to let go of the interpreter.
    sys.setswitchinterval(0.0002)
    # Left to itself, the collector would run on a worker's thread, where destroying a widget can crash,
    # and would walk millions of tokens while the window waits.
    gc.disable()
    timer = QTimer(application, interval=_COLLECT_EVERY_MS)
    timer.timeout.connect(_collect)
    timer.start()


def _collect() -> None:
    """What would take long to walk is set aside. It holds no cycles, so reference counting still frees it."""
    if gc.get_count()[0] < _LONG_LIVED:
        start = time.thread_time()
        gc.collect()
        if time.thread_time() - start < _QUICK_SECONDS:
            return
    gc.freeze()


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
