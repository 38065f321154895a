"""One-line notices under the toolbar, for what the user should see without being stopped."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QToolBar, QWidget

from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import LineLabel, button, column, row
from boe_gui.ui.widgets.overrides import reporting

Choices = Mapping[str, Callable[[], object]]


@reporting
class Notice(QWidget):
    def __init__(self, text: str, choices: Choices, is_error: bool, dismiss: Callable[[], object]) -> None:
        super().__init__()
        self.text = text
        self.is_error = is_error
        line = LineLabel()
        line.say(f"⚠ {text}" if is_error else text)
        self.buttons = {
            words: button(words, action) for words, action in {**choices, "Dismiss": dismiss}.items()
        }
        layout = row(line, *self.buttons.values())
        layout.setContentsMargins(8, 1, 2, 1)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.tint("#e69f00" if self.is_error else "#3d9be0", 0.22))


class Notices(QToolBar):
    changed = Signal()
    left = Signal()  # the one that had the keyboard is gone

    def __init__(self) -> None:
        super().__init__("Notices", movable=False)
        self.setObjectName("notices")
        self.toggleViewAction().setVisible(False)
        self.shown: dict[str, Notice] = {}  # the newest last
        self._stack = column()
        self._stack.setSpacing(1)
        holder = QWidget()
        holder.setLayout(self._stack)
        self.addWidget(holder)
        self.hide()

    def post(
        self,
        key: str,
        text: str,
        choices: Choices | None = None,
        *,
        error: bool = False,
        dismissed: Callable[[], object] | None = None,
    ) -> None:
        """Takes the place of any notice with the same key."""

        def dismiss() -> None:
            self.withdraw(key)
            if dismissed:
                dismissed()

        self.withdraw(key)
        self.shown[key] = Notice(text, choices or {}, error, dismiss)
        self._stack.addWidget(self.shown[key])
        self.show()
        self.changed.emit()

    def focus_newest(self) -> None:
        next(iter(self._newest.buttons.values())).setFocus(Qt.FocusReason.TabFocusReason)

    def dismiss_newest(self) -> None:
        self._newest.buttons["Dismiss"].click()

    @property
    def _newest(self) -> Notice:
        return list(self.shown.values())[-1]

    def withdraw(self, *keys: str) -> None:
        for notice in (self.shown.pop(key) for key in keys if key in self.shown):
            if any(each.hasFocus() for each in notice.buttons.values()):
                self.left.emit()
            notice.hide()
            notice.deleteLater()
        self.setVisible(bool(self.shown))
        self.changed.emit()
