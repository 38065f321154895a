import gc
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from boe_gui.ui.shell.window import Window
from boe_gui.ui.state.preferences import preferences
from tests.ui.driving import activate, settle


@pytest.fixture
def open_window(qtbot):
    """Opens real windows at 1366×768, and fails a test that leaves a widget or a thread behind."""
    windows = []
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("Fusion")
    gc.disable()  # as in the application: a widget must not be collected on a worker's thread
    threads, widgets = set(threading.enumerate()), set(QApplication.topLevelWidgets())

    def open_one(source=None, *, wait=True, newcomer=False):
        preferences().setValue("hint seen", not newcomer)
        window = Window()
        windows.append(window)
        window.resize(1366, 768)
        window.show()
        activate(window)
        window.session.start(source)
        if wait:
            settle(window)
        return window

    yield open_one
    for window in filter(isValid, reversed(windows)):
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    leaked = [w.metaObject().className() for w in QApplication.topLevelWidgets() if w not in widgets]
    gc.collect()
    gc.freeze()  # or each later collection would walk all that the tests so far have loaded
    gc.enable()
    assert [name for name in leaked if name != "QTipLabel"] == []  # Qt keeps its last tooltip
    # Libraries keep pools of idle daemon threads.
    assert [t.name for t in threading.enumerate() if t not in threads and not t.daemon] == []


@pytest.fixture
def window(open_window):
    """On the bundled sample, resolved."""
    return open_window()
