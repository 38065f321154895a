"""Two ways to work the window at points on the screen: through Qt's own queue, or through the X server."""

import subprocess
import time

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class QtHands:
    """Events enter at the top-level window, so Qt itself makes the double clicks and context menus."""

    def _at(self, top, point):
        return top.windowHandle(), top.mapFromGlobal(point)

    def _held(self, control):
        return Qt.KeyboardModifier.ControlModifier if control else Qt.KeyboardModifier.NoModifier

    def key(self, top, key):
        combination = QKeySequence(key)[0]
        QTest.keyClick(top.windowHandle(), combination.key(), combination.keyboardModifiers())

    def hover(self, top, point):
        QTest.mouseMove(*self._at(top, point))

    def click(self, top, point, button=LEFT, *, control=False):
        handle, inside = self._at(top, point)
        QTest.mouseClick(handle, button, self._held(control), inside)

    def double_click(self, top, point):
        handle, inside = self._at(top, point)
        QTest.mouseDClick(handle, LEFT, self._held(False), inside)

    def drag(self, top, start, end):
        handle, inside = self._at(top, start)
        QTest.mousePress(handle, LEFT, self._held(False), inside)
        for point in ((start + end) / 2, end):
            self.hover(top, point)
        QTest.mouseRelease(handle, LEFT, self._held(False), top.mapFromGlobal(end))

    def wheel(self, top, point, notches, *, control=False):
        handle, inside = self._at(top, point)
        QTest.wheelEvent(handle, QPointF(inside), QPoint(0, 120 * notches), QPoint(), self._held(control))


class XHands:
    """Real input, by xdotool. It needs an X server of its own, with a window manager."""

    _NAMES = {  # noqa: RUF012
        **{
            "Del": "Delete",
            "Esc": "Escape",
            "Backspace": "BackSpace",
            "Space": "space",
            ".": "period",
            ",": "comma",
        },
        **{"[": "bracketleft", "]": "bracketright", "{": "braceleft", "}": "braceright"},
        **{"=": "equal", "-": "minus"},
    }

    def _do(self, *words, control=False):
        words = ("keydown", "ctrl", *words, "keyup", "ctrl") if control else words
        subprocess.run(["xdotool", *map(str, words)], check=True)
        for _ in range(3):
            time.sleep(0.005)
            QApplication.processEvents()

    def _to(self, top, point):
        scale = top.devicePixelRatio()
        return "mousemove", "--", round(point.x() * scale), round(point.y() * scale)

    def key(self, top, key):
        *held, last = key.split("+")
        name = self._NAMES.get(last, last.lower() if len(last) == 1 else last)
        self._do("key", "+".join([*map(str.lower, held), name]))

    def hover(self, top, point):
        self._do(*self._to(top, point))

    def click(self, top, point, button=LEFT, *, control=False):
        self._do(*self._to(top, point), "click", "--delay", 1, 1 if button is LEFT else 3, control=control)

    def double_click(self, top, point):
        self._do(*self._to(top, point), "click", "--repeat", 2, "--delay", 20, 1)

    def drag(self, top, start, end):
        way = (word for point in ((start + end) / 2, end) for word in self._to(top, point))
        self._do(*self._to(top, start), "mousedown", 1, *way, "mouseup", 1)

    def wheel(self, top, point, notches, *, control=False):
        turn = ("click", "--repeat", abs(notches), "--delay", 5, 4 if notches > 0 else 5)
        self._do(*self._to(top, point), *turn, control=control)
