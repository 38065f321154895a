"""The one selection that all panes share, with Back and Forward."""

from collections import deque
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QObject, Signal

_REMEMBERED = 200


class Scope(Enum):
    ITSELF = auto()
    CHAIN = auto()  # the chain of the selected mention
    CLUSTER = auto()  # the cluster of the selected document


@dataclass(frozen=True)
class Selection:
    """Chains and clusters are selected through a member, since their numbers change with every run."""

    doc: str | None = None
    mention: str | None = None
    first: str | None = None  # with the mention or document above as the second, a pair to explain
    scope: Scope = Scope.ITSELF

    @property
    def key(self) -> str | None:
        return self.mention or self.doc

    @property
    def pair(self) -> tuple[str, str] | None:
        return (self.first, self.key) if self.first and self.key else None


class Trail(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.now = Selection()
        self.behind: deque[Selection] = deque(maxlen=_REMEMBERED)
        self.ahead: list[Selection] = []

    def go(self, selection: Selection) -> None:
        if selection != self.now:
            if self.now.doc:
                self.behind.append(self.now)
            self.ahead.clear()
            self._show(selection)

    def back(self) -> None:
        if self.behind:
            self.ahead.append(self.now)
            self._show(self.behind.pop())

    def forward(self) -> None:
        if self.ahead:
            self.behind.append(self.now)
            self._show(self.ahead.pop())

    def restart(self, selection: Selection) -> None:
        self.behind.clear()
        self.ahead.clear()
        self._show(selection)

    def _show(self, selection: Selection) -> None:
        self.now = selection
        self.changed.emit()
