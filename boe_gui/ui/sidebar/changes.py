"""What the last rerun did."""

from boe_gui.project.runs.changes import Difference
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import column, label
from boe_gui.ui.widgets.pane import Pane
from boe_gui.ui.widgets.table import Column, Table


class ChangesPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.summary = label(wrap=True)
        self.table = Table[Difference]("Changes", [Column("", lambda difference: difference.words)], lines=3)
        self.table.on_choice(lambda difference: controller.selector.jump(difference.about))
        self.table.opened.connect(lambda: controller.pane_wanted.emit("inspector"))
        self.build(column(self.summary, self.table, margin=theme.GAP))
        self.focus_target = self.table
        self.watch(controller.run_changed, controller.gold_changed)

    def refresh(self) -> str | None:
        changes = self.controller.runner.changes
        if changes is None:
            return (
                "Make an edit or choose another model, then press F5. What the rerun changes is listed here."
            )
        self.summary.setText(changes.describe(scores=not self.controller.hides_gold))
        self.table.fill(changes.differences)
        return None
