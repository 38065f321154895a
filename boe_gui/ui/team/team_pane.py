"""What the Team workspace's panes share."""

from boe_gui.project.edits.versions import Version
from boe_gui.project.team.comparison import Comparison
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets.pane import Pane
from boe_gui.ui.workers.async_value import AsyncValue

_NOTHING_COLLECTED = (
    "No one's work has been collected yet.\n\nTeam ▸ Hand Out makes a packet of stories for each annotator.\n"
    "Team ▸ Collect merges the packets that come back."
)


def _compared(versions: tuple[Version, ...]) -> Comparison:
    comparison = Comparison(versions)
    _ = comparison.conflicts  # slow the first time, so not left to the window's thread
    return comparison


class TeamPane(Pane):
    def __init__(self, controller: Controller, lane: str) -> None:
        super().__init__(controller)
        self._comparison = AsyncValue[Comparison](self, lane)
        self.watch(controller.work_changed)

    def refresh(self) -> str | None:
        versions = self.controller.marks.team.versions
        comparison = self._comparison.get(versions, lambda _: _compared(versions)) if versions else None
        if comparison is None:
            self.empty()
            return (self._comparison.problem or "Comparing…") if versions else _NOTHING_COLLECTED
        return self.show_comparison(comparison)

    def empty(self) -> None:
        raise NotImplementedError

    def show_comparison(self, comparison: Comparison) -> str | None:
        raise NotImplementedError
