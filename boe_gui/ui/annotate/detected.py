"""The detected mentions that wait for the user, the least sure first."""

from boe_gui.corpus import Mention
from boe_gui.corpus.prose import sentence_prose
from boe_gui.corpus.wording import counted
from boe_gui.project.detection import least_sure_first
from boe_gui.ui.commands.tagger import retrain_tagger
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import LineLabel, button, column, row
from boe_gui.ui.widgets.pane import Pane
from boe_gui.ui.widgets.table import Column, Table

_RETRAINING = "Learn from your corrections, and tag the documents that you have not touched again"


class DetectedPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._listed = controller.corpus
        self.table = Table[Mention](
            "Detected mentions",
            [
                Column("Sure", lambda mention: f"{mention.confidence or 0:.0%}", 5, right=True),
                Column("Words", lambda mention: self._listed.text_of(mention), 24, fits=True),
                Column("Slot", lambda mention: mention.slot.label, 11),
                Column("Document", lambda mention: mention.doc, 12, fits=True),
                Column("Sentence", self._sentence),
            ],
        )
        self.about = LineLabel()
        retrain = button("Retrain the Tagger", lambda: retrain_tagger(controller), _RETRAINING)
        footer = row(self.about, retrain)
        footer.setStretch(0, 1)
        self.build(column(self.table, footer, margin=theme.GAP))
        self.focus_target = self.table
        self.table.on_choice(lambda mention: controller.selector.select(mention.id))
        self.table.entered.connect(self._choose_the_row)
        controller.selection_changed.connect(self._follow)
        self.watch(controller.work_changed)

    def _follow(self) -> None:
        """The keys act on the shared selection, so the highlighted row must be that."""
        mention, rows = self.controller.mention, self.table.rows
        if mention != self.table.current:
            self.table.point_at(rows.index(mention) if mention in rows else None)

    def _choose_the_row(self) -> None:
        if self.table.rows and self.controller.mention not in self.table.rows:
            self.table.point_at(None)
            self.controller.selector.select(self.table.rows[0].id)

    def _sentence(self, mention: Mention) -> str:
        document = self._listed.document[mention.doc]
        return " ".join(sentence_prose(document, document.sentence_of(mention)).text.split())

    def refresh(self) -> str | None:
        controller = self.controller
        if (project := controller.project) is None:
            return None
        was, at = self.table.current, self.table.currentIndex().row()
        self._listed = project.chosen()
        waiting = least_sure_first(self._listed)
        self.table.fill(waiting)
        if not project.request().detected:
            return "These mentions are the source's own. To have them detected instead, see Model ▸ Mentions."
        taggers = " and ".join(project.tags.taggers) or "No tagger yet"
        self.about.say(
            f"{counted(len(waiting), 'mention')} to check: A accepts, 1-5 changes, Delete rejects. {taggers}."
        )
        if was and waiting and controller.selection.mention == was.id:
            now = controller.mention
            if was in waiting:
                self.table.point_at(waiting.index(was))
            elif now is None or (now.tokens, now.lemma) == (was.tokens, was.lemma):
                # Accepted, changed or rejected, so the next takes its place. One being reshaped stays chosen.
                self.table.point_at(min(at, len(waiting) - 1))
                if self.table.hasFocus() and self.table.current:
                    controller.selector.select(self.table.current.id)
        else:
            self._follow()
        return None
