"""What the window is showing. Panes read it and listen to it, and never talk to each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from PySide6.QtCore import QObject, Signal

from boe_gui.analysis.naming import chain_name, cluster_names
from boe_gui.corpus import Corpus, Document, Gold, InputError, Mention, Progress, Slot, Span, doc_of
from boe_gui.model.interface import Model
from boe_gui.model.result import Outcome
from boe_gui.project import runs, tagging
from boe_gui.project.changes import Changes, changes
from boe_gui.project.contents import Tagged
from boe_gui.project.decisions import Contradiction
from boe_gui.project.draft import Marks
from boe_gui.project.edits import Entry
from boe_gui.project.project import Project, Record
from boe_gui.project.runs import Request, Run
from boe_gui.project.settings import Settings

from .jobs import Jobs
from .selection import Scope, Selection, Trail

RUN = "run"
_RUNS_KEPT = 12
_NO_CORPUS = Corpus("", (), {})


@dataclass(frozen=True)
class _Finished:
    run: Run
    cluster_names: Mapping[int, str]
    changes: Changes | None
    record: Record


class Controller(QObject):
    project_changed = Signal()  # another project; the two signals below follow it
    work_changed = Signal()  # an edit, an undo, a setting, detected mentions
    result_changed = Signal()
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
        self.trail = Trail(self)
        self.selection_changed = self.trail.changed
        self.hides_gold = False
        self.reruns_after_edits = False
        self._forget(None)

    def _forget(self, project: Project | None) -> None:
        self.project = project
        self.run: Run | None = None
        self.runs: list[Run] = []  # of this corpus, the oldest first
        self.changes: Changes | None = None
        self.cluster_names: Mapping[int, str] = {}
        self.words: Span | None = None  # those selected in the text
        self.caret: Span | None = None  # the word that the caret is at
        self.pinned: str | None = None  # what every later selection is paired with
        self._last_action: str | None = None
        self._clear_caches()

    # What is shown

    @property
    def corpus(self) -> Corpus:
        """All documents, as corrected. A run's own documents are in its request."""
        return self.project.work.corpus if self.project else _NO_CORPUS

    @property
    def marks(self) -> Marks:
        return self.project.work.marks if self.project else Marks()

    @property
    def outcome(self) -> Outcome | None:
        """The run's or, until there is one, the one that the project stored."""
        return self.run.outcome if self.run else self.project.outcome if self.project else None

    @property
    def gold(self) -> Gold | None:
        """None while gold is hidden."""
        return None if self.hides_gold else self.corpus.gold

    @cached_property
    def out_of_date(self) -> bool:
        return self.project is not None and (self.run is None or self.run.request != self.project.request())

    @cached_property
    def given_names(self) -> Mapping[int, str]:
        return runs.chain_names(self.marks, self.outcome) if self.outcome else {}

    def chain_name(self, chain: int) -> str:
        members = self.outcome.chain_members[chain] if self.outcome else []
        return self.given_names.get(chain) or chain_name(self.corpus, members)

    def cluster_name(self, cluster: int) -> str:
        return self.cluster_names.get(cluster) or (
            self.outcome.cluster_members[cluster][0] if self.outcome else ""
        )

    def chain_with(self, key: str | None) -> list[str]:
        """The actions in one chain with this one, less those that edits have since removed."""
        members = self.outcome.chain_with(key) if self.outcome and key else []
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
        return self.run.result.regrouped(self.project.work.constraints)

    def is_action(self, key: str | None) -> bool:
        mention = self.corpus.mention(key) if key else None
        return mention is not None and mention.slot is Slot.ACTION

    def describe(self, key: str) -> str:
        """A mention or a document, in words."""
        if key in self.corpus.document:
            return key
        mention = self.corpus.mention(key)
        return self.corpus.describe(mention) if mention else "something that has been deleted"

    # The selection

    @property
    def selection(self) -> Selection:
        return self.trail.now

    @property
    def document(self) -> Document | None:
        return self.corpus.document.get(self.selection.doc or "")

    @property
    def mention(self) -> Mention | None:
        return self.corpus.mention(self.selection.mention or "")

    def select(self, key: str, scope: Scope = Scope.ITSELF) -> None:
        """Takes a mention id or a document name, like the two methods below."""
        self._go(self.pinned if scope is Scope.ITSELF else None, key, scope)
        if self.is_action(key):
            self._last_action = key

    def select_second(self, key: str) -> None:
        """Pairs it with what was selected before, as Ctrl+click does."""
        now, documents = self.selection, self.corpus.document
        last_document = now.first if now.first in documents else now.doc
        self._go(self.pinned or (last_document if key in documents else self._last_action), key)

    def select_pair(self, first: str, second: str) -> None:
        self._go(first, second)
        if self.is_action(first):
            self._last_action = first

    def jump(self, keys: Sequence[str]) -> None:
        """To a pair, or to one mention or document."""
        if len(keys) > 1:
            self.select_pair(keys[0], keys[1])
        elif keys:
            self.select(keys[0])

    def _go(self, first: str | None, key: str, scope: Scope = Scope.ITSELF) -> None:
        documents = self.corpus.document
        is_document = key in documents
        if first == key or (first in documents) != is_document:
            first = None
        doc = key if is_document else doc_of(key)
        if doc in documents:
            self.trail.go(Selection(doc, None if is_document else key, first, scope))

    # Changing the work

    def show(self, project: Project | None) -> None:
        self.jobs.cancel_all()
        self._forget(project)
        first = (project.documents or project.work.corpus.documents)[0].name if project else None
        self.trail.restart(Selection(first))
        for signal in (self.project_changed, self.work_changed, self.result_changed):
            signal.emit()
        self.rerun()

    def do(self, propose: Callable[[Project], Entry]) -> bool:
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
                self.jump([document.name for document in project.documents[:1]])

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
        self.rerun()

    def _revisit(self, verb: str, entry: Entry) -> None:
        self._edited(f"{verb}: {entry.words}")
        self.jump(entry.about)

    def _edited(self, words: str) -> None:
        self._work_changed()
        self.told.emit(words)
        if self.reruns_after_edits and (self.out_of_date or self.jobs.running(RUN)):
            self.rerun()

    def _work_changed(self) -> None:
        self._clear_caches()
        if self.document is None and self.corpus.documents:
            self.trail.go(Selection(self.corpus.documents[0].name))
        self.work_changed.emit()

    def _clear_caches(self) -> None:
        for name in ("out_of_date", "given_names", "_decided_chains"):
            vars(self).pop(name, None)

    # Running

    def rerun(self) -> None:
        if (project := self.project) is None:
            return
        if waiting := project.untagged():
            self._detect(project, waiting)
            return
        self._show_tags(project)
        request, earlier, before = project.request(), self.run, self.outcome
        self.jobs.start(RUN, lambda progress: _run(project, request, earlier, before, progress), self._finish)

    def cancel(self) -> None:
        self.jobs.cancel()
        if self.project:
            self._show_tags(self.project)
        self.told.emit("Cancelled")

    def show_run(self, run: Run) -> None:
        """Goes back to an earlier run, with its model and settings. Edits stay as they are."""
        if self.project and run is not self.run:
            self.jobs.cancel(RUN)
            self.project.use_model(run.request.model)
            self.project.configure(run.request.settings)
            names = cluster_names(run.request.corpus, run.outcome)
            self._show(_Finished(run, names, None, self.project.record_of(run)))
            self._work_changed()

    def _detect(self, project: Project, waiting: Sequence[Document]) -> None:
        known = dict(project.tagged)

        def keep(piece: tuple[str, Tagged]) -> None:
            try:
                project.keep_tags(*piece)
            except InputError:
                self.jobs.cancel(RUN)  # or, on a full disk, the same documents would be tagged for ever
                raise

        self.jobs.stream(
            RUN, lambda progress: tagging.tag(waiting, known, project.tagger(), progress), keep, self.rerun
        )

    def _show_tags(self, project: Project) -> None:
        if project.show_tags():
            self._work_changed()

    def _finish(self, finished: _Finished) -> None:
        self.runs = [run for run in self.runs if not _supersedes(finished.run, run)][1 - _RUNS_KEPT :]
        self.runs.append(finished.run)
        self._show(finished)
        if finished.changes:
            self.told.emit(finished.changes.describe(scores=not self.hides_gold))

    def _show(self, finished: _Finished) -> None:
        self.run, self.cluster_names, self.changes = finished.run, finished.cluster_names, finished.changes
        self._clear_caches()
        self.result_changed.emit()
        if self.project:
            self.project.store_record(finished.record)


def _run(
    project: Project, request: Request, earlier: Run | None, before: Outcome | None, progress: Progress
) -> _Finished:
    run = runs.run(request, earlier, progress)
    comparable = before is not None and not before.cluster_of.keys().isdisjoint(run.clusters)
    found = changes(before, earlier, run) if before and comparable else None
    return _Finished(run, cluster_names(request.corpus, run.outcome), found, project.record_of(run))


def _supersedes(new: Run, old: Run) -> bool:
    """A rerun replaces its forerunner in the list, but the uncorrected run stays to compare with."""
    a, b = new.request, old.request
    same_settings = a.settings == replace(b.settings, threshold=a.settings.threshold)
    same_kind = (a.settings.threshold is None) == (b.settings.threshold is None)  # a slider makes many runs
    return a.model == b.model and same_settings and same_kind and bool(a.corrections) == bool(b.corrections)
