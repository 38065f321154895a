"""The document's template and its sentence templates, as the user has corrected them."""

from functools import partial

from PySide6.QtCore import QPoint, Qt

from boe_gui.corpus import Document, Mention
from boe_gui.model.templates import sentence_slots
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.text.tooltips import chain_size, facts_of
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import column
from boe_gui.ui.widgets.page import muted, style
from boe_gui.ui.widgets.pane import Pane

from .template_page import TemplatePage

_SENTENCES_SHOWN = 12


class TemplatesPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.page = TemplatePage(controller)
        self.page.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.page.customContextMenuRequested.connect(self._menu)
        self.build(column(self.page))
        self.focus_target = self.page
        self._shown: object = None
        self.watch(controller.work_changed, controller.selection_changed, controller.run_changed)

    def _menu(self, point: QPoint) -> None:
        self.controller.edit_menu_wanted.emit(self.page.viewport().mapToGlobal(point))

    def refresh(self) -> str | None:
        controller, page = self.controller, self.page
        document, mention = controller.document, controller.mention
        if document is None:
            return "Choose a document in the navigator."
        same, self._shown = self._shown == controller.selection.key, controller.selection.key
        page.start_over()
        with page.rewriting(keep_place=same):
            if note := controller.marks.notes.get(document.name):
                page.line(f"Note: {note}")
            if mention:
                self._about(document, mention)
            page.template("Document template", document.used_mentions)
            shared: dict[object, Mention] = {}
            for action in () if mention in document.actions else document.actions:
                shared.setdefault(
                    action.id if action.has_own_fillers else document.sentence_of(action), action
                )
            for key, action in list(shared.items())[:_SENTENCES_SHOWN]:
                whose = f", for “{controller.corpus.text_of(action)}” {theme.CORRECTED}" * (key == action.id)
                page.template(
                    f"Sentence {document.sentence_of(action)}{whose}", sentence_slots(document, action)
                )
            if len(shared) > _SENTENCES_SHOWN:
                page.line("Choose an action further on to see its template.", muted())
        return None

    def _about(self, document: Document, mention: Mention) -> None:
        controller, page = self.controller, self.page
        heading = style(bold=True)
        heading.setFontPointSize(theme.font(theme.Size.HEADING).pointSizeF())
        page.line(controller.corpus.text_of(mention), heading)
        page.write(f"  {' · '.join(facts_of(controller, mention))}", muted())
        if note := controller.marks.notes.get(mention.id):
            page.line(f"Note: {note}")
        if controller.prediction and mention.id in controller.prediction.chain_of:
            members = controller.chain_with(mention.id)
            page.line(chain_size(members))
            if len(members) > 1:
                page.paragraph(space=2 * theme.GAP, roomy=True)
                show = controller.pane_wanted.emit
                page.button("Why linked?", partial(show, "inspector"), "Choose another of them, and see why")
                page.button("Read them all", partial(show, "chain"), "Each mention in its sentence")
        if mention in document.actions:
            page.template("Its sentence template", sentence_slots(document, mention), mention)
