"""The document's template and its sentence templates, as the user has corrected them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from boe_gui.corpus import Document, Mention, Origin, Slot, Span, TypedFiller
from boe_gui.corpus.prose import mention_prose
from boe_gui.model.templates import sentence_slots
from boe_gui.ui.commands.fillers import ask_for_filler, set_filler
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import column
from boe_gui.ui.widgets.page import Page, Places, muted, raised, style
from boe_gui.ui.widgets.pane import Pane

_SENTENCES_SHOWN = 40
_FILLERS_SHOWN = 80


class TemplatesPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.page = Page("Templates")
        self.page.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.page.customContextMenuRequested.connect(self._menu)
        self.build(column(self.page))
        self.focus_target = self.page
        self._shown: object = None
        self._places: list[Places] = []
        self._words: Span | None = None
        self.page.selectionChanged.connect(self._words_selected)
        self.watch(
            controller.work_changed,
            controller.selection_changed,
            controller.run_changed,
            controller.gold_changed,
        )

    def _words_selected(self) -> None:
        """Words selected in a filler answer the slot keys just as they do in the text."""
        cursor, controller = self.page.textCursor(), self.controller
        tokens = {
            token
            for places in self._places
            for token, (start, end) in places.items()
            if cursor.hasSelection() and end > cursor.selectionStart() and start < cursor.selectionEnd()
        }
        words = (
            Span(controller.selection.doc, tuple(sorted(tokens)))
            if tokens and controller.selection.doc
            else None
        )
        if words or controller.selector.words == self._words:
            controller.selector.words = words
        self._words = words

    def _menu(self, point: QPoint) -> None:
        self.controller.edit_menu_wanted.emit(self.page.viewport().mapToGlobal(point))

    def refresh(self) -> str | None:
        controller, page = self.controller, self.page
        document, mention = controller.document, controller.mention
        if document is None:
            return "Choose a document in the navigator."
        same, self._shown = self._shown == controller.selection.key, controller.selection.key
        self._places = []
        self._words_selected()
        with page.rewriting(keep_place=same):
            if note := controller.marks.notes.get(document.name):
                page.line(f"Note: {note}")
            if mention:
                self._about(document, mention)
            self._table("Document template", document.used_mentions)
            shared: dict[object, Mention] = {}
            for action in document.actions:
                shared.setdefault(
                    action.id if action.has_own_fillers else document.sentence_of(action), action
                )
            for key, action in list(shared.items())[:_SENTENCES_SHOWN]:
                whose = f", for “{controller.corpus.text_of(action)}” {theme.CORRECTED}" * (key == action.id)
                self._table(
                    f"Sentence {document.sentence_of(action)}{whose}", sentence_slots(document, action)
                )
            if len(shared) > _SENTENCES_SHOWN:
                page.line("Choose an action further on to see its template.", muted())
        return None

    def _about(self, document: Document, mention: Mention) -> None:
        controller, page, corpus = self.controller, self.page, self.controller.corpus
        page.paragraph()
        page.write(corpus.text_of(mention), theme.slot_format(mention.slot))
        facts = [mention.slot.label, f"sentence {document.sentence_of(mention)}"]
        if mention.origin is not Origin.SOURCE:
            is_detected = mention.origin is Origin.DETECTED
            facts.append(f"detected, {mention.confidence or 0:.0%} sure" if is_detected else "corrected")
        if mention.lemma:
            facts.append(f"lemma “{mention.lemma}”")
        if not document.uses(document.sentence_of(mention)):
            facts.append("not in use (X includes it)")
        if (entity := corpus.entities.get(mention.id)) is not None and mention.slot is not Slot.ACTION:
            mates = [m for m in document.mentions if corpus.entities.get(m.id) == entity and m is not mention]
            if texts := ", ".join(dict.fromkeys(f"“{corpus.text_of(mate)}”" for mate in mates[:5])):
                facts.append(f"the same as {texts}")
        page.write(f"  {' · '.join(facts)}", muted())
        if note := controller.marks.notes.get(mention.id):
            page.line(f"Note: {note}")
        if mention in document.actions:
            self._table("Its sentence template", sentence_slots(document, mention), mention)

    def _table(
        self, title: str, fillers: Sequence[Mention | TypedFiller], action: Mention | None = None
    ) -> None:
        """With an action, the table is that action's own and can be changed."""
        page = self.page
        page.line(title, style(bold=True), space=8)
        with page.table(len(Slot), [11, None]) as cell:
            for row, slot in enumerate(Slot):
                cell(row, 0)
                page.write(slot.label, theme.slot_format(slot))
                cell(row, 1)
                own = [filler for filler in fillers if filler.slot is slot]
                self._fillers(own, action)
                if action:
                    add = partial(ask_for_filler, self, self.controller, action, slot)
                    page.write(" " * bool(own))
                    page.write(
                        "+", style(bold=True, colour=theme.colour(theme.Role.Link)), click=add, hint="Add (F)"
                    )
                elif not own:
                    page.write("–", muted())

    def _fillers(self, fillers: Sequence[Mention | TypedFiller], action: Mention | None) -> None:
        controller, page = self.controller, self.page
        texts = [controller.corpus.text_of(f) if isinstance(f, Mention) else f.text for f in fillers]
        pairs = list(zip(texts, fillers, strict=True))
        shown = pairs if action else [(text, fillers[texts.index(text)]) for text in dict.fromkeys(texts)]
        for at, (text, filler) in enumerate(shown[:_FILLERS_SHOWN]):
            page.write("; " * bool(at), muted())
            if isinstance(filler, Mention):
                is_borrowed = action is not None and filler.id in action.borrowed_fillers
                sign = theme.CORRECTED if is_borrowed else theme.sign_of(filler)
                look = page.answering(
                    style(bold=filler == controller.mention), partial(self._choose, filler.id)
                )
                words = mention_prose(controller.corpus.document[filler.doc], filler.tokens)
                self._places.append(page.prose(words, {}, plain=look))
            else:
                sign = theme.CORRECTED
                page.write(text, hint="Typed by you")
            page.write(sign, raised())
            if action and filler != action:
                drop = partial(set_filler, controller, action, filler, present=False)
                page.write(
                    "\u00a0×", muted(), click=drop, hint="Take it out of this action's template (Shift+F)"
                )
        if len(shown) > _FILLERS_SHOWN:
            page.write(f" and {len(shown) - _FILLERS_SHOWN:,} more", muted())

    def _choose(self, key: str) -> None:
        with_control = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
        (self.controller.selector.select_second if with_control else self.controller.selector.select)(key)
