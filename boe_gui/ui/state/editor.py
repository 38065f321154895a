"""Every change to the open project, and what follows from it for the selection and the run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from boe_gui.corpus import Layer
from boe_gui.model.interface import Model
from boe_gui.project.additions import Addition
from boe_gui.project.edits.closing import refuse_to_shut_out
from boe_gui.project.edits.current import Current
from boe_gui.project.edits.edit import Contradiction, Edit
from boe_gui.project.project import Project
from boe_gui.project.runs.system_output import SystemOutput
from boe_gui.project.settings import Settings
from boe_gui.ui.workers.jobs import Jobs

from .display import Display
from .opened import OpenProject
from .requests import Requests
from .reruns import RerunCause
from .results import Results
from .selection import Selection, Selector

_Done = TypeVar("_Done")


class Editor(QObject):
    edited = Signal()  # a new edit; `work_changed` has gone before
    contradicted = Signal(object)

    def __init__(
        self,
        opened: OpenProject,
        selector: Selector,
        results: Results,
        display: Display,
        requests: Requests,
        jobs: Jobs,
    ) -> None:
        super().__init__(opened)
        self._opened, self._selector, self._results = opened, selector, results
        self._display, self._requests, self._jobs = display, requests, jobs
        self._answer = ""  # the words of the last edit, if a run follows it unasked
        results.runner.project_altered.connect(self._work_changed)
        results.runner.finished.connect(self._tell_changes)

    def rerun(self) -> None:
        self._answer = ""
        self._results.reruns.after(RerunCause.REQUEST)

    def show(self, project: Project | None) -> None:
        self._requests.typing_ended.emit()
        self._jobs.cancel_all()
        self._opened.project = project
        self._results.runner.turn_to(project)
        self._results.forget()
        first = (project.documents or project.work.corpus.documents)[0].name if project else None
        self._selector.restart(Selection(first))
        self._opened.project_changed.emit()
        self._opened.work_changed.emit()
        self._selector.changed.emit()
        self._results.run_changed.emit()
        self.rerun()

    def do(
        self,
        propose: Callable[[Current], Edit],
        cause: RerunCause = RerunCause.EDIT,
        addition: Addition | None = None,
        *,
        shown: Current | None = None,
    ) -> bool:
        """Makes an edit. Bad input raises `InputError`, which the window shows. A contradiction asks.

        `shown` has the chains that the user sees, where those are not the run's.
        """
        if self._opened.project is None or (current := shown or self._results.current) is None:
            return False
        try:
            entry = propose(current)
        except Contradiction as contradiction:
            self.contradicted.emit(contradiction)
            return False
        runner = self._results.runner
        if not runner.output and (current.prediction or runner.awaits_mentions):
            refuse_to_shut_out(self._opened.project.chosen().document.keys(), current, entry)
        self._opened.project.do(entry, addition)
        self._edited(f"Done: {entry.words}", cause)  # alone, they would read as an instruction
        self.edited.emit()
        return True

    def undo(self, cause: RerunCause = RerunCause.EDIT) -> None:
        if project := self._opened.project:
            self._selector.jump(self._revisit(project, project.undo, "Undone: {.words}", cause).about)

    def redo(self) -> None:
        if project := self._opened.project:
            self._selector.jump(self._revisit(project, project.redo, "Redone: {.words}").about)

    def go_to(self, position: int) -> None:
        if project := self._opened.project:
            words = f"Now after edit {position}" if position else "All edits are undone"
            self._revisit(project, partial(project.go_to, position), words)

    def configure(self, settings: Settings) -> None:
        if project := self._opened.project:
            layer = self._opened.layer
            project.configure(settings)
            if self._opened.layer is not layer:  # the run and the selected pair are of the other layer
                self._results.runner.forget_runs()
                self._selector.restart(Selection(self._selector.now.doc))
                self._selector.changed.emit()
            self.reconsider()

    def choose_topics(self, text: str) -> None:
        topics = None if text.strip().lower() in ("", "all") else text.strip()
        if (project := self._opened.project) and topics != project.settings.topics:
            self.configure(replace(project.settings, topics=topics))
            if self._selector.now.doc not in project.chosen().document:
                self._selector.jump([document.name for document in project.documents[:1]])

    def use_layer(self, layer: Layer) -> None:
        if self._opened.project and layer is not self._opened.layer:
            self.configure(replace(self._opened.project.settings, layer=layer))

    def use_model(self, model: Model) -> None:
        if project := self._opened.project:
            project.use_model(model)
            self._results.runner.output = None
            self.reconsider()

    def use_output(self, output: SystemOutput) -> None:
        """Shows another system's chains in place of the model's, until a model or another run is chosen."""
        self._results.runner.use_output(output)
        self.reconsider()

    def reconsider(self) -> None:
        """For any change to the project that is not an edit."""
        self._opened.settings_changed.emit()
        self._work_changed()
        self.rerun()

    def _revisit(
        self, project: Project, step: Callable[[], _Done], words: str, cause: RerunCause = RerunCause.EDIT
    ) -> _Done:
        """A decision that the run showed is taken out of it too, or Undo would seem to do nothing."""
        results, constraints, source = self._results, self._opened.constraints, project.source
        is_kept_up = not results.out_of_date or results.runner.is_busy or results.reruns.is_waiting
        done = step()
        if project.source is not source:  # documents came or went, and perhaps their topics
            self._opened.settings_changed.emit()
            cause = RerunCause.REQUEST
        elif is_kept_up and constraints != self._opened.constraints:
            cause = RerunCause.ANSWER
        self._edited(words.format(done), cause)
        return done

    def _edited(self, words: str, cause: RerunCause = RerunCause.EDIT) -> None:
        self._work_changed()
        self._answer = words if cause is RerunCause.ANSWER else ""
        self._requests.told.emit(words)
        self._results.reruns.after(cause)

    def _work_changed(self) -> None:
        self._results.forget()
        self._selector.hover(None)  # what lies under the pointer may have changed
        if self._selector.document is None and self._opened.corpus.documents:
            self._selector.go(Selection(self._opened.corpus.documents[0].name))
        self._opened.work_changed.emit()

    def _tell_changes(self) -> None:
        # Most confirmations change no chain, and "Nothing changed" would read as a failure.
        if (changes := self._results.runner.changes) and (changes.differences or not self._answer):
            words = changes.describe(scores=not self._display.hides_gold)
            self._requests.told.emit(f"{self._answer}. {words}" if self._answer else words)
