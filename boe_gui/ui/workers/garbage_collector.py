"""Collects garbage on the window's thread, and never for long.

Left to itself, Python's collector would run on a worker's thread, where destroying a widget can crash, and
would walk millions of values while the window waits.
"""

import gc
import time

from PySide6.QtCore import QObject, QTimer

_EVERY_MS = 1000
# Either of these means a corpus or a result. The count alone can mislead, as it falls when old objects go.
_MANY_OBJECTS = 40_000
_MUCH_WORK_SECONDS = 0.3
_QUICK_SECONDS = 0.015


class GarbageCollector(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=_EVERY_MS)
        self._worked = 0.0
        gc.disable()
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        """Collects a small heap. A large one is frozen, so that later collections skip it.

        Corpora and runs hold no cycles, so reference counting still frees them.
        """
        start = time.thread_time()
        before, self._worked = self._worked, time.process_time() - start  # by the other threads
        if gc.get_count()[0] < _MANY_OBJECTS and self._worked - before < _MUCH_WORK_SECONDS:
            gc.collect()
            if time.thread_time() - start < _QUICK_SECONDS:
                return
        gc.freeze()
