"""The edits in words. Choosing one goes to what it changed."""

from boe_gui.corpus import InputError
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import button, column, label
from boe_gui.ui.widgets.pane import Pane
from boe_gui.ui.widgets.table import Column, Table


class HistoryPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.table = Table[int](
            "History",
            [
                Column("", str, 3, right=True, fits=True),
                Column(
                    "",
                    self._words,
                    colour=lambda number: theme.muted() if self._is_undone(number) else None,
                ),
            ],
            lines=4,
        )
        self.count = label(muted=True)
        self.rewind = button(
            "Undo or Redo to Here", self._rewind, "Leave the work as it was just after the chosen edit"
        )
        self.build(column(self.table, self.count, self.rewind, margin=theme.GAP))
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
        if (project := self.controller.project) is None:
            return ""
        edit = project.history.entries[number - 1]
        when = f"{edit.time.astimezone():%d %b, %H:%M}" if edit.time else ""
        signature = ", ".join(filter(None, (edit.author, when)))
        return f"{signature}\n" * bool(signature) + edit.words + " (undone)" * self._is_undone(number)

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
