"""The document as running text, with its mentions marked by slot."""

from bisect import bisect_right

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QTextCharFormat, QTextCursor

from boe_gui.corpus import Document, Mention, Origin, Slot, Span
from boe_gui.corpus.prose import prose, sentence_prose
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import tip
from boe_gui.ui.widgets.overrides import reporting
from boe_gui.ui.widgets.page import Page, Places, muted, style

_LARGER_BY_POINTS = 1  # it is what people read all day


@reporting
class Text(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__("Document text")
        self._controller = controller
        self._shown: Document | None = None
        self.places: Places = {}
        self._ids: list[int] = []
        self._starts: list[int] = []
        self._chosen: Mention | None = None
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setTabChangesFocus(True)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + _LARGER_BY_POINTS)
        self.setFont(font)
        self.cursorPositionChanged.connect(self._caret_moved)
        self.selectionChanged.connect(self._caret_moved)
        controller.words_wanted.connect(self.select_words)

    @property
    def is_filled(self) -> bool:
        return self._shown is not None

    def forget(self) -> None:
        self._shown = None

    def show_document(self, document: Document) -> None:
        if document is not self._shown:
            same = self._shown is not None and self._shown.name == document.name
            caret = self._controller.selector.caret if same else None
            self._shown, self._chosen, self._ids, self._starts = document, None, [], []
            with self.rewriting(keep_place=same):
                self.places = self._write(document)
            self._ids, self._starts = list(self.places), [start for start, _ in self.places.values()]
            self._controller.selector.words = self._controller.selector.caret = None
            if caret:
                self._put_caret(caret.tokens[0])
        self._mark_selection(document)

    def _write(self, document: Document) -> Places:
        dim = muted()
        looks = {token.id: dim for token in document.tokens if not document.uses(token.sentence)}
        signs = {}
        # The shortest is painted last, so that a mention inside another shows.
        for mention in sorted(document.mentions, key=lambda mention: -len(mention.tokens)):
            looks |= dict.fromkeys(mention.tokens, self._look(document, mention))
            note = "†" if mention.id in self._controller.marks.notes else ""
            signs[mention.tokens[-1]] = theme.sign_of(mention) + note
        if document.text is not None:
            return self.prose(prose(document, document.tokens), looks, signs)
        places: Places = {}
        for number in document.sentences:
            self.paragraph(space=4)
            state = "in use" if document.uses(number) else "not in use"
            self.write(
                f"{number}  ",
                dim,
                hint=f"Sentence {number} is {state}. Click in it and press X to change that.",
            )
            places |= self.prose(
                sentence_prose(document, number), looks, signs, None if document.uses(number) else dim
            )
        return places

    @staticmethod
    def _look(document: Document, mention: Mention) -> QTextCharFormat:
        look = theme.slot_format(mention.slot)
        about = [mention.slot.label, f"sentence {document.sentence_of(mention)}"]
        if mention.origin is Origin.CORRECTED:
            about.append("corrected by you")
        elif mention.origin is Origin.DETECTED:
            about.append(f"detected, {mention.confidence or 0:.0%} sure")
            look.setBackground(
                theme.tint(theme.SLOT_COLOURS[mention.slot], 0.26 if theme.is_dark() else 0.16)
            )
        if not document.uses(document.sentence_of(mention)):
            about.append("its sentence is not in use")
            look.setForeground(theme.muted())
            look.setBackground(theme.tint(theme.SLOT_COLOURS[mention.slot], 0.08))
        look.setToolTip(tip(", ".join(about)))
        return look

    def _mark_selection(self, document: Document) -> None:
        controller = self._controller
        mention = controller.mention
        chosen = style(colour=theme.colour(theme.Role.Base), behind=theme.colour(theme.Role.Text))
        related = style(behind=theme.tint(theme.SLOT_COLOURS[Slot.ACTION], 0.62))
        others = [controller.selection.first or "", *controller.chain_with(controller.selection.mention)]
        looks = {document.mention[key]: related for key in others if key in document.mention}
        if mention:
            looks.pop(mention, None)
            looks[mention] = chosen
        self.mark((place, look) for marked, look in looks.items() for place in self._stretches(marked))
        if mention and mention != self._chosen:
            self._put_caret(mention.tokens[0])
            self.ensureCursorVisible()
        elif self._chosen is None and controller.selector.caret is None and document.used:
            self._scroll_to(document.sentences.get(min(document.used), document.tokens)[0].id)
        self._chosen = mention

    def _stretches(self, mention: Mention) -> list[tuple[int, int]]:
        stretches: list[tuple[int, int]] = []
        for token in mention.tokens:
            start, end = self.places[token]
            stretches.append((stretches.pop()[0] if token - 1 in mention.tokens else start, end))
        return stretches

    def cursor_at(self, token: int) -> QTextCursor:
        return self.cursor_over(self.places[token][0], self.places[token][0])

    def select_words(self, words: Span) -> None:
        self.setTextCursor(
            self.cursor_over(self.places[words.tokens[0]][0], self.places[words.tokens[-1]][1])
        )

    def _put_caret(self, token: int) -> None:
        self.setTextCursor(self.cursor_at(token))
        self._caret_moved()

    def _scroll_to(self, token: int) -> None:
        line, bar = self.cursorRect(self.cursor_at(token)), self.verticalScrollBar()
        if line.bottom() > self.viewport().height() * 2 // 3:
            bar.setValue(bar.value() + line.top() - 2 * line.height())

    def _token_at(self, position: int) -> int:
        at = max(0, bisect_right(self._starts, position) - 1)
        is_past = position > self.places[self._ids[at]][1] and at + 1 < len(self._ids)
        return self._ids[at + is_past]

    def _caret_moved(self) -> None:
        if self._shown is None or not self._ids:
            return
        cursor, name = self.textCursor(), self._shown.name
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        near = self._ids[max(0, bisect_right(self._starts, start) - 1) : bisect_right(self._starts, end)]
        tokens = tuple(t for t in near if self.places[t][1] > start and self.places[t][0] < end)
        self._controller.selector.words = Span(name, tokens) if cursor.hasSelection() and tokens else None
        self._controller.selector.caret = Span(name, (self._token_at(cursor.position()),))

    def _choose(self, position: int, modifiers: Qt.KeyboardModifier) -> None:
        """Choosing the same words again steps out to the mention around the last."""
        if self._shown is None:
            return
        token = self._token_at(position)
        start, end = self.places[token]
        held = [m for m in self._shown.mentions if token in m.tokens and start <= position <= end]
        ids = [mention.id for mention in sorted(held, key=lambda mention: len(mention.tokens))]
        now = self._controller.selection.mention
        if not ids:
            self._controller.selector.select(self._shown.name)
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            self._controller.selector.select_second(next(filter(self._controller.is_action, ids), ids[0]))
        else:
            self._controller.selector.select(ids[(ids.index(now) + 1) % len(ids)] if now in ids else ids[0])

    def _position(self, point: QPoint) -> int:
        return self.cursorForPosition(point).position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        # A drag selects words, and leaves the chosen mention alone so that they can be added to it.
        if event.button() is Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self._choose(self._position(event.position().toPoint()), event.modifiers())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.textCursor().position(), event.modifiers())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() is QContextMenuEvent.Reason.Mouse and not self.textCursor().hasSelection():
            position, chosen = self._position(event.pos()), self._controller.mention
            self._put_caret(self._token_at(position))
            if chosen is None or self._token_at(position) not in chosen.tokens:
                self._choose(position, Qt.KeyboardModifier.NoModifier)
        self._controller.edit_menu_wanted.emit(event.globalPos())
