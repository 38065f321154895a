"""The project's annotation guidelines, beside the text."""

from PySide6.QtWidgets import QWidget

from boe_gui.project.edits import corrections
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import dialogs, theme
from boe_gui.ui.widgets.controls import button, column
from boe_gui.ui.widgets.page import Page, muted
from boe_gui.ui.widgets.pane import Pane

_NONE = "This project has no guidelines yet. Those that you write go out with every packet."


def edit_guidelines(parent: QWidget, controller: Controller) -> None:
    def accept(text: str) -> None:
        if text.strip() != controller.marks.team.guidelines:
            controller.do(lambda _: corrections.set_guidelines(text))
        controller.pane_wanted.emit("guidelines")

    question = "What should annotators know? Type or paste it as plain text."
    dialogs.ask_lines(parent.window(), "Guidelines", question, controller.marks.team.guidelines, accept)


class GuidelinesPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.page = Page("Guidelines")
        self.edit = button("Edit…", lambda: edit_guidelines(self, controller))
        self.build(column(self.page, column(self.edit, margin=theme.GAP), spacing=0))
        self.focus_target = self.page
        self.watch(controller.work_changed)

    def refresh(self) -> str | None:
        text = self.controller.marks.team.guidelines
        with self.page.rewriting(keep_place=True) as page:
            page.write(text or _NONE, None if text else muted())
        return None
