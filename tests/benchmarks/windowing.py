"""The real window, set up as `boe-gui` sets it up, with settings of its own."""

import atexit
import os
import resource
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))
os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
SCRATCH = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
os.environ["BOE_DATA_DIR"] = str(SCRATCH / "user-data")


def new_window():
    from PySide6.QtWidgets import QApplication

    from boe_gui.ui.shell.application import prepare
    from boe_gui.ui.shell.window import Window

    if not QApplication.instance():
        prepare(QApplication([]))
    window = Window()
    window.resize(1366, 768)
    window.show()
    QApplication.processEvents()
    return window


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
