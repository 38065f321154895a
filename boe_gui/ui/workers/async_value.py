"""Something that a pane works out in the background, once for each state of its inputs."""

from collections.abc import Callable
from typing import Generic, TypeVar

from boe_gui.corpus import InputError, Progress
from boe_gui.ui.widgets.pane import Pane

Made = TypeVar("Made")


class AsyncValue(Generic[Made]):
    """The pane is redrawn when the answer arrives. Bad input becomes `problem`, for it to show in place."""

    def __init__(self, pane: Pane, lane: str) -> None:
        self._pane, self._lane = pane, lane
        self._inputs: object = None
        self._made: Made | None = None
        self.problem = ""
        pane.controller.project_changed.connect(self.forget)

    def get(self, inputs: object, work: Callable[[Progress], Made]) -> Made | None:
        """What `work` made of these inputs, or None while it is under way."""
        if inputs != self._inputs:
            self.forget()
            self._inputs = inputs
            self._pane.controller.jobs.start(self._lane, work, self._arrived, failed=self._failed, quiet=True)
        return self._made

    def forget(self) -> None:
        self._pane.controller.jobs.cancel(self._lane)
        self._inputs, self._made, self.problem = None, None, ""

    def _arrived(self, made: Made) -> None:
        self._made = made
        self._pane.invalidate()

    def _failed(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self.problem = str(error)
        else:
            self.problem = "This could not be worked out."
            self._pane.controller.jobs.failed.emit(error)
        self._pane.invalidate()
