"""Imports pyqtgraph without holding up the window, which a plain import does for a quarter of a second."""

import importlib
import sys

from PySide6 import QtCore, QtGui, QtWidgets

from ..latest import Latest
from ..pane import Pane


class Preload:
    def __init__(self, pane: Pane) -> None:
        self._pane = pane
        self._done = "pyqtgraph" in sys.modules
        self._modules = [QtWidgets, QtGui, QtCore]
        self._imported = Latest[object](pane, "pyqtgraph")

    def advance(self) -> bool:
        """Whether it is loaded. Until then, each call takes a step and has the pane refreshed after it."""
        if not self._done and self._modules:
            # PySide builds each class when it is first named, and pyqtgraph names them all.
            # That part stays on this thread, which might otherwise meet a half-built class.
            module = self._modules.pop()
            for name in dir(module):
                getattr(module, name)
            self._pane.invalidate()
        elif not self._done:
            self._done = bool(self._imported.get(True, lambda _: importlib.import_module("pyqtgraph")))
        return self._done
