"""Runs one queued redraw in each turn of the event loop, so that input is handled between them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


class RedrawQueue(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.waiting: dict[Callable[[], object], None] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._take)

    def request(self, work: Callable[[], object]) -> None:
        """Asking again before its turn has come changes nothing."""
        self.waiting[work] = None
        self._timer.start()

    def _take(self) -> None:
        work = next(iter(self.waiting))
        del self.waiting[work]
        try:
            work()
        finally:  # only now, so that what fell due meanwhile goes first
            if self.waiting:
                self._timer.start()
