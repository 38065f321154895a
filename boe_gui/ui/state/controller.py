"""What the window is showing. Panes read it and listen to it, and never talk to each other."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from boe_gui.analysis.chains.naming import ChainNames, headline
from boe_gui.corpus import Constraints, Corpus, Document, Gold, Layer, Mention, Slot, Span
from boe_gui.model.interface import Model
from boe_gui.model.resolution import Prediction
from boe_gui.project.edits import decisions
from boe_gui.project.edits.decisions import Contradiction
from boe_gui.project.edits.edit import Edit
from boe_gui.project.edits.marks import Marks
from boe_gui.project.overwriting import refuse_overwriting
from boe_gui.project.project import Project
from boe_gui.project.runs.running import Run
from boe_gui.project.settings import Settings
from boe_gui.ui.workers.jobs import Jobs
from boe_gui.ui.workers.redraw_queue import RedrawQueue
from boe_gui.ui.workers.runner import Runner

from .annotation import Annotation
from .reading import TextOptions, TextView
from .reruns import Cause, Reruns
from .selection import Selection, Selector

_NO_CORPUS = Corpus("", (), {})


class Controller(QObject):
    project_changed = Signal()  # another project; work, selection and result changes follow it
    work_changed = Signal()  # an edit, an undo, a setting, detected mentions
    edited = Signal()  # a new edit; `work_changed` has gone before
    run_changed = Signal()
    gold_changed = Signal()  # hidden or shown
    theme_changed = Signal()
    reading_changed = Signal()
    settings_changed = Signal()  # the model or a setting; `work_changed` follows
    told = Signal(str)  # for the status bar
    contradicted = Signal(object)
    pane_wanted = Signal(str)
    words_wanted = Signal(object)  # a `Span` of the selected document, to select in the text
    edit_menu_wanted = Signal(object)  # at this point on the screen
    story_menu_wanted = Signal(object)
    chain_menu_wanted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.redraws = RedrawQueue(self)
        self.project: Project | None = None
        self.selector = Selector(self, lambda: self.corpus)
        self.selection_changed = self.selector.changed
        self.text_view: TextView | None = None  # the one whose caret and words the commands act on
        self.selection_changed.connect(self._drop_text_view)
        self.reading = TextOptions.stored()
        self.runner = Runner(self, self.jobs)
        self.runner.project_altered.connect(self._work_changed)
        self.runner.shown.connect(self._run_changed)
        self.runner.finished.connect(self._tell_changes)
        self.runner.cancelled.connect(lambda: self.told.emit("Cancelled"))
        self.hides_gold = False
        self.chain_names = ChainNames()
        self._answer = ""  # the words of the last edit, if a run follows it unasked
        self.annotation = Annotation(self)
        self.reruns = Reruns(self, self.runner, lambda: self.out_of_date, lambda: self.is_calm)

    # What is shown

    @property
    def corpus(self) -> Corpus:
        """All documents, as corrected. A run's own documents are in its request."""
        return self.project.work.corpus if self.project else _NO_CORPUS

    @property
    def marks(self) -> Marks:
        return self.project.work.marks if self.project else Marks()

    @property
    def constraints(self) -> Constraints:
        return self.project.work.constraints if self.project else Constraints()

    @property
    def run(self) -> Run | None:
        return self.runner.run

    @property
    def prediction(self) -> Prediction | None:
        """The run's or, until there is one, the one that the project stored."""
        return self.run.prediction if self.run else self.project.prediction if self.project else None

    @property
    def gold(self) -> Gold | None:
        """None while gold is hidden."""
        return None if self.hides_gold else self.corpus.gold

    @cached_property
    def out_of_date(self) -> bool:
        return self.project is not None and (self.run is None or self.run.request != self.project.request())

    @property
    def is_calm(self) -> bool:
        """Whether no job and no redraw is under way."""
        return self.jobs.idle and not self.redraws.waiting

    @property
    def has_detected(self) -> bool:
        return self.project is not None and bool(self.project.tags.by_document)

    @property
    def suggests(self) -> bool:
        return self.project is None or self.project.suggests

    @cached_property
    def staleness(self) -> str:
        """Why the run shown is out of date, in a few words; empty if it is not."""
        if not (self.project and self.run and self.out_of_date):
            return ""
        now, then = self.project.request(), self.run.request
        if now.model != then.model:
            return f"from {then.model.name}, the model before"
        return (
            "before your change of settings" if now.settings != then.settings else "before your latest edits"
        )

    @cached_property
    def given_names(self) -> Mapping[int, str]:
        return self.marks.names_in(self.prediction) if self.prediction else {}

    @cached_property
    def story_names(self) -> Mapping[int, str]:
        given = self.marks.story_names_in(self.prediction) if self.prediction else {}
        return {**self.runner.story_names, **given}

    def chain_name(self, chain: int) -> str:
        members = self.prediction.chain_members[chain] if self.prediction else []
        return self.given_names.get(chain) or self.chain_names.of(self.corpus, members)[0]

    def chain_details(self, chain: int) -> str:
        """The fillers that tell it from other chains of its name."""
        members = self.prediction.chain_members[chain] if self.prediction else []
        return "" if chain in self.given_names else self.chain_names.of(self.corpus, members)[1]

    def chain_label(self, chain: int) -> str:
        return " · ".join(filter(None, (self.chain_name(chain), self.chain_details(chain))))

    def story_name(self, story: int) -> str:
        if name := self.story_names.get(story):
            return name
        first = self.corpus.document.get(self.prediction.cluster_members[story][0] if self.prediction else "")
        return headline(first) if first else "Removed documents"

    def mates_in(self, document: Document, key: str | None) -> list[Mention]:
        """The document's mentions of the same event or entity as this mention, itself included."""
        if key is None:
            return []
        if self.is_chained(key):
            return [document.mention[mate] for mate in self.chain_with(key) if mate in document.mention]
        entities = {} if self.corpus.is_action(key) else self.corpus.entities
        return [m for m in document.mentions if entities.get(m.id, m.id) == entities.get(key, key)]

    def chain_with(self, key: str | None) -> list[str]:
        """The mentions in one chain with this one, less those that edits have since removed."""
        members = self.prediction.chain_with(key) if self.prediction and key else []
        return [member for member in members or ([key] if key else []) if self.is_chained(member)]

    @property
    def layer(self) -> Layer:
        return self.corpus.layer

    def is_chained(self, key: str | None) -> bool:
        """Whether it is a mention of the kind that the current layer's chains are made of."""
        return self.corpus.is_in_layer(key or "")

    def refuse_overwriting(self, path: Path, *, writes_model: bool = False) -> None:
        refuse_overwriting(
            path, self.project.source.origins if self.project else (), writes_model=writes_model
        )

    def describe(self, key: str) -> str:
        """A mention or a document, in words."""
        if key in self.corpus.document:
            return key
        mention = self.corpus.mention(key)
        return self.corpus.describe(mention) if mention else "something that has been deleted"

    @property
    def selection(self) -> Selection:
        return self.selector.now

    @property
    def document(self) -> Document | None:
        return self.corpus.document.get(self.selection.doc or "")

    @property
    def mention(self) -> Mention | None:
        return self.corpus.mention(self.selection.mention or "")

    @property
    def words(self) -> Span | None:
        """Those selected in the text that the user is working in."""
        return self.text_view.words if self.text_view else None

    @property
    def caret(self) -> Span | None:
        return self.text_view.caret if self.text_view else None

    def read_with(self, options: TextOptions) -> None:
        self.reading = options
        options.store()
        self.reading_changed.emit()

    def toggle_slot(self, slot: Slot) -> None:
        self.read_with(replace(self.reading, hidden_slots=self.reading.hidden_slots ^ {slot}))

    # Changing the work

    def rerun(self) -> None:
        self._answer = ""
        self.reruns.after(Cause.REQUEST)

    def show(self, project: Project | None) -> None:
        self.jobs.cancel_all()
        self.project = project
        self.runner.turn_to(project)
        self._clear_caches()
        first = (project.documents or project.work.corpus.documents)[0].name if project else None
        self.selector.restart(Selection(first))
        for signal in (self.project_changed, self.work_changed, self.selection_changed, self.run_changed):
            signal.emit()
        self.rerun()

    def do(self, propose: Callable[[Project], Edit], cause: Cause = Cause.EDIT) -> bool:
        """Makes an edit. Bad input raises `InputError`, which the window shows. A contradiction asks."""
        if self.project is None:
            return False
        try:
            entry = propose(self.project)
        except Contradiction as contradiction:
            self.contradicted.emit(contradiction)
            return False
        self.project.do(entry)
        self._edited(f"Done: {entry.words}", cause)  # alone, they would read as an instruction
        self.edited.emit()
        return True

    def unlinking(self, first: str, second: str, project: Project) -> Edit:
        """For `do`. The two may be apart already."""
        return decisions.separate(
            project.history,
            [first],
            [second],
            are_together=lambda: second in self.annotation.chain_with(first),
        )

    def undo(self, cause: Cause = Cause.EDIT) -> None:
        if self.project:
            self._revisit("Undone", self.project.undo, cause)

    def redo(self) -> None:
        if self.project:
            self._revisit("Redone", self.project.redo)

    def go_to(self, position: int) -> None:
        if self.project:
            kept_up = self._kept_up_constraints()
            self.project.go_to(position)
            words = f"Now after edit {position}" if position else "All edits are undone"
            self._edited(words, self._cause_since(kept_up))

    def configure(self, settings: Settings) -> None:
        if self.project:
            layer = self.layer
            self.project.configure(settings)
            if self.layer is not layer:  # the run and the selected pair are of the other layer's mentions
                self.runner.forget_runs()
                self.selector.restart(Selection(self.selection.doc))
                self.selection_changed.emit()
            self.reconsider()

    def choose_topics(self, text: str) -> None:
        topics = None if text.strip().lower() in ("", "all") else text.strip()
        if (project := self.project) and topics != project.settings.topics:
            self.configure(replace(project.settings, topics=topics))
            if self.selection.doc not in project.chosen().document:
                self.selector.jump([document.name for document in project.documents[:1]])

    def use_layer(self, layer: Layer) -> None:
        if self.project and layer is not self.layer:
            self.configure(replace(self.project.settings, layer=layer))

    def use_model(self, model: Model) -> None:
        if self.project:
            self.project.use_model(model)
            self.reconsider()

    def hide_gold(self, hidden: bool) -> None:
        self.hides_gold = hidden
        self.gold_changed.emit()

    def reconsider(self) -> None:
        """For any change to the project that is not an edit."""
        self.settings_changed.emit()
        self._work_changed()
        self.rerun()

    def _revisit(self, verb: str, step: Callable[[], Edit], cause: Cause = Cause.EDIT) -> None:
        kept_up = self._kept_up_constraints()
        entry = step()
        self._edited(f"{verb}: {entry.words}", self._cause_since(kept_up, cause))
        self.selector.jump(entry.about)

    def _kept_up_constraints(self) -> Constraints | None:
        """The decisions, if the result shows them or is about to."""
        is_kept_up = not self.out_of_date or self.runner.is_busy or self.reruns.is_waiting
        return self.constraints if is_kept_up else None

    def _cause_since(self, kept_up: Constraints | None, otherwise: Cause = Cause.EDIT) -> Cause:
        """A decision that the result showed is taken out of it too, or Undo would seem to do nothing."""
        return Cause.ANSWER if kept_up is not None and kept_up != self.constraints else otherwise

    def _edited(self, words: str, cause: Cause = Cause.EDIT) -> None:
        self._work_changed()
        self._answer = words if cause is Cause.ANSWER else ""
        self.told.emit(words)
        self.reruns.after(cause)

    def _drop_text_view(self) -> None:
        self.text_view = None

    def _work_changed(self) -> None:
        self._clear_caches()
        self.selector.hover(None)  # what lies under the pointer may have changed
        if self.document is None and self.corpus.documents:
            self.selector.go(Selection(self.corpus.documents[0].name))
        self.work_changed.emit()

    def _run_changed(self) -> None:
        self._clear_caches()
        self.run_changed.emit()

    def _tell_changes(self) -> None:
        # Most confirmations change no chain, and "Nothing changed" would read as a failure.
        if (changes := self.runner.changes) and (changes.differences or not self._answer):
            words = changes.describe(scores=not self.hides_gold)
            self.told.emit(f"{self._answer}. {words}" if self._answer else words)

    def _clear_caches(self) -> None:
        for name in ("out_of_date", "staleness", "given_names", "story_names"):
            vars(self).pop(name, None)
        self.annotation.forget()
