"""Offers back the unnamed work that an earlier window left."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from boe_gui.corpus import InputError
from boe_gui.corpus.wording import counted
from boe_gui.project.storage import unnamed_work
from boe_gui.ui.widgets import dialogs

from .notices import Notices


class UnnamedWorkOffer:
    def __init__(self, window: QWidget, notices: Notices, open_project: Callable[[Path], object]) -> None:
        self._window = window
        self._notices = notices
        self._open = open_project

    def offer(self) -> None:
        self._notices.withdraw("unsaved")
        if not (found := unnamed_work.left_behind()):
            return
        work = found[0]
        what = f"work on {work.name} ({counted(work.edits, 'edit')}, {work.changed:%d %B, %H:%M})"

        def discard() -> None:
            unnamed_work.discard(work.path)
            self.offer()

        choices: dict[str, Callable[[], object]] = {
            "Open It": partial(self._open, work.path),
            "Discard…": partial(
                dialogs.message, self._window, "Discard", f"Delete your {what} for good?", {"Delete": discard}
            ),
        }
        if len(found) > 1:
            choices["Others…"] = self.choose
        self._notices.post("unsaved", f"You have unnamed {what}.", choices)

    def choose(self) -> None:
        if not (found := unnamed_work.left_behind()):
            raise InputError("There is no unnamed work to go back to.")
        options = [f"{w.name}: {counted(w.edits, 'edit')}, {w.changed:%d %B %Y, %H:%M}" for w in found]
        dialogs.choose(
            self._window, "Unnamed work", "Open which?", options, lambda at: self._open(found[at].path)
        )
