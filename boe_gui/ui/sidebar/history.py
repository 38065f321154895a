"""The edits in words. Choosing one goes to what it changed."""

from boe_gui.corpus import InputError
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import STRETCH, button, column, label, row
from boe_gui.ui.widgets.pane import Pane
from boe_gui.ui.widgets.table import Column, Table


class HistoryPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.table = Table[int](
            "History",
            [
                Column("No.", str, 6, right=True),
                Column(
                    "Edit",
                    self._words,
                    colour=lambda number: theme.muted() if self._is_undone(number) else None,
                ),
            ],
        )
        self.count = label(muted=True)
        self.rewind = button(
            "Undo or Redo to Here", self._rewind, "Leave the work as it was just after the chosen edit"
        )
        self.build(column(self.table, row(self.count, STRETCH, self.rewind), margin=2))
        self.focus_target = self.table
        self.table.on_choice(self._jump)
        controller.work_changed.connect(self._list)
        self._list()

    def _list(self) -> None:
        """At once, so that no row outlives its edit."""
        project = self.controller.project
        self.table.fill(range(len(project.history.entries), 0, -1) if project else ())
        self.invalidate()

    def _is_undone(self, number: int) -> bool:
        return self.controller.project is not None and number > self.controller.project.history.position

    def _words(self, number: int) -> str:
        project = self.controller.project
        return (
            project.history.entries[number - 1].words + " (undone)" * self._is_undone(number)
            if project
            else ""
        )

    def _jump(self, number: int) -> None:
        if project := self.controller.project:
            self.controller.selector.jump(project.history.entries[number - 1].about)

    def _rewind(self) -> None:
        if self.table.current is None:
            raise InputError("Choose an edit in the list first.")
        self.controller.go_to(self.table.current)

    def refresh(self) -> str | None:
        project = self.controller.project
        if project is None or not project.history.entries:
            return (
                "No edits yet. Select words and press 1 to 5 to mark them, or see the Edit and Decide menus."
            )
        self.count.setText(f"{project.history.position:,} of {len(project.history.entries):,} in force")
        return None
