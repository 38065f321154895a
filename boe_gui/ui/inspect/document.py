"""The middle of the window: the selected document's name, its text and the slot keys."""

from PySide6.QtCore import Qt

from boe_gui.corpus import Slot
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import LineLabel, column
from boe_gui.ui.widgets.page import Page
from boe_gui.ui.widgets.pane import Pane

from .document_text import Text


class DocumentPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.heading = LineLabel()
        self.heading.setContentsMargins(6, 2, 0, 0)
        self.text = Text(controller)
        self.legend = Page("Slot keys")
        self.legend.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.legend.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.legend.document().setDocumentMargin(3)
        self.legend.setFixedHeight(self.fontMetrics().height() + 8)
        self.build(column(self.heading, self.text, self.legend))
        self.focus_target = self.text
        self._notes: object = None
        controller.theme_changed.connect(self.text.forget)
        controller.project_changed.connect(self.text.forget)
        self.watch(controller.run_changed)
        # At once, not on the next turn: the very next key may act on the caret that this moves.
        for signal in (controller.selection_changed, controller.work_changed):
            signal.connect(self._redraw_now)

    def _redraw_now(self) -> None:
        self.invalidate()
        if self.text.is_filled:  # a project's first document can wait its turn
            self.flush()

    def refresh(self) -> str | None:
        controller = self.controller
        if (document := controller.document) is None:
            return "Choose a document in the navigator."
        if self._notes != controller.marks.notes:
            self._notes = controller.marks.notes
            self.text.forget()
        self.text.show_document(document)
        cluster = controller.prediction.cluster_of.get(document.name) if controller.prediction else None
        parts = [
            document.name,
            f"{theme.REVIEWED} reviewed" if document.name in controller.marks.reviewed_documents else "",
            "not resolved" if cluster is None else f"cluster: {controller.cluster_name(cluster)}",
        ]
        self.heading.say(" · ".join(filter(None, parts)))
        with self.legend.rewriting() as legend:
            for key, slot in enumerate(Slot, start=1):
                legend.write(
                    f"{key} {slot.label}", theme.slot_format(slot), hint=f"Select words and press {key}"
                )
                legend.write("  ")
        return None
