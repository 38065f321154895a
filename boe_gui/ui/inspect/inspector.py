"""Why a pair came out as it did: the verdict, the two templates, and the model's working."""

import time
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSplitter

from boe_gui.corpus import InputError, Progress
from boe_gui.corpus.wording import counted
from boe_gui.model.explain.counterfactual import Flip, smallest_flip
from boe_gui.model.explain.explanation import Explanation, Verdict
from boe_gui.model.explain.plain_text import as_text, gold_words, hop_words
from boe_gui.model.explain.verdicts import deciding_edit, explain
from boe_gui.project.edits import corrections, decisions
from boe_gui.project.runs.running import Run
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import column
from boe_gui.ui.widgets.page import Page, muted, style
from boe_gui.ui.widgets.pane import NO_RUN, Pane
from boe_gui.ui.workers.async_value import AsyncValue

from .inspector_pair import PairPage
from .inspector_working import write_working

_MATES_SHOWN = 40
_LINKS_SEARCHED_AT_ONCE = 200_000
_PAUSE_SECONDS = 0.1
_HOW = "Click an action and Ctrl+click another, or click an edge, to see why they are linked or not."


def _flip_after_a_pause(run: Run, explanation: Explanation, progress: Progress) -> Flip | None:
    """The verdict is painted first, and a pair that the user only passes over costs nothing."""
    time.sleep(_PAUSE_SECONDS)
    progress("Looking for the smallest change", 0, 0)
    return smallest_flip(run.resolution, explanation, progress)


class InspectorPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.verdict = Page("Verdict")
        self.pair = PairPage()
        self.working = Page("The model's working")
        self.working.on_leave = self.pair.unmark
        splitter = QSplitter(childrenCollapsible=False)
        for page, share in ((self.verdict, 27), (self.pair, 41), (self.working, 32)):
            splitter.addWidget(page)
            splitter.setStretchFactor(splitter.count() - 1, share)
        splitter.setSizes([2700, 4100, 3200])
        self.build(column(splitter))
        self.focus_target = self.verdict
        self.explanation: Explanation | None = None
        self.flip: Flip | None = None
        self._flip_is_known = False
        self._slow = AsyncValue[Explanation](self, "explanation")
        self._explained: tuple[Run, tuple[str, str]] | None = None
        self.watch(
            controller.selection_changed,
            controller.run_changed,
            controller.gold_changed,
            controller.work_changed,
        )

    def refresh(self) -> str | None:
        run, pair = self.controller.run, self.controller.selection.pair
        for page in (self.pair, self.working):
            page.setVisible(pair is not None)
        if run is None or pair is None:
            self._forget()
            return NO_RUN if run is None else self._list_mates(run)
        is_new = self._explained != (run, pair)
        if is_new:
            self._forget()
            try:
                self.explanation = self._explain(run, pair)
            except InputError as error:
                return str(error)
            if self.explanation is None:
                return self._slow.problem or "Working it out…"
            self._explained = (run, pair)
        if explanation := self.explanation:
            self._write_verdict(run, explanation, keep_place=not is_new)
            self.pair.show_pair(run.resolution, explanation, keep_place=not is_new)
            with self.working.rewriting(keep_place=not is_new):
                write_working(self.working, explanation, self.pair.mark_evidence)
            if not self._flip_is_known and not self.controller.jobs.running("flip"):
                work = partial(_flip_after_a_pause, run, explanation)
                self.controller.jobs.start("flip", work, self._flip_found, quiet=True)
        return None

    def _explain(self, run: Run, pair: tuple[str, str]) -> Explanation | None:
        if len(run.resolution.edges.left) < _LINKS_SEARCHED_AT_ONCE:
            return explain(run.resolution, *pair)
        return self._slow.get((run, pair), lambda _: explain(run.resolution, *pair))

    def _forget(self) -> None:
        self.controller.jobs.cancel("flip")
        self.explanation = self.flip = self._explained = None
        self._flip_is_known = False

    def _flip_found(self, flip: Flip | None) -> None:
        self.flip, self._flip_is_known = flip, True
        if self._explained and self.explanation:
            self._write_verdict(self._explained[0], self.explanation, keep_place=True)

    def _list_mates(self, run: Run) -> str | None:
        controller, page = self.controller, self.verdict
        key = controller.selection.key or ""
        is_document = key in run.clusters
        if not is_document and key not in run.prediction.chain_of:
            return _HOW
        group = run.prediction.cluster_with(key) if is_document else controller.chain_with(key)
        mates = [other for other in group if other != key]
        with page.rewriting():
            page.write(controller.describe(key), style(bold=True))
            kind, unit = ("cluster", "other document") if is_document else ("chain", "other mention")
            if mates:
                page.write(f" shares a {kind} with {counted(len(mates), unit)}. Choose one to see why.")
            else:
                page.write(f" is alone in its {kind}.")
            self._offer(key, mates)
            gold = controller.gold
            if gold and not is_document and (label := gold.chain_of.get(run.prediction.span_of[key])):
                chain = run.prediction.chain_of[key]
                missed = [
                    other
                    for other, span in run.prediction.span_of.items()
                    if gold.chain_of.get(span) == label and run.prediction.chain_of[other] != chain
                ]
                if missed:
                    page.line("Gold has these in its chain too:", style(colour=theme.bad()))
                    self._offer(key, missed)
            page.line(_HOW, muted(), space=8)
        return None

    def _offer(self, key: str, others: list[str]) -> None:
        page = self.verdict
        page.paragraph()
        for other in others[:_MATES_SHOWN]:
            words = self.controller.describe(other).replace(" ", "\u00a0")
            page.link(words, partial(self.controller.selector.select_pair, key, other))
            page.write("     ")
        if len(others) > _MATES_SHOWN:
            page.write(f"and {len(others) - _MATES_SHOWN:,} more", muted())

    def _write_verdict(self, run: Run, explanation: Explanation, *, keep_place: bool) -> None:
        controller, is_overruled = self.controller, self._is_overruled(explanation)
        with self.verdict.rewriting(keep_place=keep_place) as page:
            heading = style(bold=True, colour=theme.good() if explanation.same_chain else None)
            heading.setFontPointSize(self.font().pointSizeF() + 2)
            page.write(explanation.verdict.words, heading)
            if explanation.verdict is Verdict.MANUAL:
                page.write(": together" if explanation.same_chain else ": apart", heading)
            if is_overruled:
                done = "unlinked" if explanation.same_chain else "linked"
                page.line(f"You have now {done} them.", style(bold=True, behind=theme.spotlight()))
                page.write(" ")
                page.link("Rerun\u00a0(F5)", controller.runner.start)
            elif controller.out_of_date:
                page.write("  before your latest edits", muted())
            page.line(explanation.sentence)
            page.line(self._edit_words(explanation))
            gold = gold_words(controller.gold, run.resolution, explanation)
            page.line(gold, style(colour=theme.bad() if "disagrees" in gold else theme.muted()))
            for hop in explanation.route:
                page.paragraph(space=3, indent=8)
                page.link(
                    hop_words(run.resolution, hop),
                    partial(controller.selector.select_pair, hop.first, hop.second),
                )
            self._write_flip(explanation)
            page.paragraph(space=8)
            for words, action in self._choices(explanation, is_overruled).items():
                page.link(words.replace(" ", "\u00a0"), action)
                page.write("    ")

    def _is_overruled(self, explanation: Explanation) -> bool:
        """By a decision on this pair that the run has not seen."""
        project, keys = self.controller.project, (explanation.first.key, explanation.second.key)
        return bool(project and deciding_edit(project.work.constraints, *keys, not explanation.same_chain))

    def _edit_words(self, explanation: Explanation) -> str:
        project, number = self.controller.project, explanation.edit
        if project is None or number is None:
            return ""
        # After an undo, that number may belong to another edit or to none.
        stands = (
            self.controller.run is not None
            and self.controller.run.request.constraints == project.work.constraints
        )
        return f"Decided by {project.history.words(number)}." if stands else "Decided by one of your edits."

    def _write_flip(self, explanation: Explanation) -> None:
        page, flip = self.verdict, self.flip
        if explanation.edit is not None or explanation.verdict is Verdict.INDIRECT:
            return
        page.paragraph()
        page.write("What would change it: ", style(bold=True))
        if flip is None:
            page.write("no small change to the slots." if self._flip_is_known else "working it out…", muted())
            return
        page.write(f"{flip.sentence} ")
        if flip.documents and not self.controller.out_of_date:
            page.link("Make\u00a0this\u00a0change", partial(self._adopt, flip, explanation))

    def _choices(self, explanation: Explanation, is_overruled: bool) -> dict[str, partial[None]]:
        choices = {}
        if not (explanation.of_documents or is_overruled):
            words = "Unlink and rerun" if explanation.same_chain else "Link and rerun"
            choices[words] = partial(self._reverse, explanation)
        if explanation.step == 1 and not explanation.of_documents:
            choices["The two documents"] = partial(
                self.controller.selector.select_pair, explanation.first.doc, explanation.second.doc
            )
        elif explanation.of_documents and not explanation.same_chain:
            choices["Move B to A's cluster"] = partial(self._move, explanation)
        if explanation.judgement.path:
            choices["See the tree"] = partial(self.controller.pane_wanted.emit, "trees")
        return choices | {"Copy as text": partial(self.copy)}

    def _reverse(self, explanation: Explanation) -> None:
        decide = decisions.separate if explanation.same_chain else decisions.join
        if self.controller.do(
            lambda project: decide(project.history, [explanation.first.key], [explanation.second.key])
        ):
            self.controller.runner.start()

    def _move(self, explanation: Explanation) -> None:
        cluster = (
            self.controller.prediction.cluster_with(explanation.first.doc)
            if self.controller.prediction
            else []
        )
        self.controller.do(lambda _: decisions.move_document(explanation.second.doc, cluster))
        self.controller.runner.start()

    def _adopt(self, flip: Flip, explanation: Explanation) -> None:
        about = (explanation.first.key, explanation.second.key)
        self.controller.do(lambda project: corrections.adopt(project.work, flip.documents, flip.steps, about))
        self.controller.runner.start()

    def copy(self) -> None:
        if not (self._explained and self.explanation):
            raise InputError(_HOW)
        resolution = self._explained[0].resolution
        remarks = [
            self._edit_words(self.explanation),
            gold_words(self.controller.gold, resolution, self.explanation),
            f"What would change it: {self.flip.sentence}" if self.flip else "",
        ]
        QGuiApplication.clipboard().setText(as_text(resolution, self.explanation, remarks))
        self.controller.told.emit("Copied the explanation")
