"""What the window is showing. Panes read it and listen to it, and never talk to each other."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

from PySide6.QtCore import QObject, Signal

from boe_gui.analysis.chains.naming import chain_name
from boe_gui.corpus import Corpus, Document, Gold, Mention
from boe_gui.model.interface import Model
from boe_gui.model.resolution import Prediction
from boe_gui.project.edits.decisions import Contradiction
from boe_gui.project.edits.edit import Edit
from boe_gui.project.edits.marks import Marks
from boe_gui.project.project import Project
from boe_gui.project.runs.running import Run
from boe_gui.project.settings import Settings
from boe_gui.ui.workers.jobs import Jobs
from boe_gui.ui.workers.redraw_queue import RedrawQueue
from boe_gui.ui.workers.runner import Runner

from .selection import Selection, Selector

_NO_CORPUS = Corpus("", (), {})


class Controller(QObject):
    project_changed = Signal()  # another project; work, selection and result changes follow it
    work_changed = Signal()  # an edit, an undo, a setting, detected mentions
    run_changed = Signal()
    gold_changed = Signal()  # hidden or shown
    theme_changed = Signal()
    told = Signal(str)  # for the status bar
    contradicted = Signal(object)
    pane_wanted = Signal(str)
    words_wanted = Signal(object)  # a `Span` of the selected document, to select in the text
    edit_menu_wanted = Signal(object)  # at this point on the screen

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.redraws = RedrawQueue(self)
        self.project: Project | None = None
        self.selector = Selector(self, lambda: self.corpus)
        self.selection_changed = self.selector.changed
        self.runner = Runner(self, self.jobs)
        self.runner.project_altered.connect(self._work_changed)
        self.runner.shown.connect(self._run_changed)
        self.runner.finished.connect(self._tell_changes)
        self.runner.cancelled.connect(lambda: self.told.emit("Cancelled"))
        self.hides_gold = False
        self.reruns_after_edits = False

    # What is shown

    @property
    def corpus(self) -> Corpus:
        """All documents, as corrected. A run's own documents are in its request."""
        return self.project.work.corpus if self.project else _NO_CORPUS

    @property
    def marks(self) -> Marks:
        return self.project.work.marks if self.project else Marks()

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

    @cached_property
    def given_names(self) -> Mapping[int, str]:
        return self.marks.names_in(self.prediction) if self.prediction else {}

    def chain_name(self, chain: int) -> str:
        members = self.prediction.chain_members[chain] if self.prediction else []
        return self.given_names.get(chain) or chain_name(self.corpus, members)

    def cluster_name(self, cluster: int) -> str:
        return self.runner.cluster_names.get(cluster) or (
            self.prediction.cluster_members[cluster][0] if self.prediction else ""
        )

    def chain_with(self, key: str | None) -> list[str]:
        """The actions in one chain with this one, less those that edits have since removed."""
        members = self.prediction.chain_with(key) if self.prediction and key else []
        return [member for member in members or ([key] if key else []) if self.is_action(member)]

    def decided_chain_with(self, key: str | None) -> list[str]:
        """As `chain_with`, but after the decisions made since the run. Commands act on this."""
        chain_of = self._decided_chains
        if chain_of is None or key is None or key not in chain_of:
            return self.chain_with(key)
        return [
            member for member, chain in chain_of.items() if chain == chain_of[key] and self.is_action(member)
        ]

    @cached_property
    def _decided_chains(self) -> Mapping[str, int] | None:
        if (
            self.run is None
            or self.project is None
            or self.run.request.constraints == self.project.work.constraints
        ):
            return None
        return self.run.resolution.regrouped(self.project.work.constraints)

    def is_action(self, key: str | None) -> bool:
        return self.corpus.is_action(key or "")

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

    # Changing the work

    def show(self, project: Project | None) -> None:
        self.jobs.cancel_all()
        self.project = project
        self.runner.turn_to(project)
        self._clear_caches()
        first = (project.documents or project.work.corpus.documents)[0].name if project else None
        self.selector.restart(Selection(first))
        for signal in (self.project_changed, self.work_changed, self.selection_changed, self.run_changed):
            signal.emit()
        self.runner.start()

    def do(self, propose: Callable[[Project], Edit]) -> bool:
        """Makes an edit. Bad input raises `InputError`, which the window shows. A contradiction asks."""
        if self.project is None:
            return False
        try:
            entry = propose(self.project)
        except Contradiction as contradiction:
            self.contradicted.emit(contradiction)
            return False
        self.project.do(entry)
        self._edited(entry.words)
        return True

    def undo(self) -> None:
        if self.project:
            self._revisit("Undone", self.project.undo())

    def redo(self) -> None:
        if self.project:
            self._revisit("Redone", self.project.redo())

    def go_to(self, position: int) -> None:
        if self.project:
            self.project.go_to(position)
            self._edited(f"Now after edit {position}" if position else "All edits are undone")

    def configure(self, settings: Settings) -> None:
        if self.project:
            self.project.configure(settings)
            self.reconsider()

    def choose_topics(self, text: str) -> None:
        topics = None if text.strip().lower() in ("", "all") else text.strip()
        if (project := self.project) and topics != project.settings.topics:
            self.configure(replace(project.settings, topics=topics))
            if self.selection.doc not in project.chosen().document:
                self.selector.jump([document.name for document in project.documents[:1]])

    def use_model(self, model: Model) -> None:
        if self.project:
            self.project.use_model(model)
            self.reconsider()

    def hide_gold(self, hidden: bool) -> None:
        self.hides_gold = hidden
        self.gold_changed.emit()

    def reconsider(self) -> None:
        """For any change to the project that is not an edit."""
        self._work_changed()
        self.runner.start()

    def _revisit(self, verb: str, entry: Edit) -> None:
        self._edited(f"{verb}: {entry.words}")
        self.selector.jump(entry.about)

    def _edited(self, words: str) -> None:
        self._work_changed()
        self.told.emit(words)
        if self.reruns_after_edits and (self.out_of_date or self.runner.is_busy):
            self.runner.start()

    def _work_changed(self) -> None:
        self._clear_caches()
        if self.document is None and self.corpus.documents:
            self.selector.go(Selection(self.corpus.documents[0].name))
        self.work_changed.emit()

    def _run_changed(self) -> None:
        self._clear_caches()
        self.run_changed.emit()

    def _tell_changes(self) -> None:
        if changes := self.runner.changes:
            self.told.emit(changes.describe(scores=not self.hides_gold))

    def _clear_caches(self) -> None:
        for name in ("out_of_date", "given_names", "_decided_chains"):
            vars(self).pop(name, None)
