"""The status bar: what just happened, the work in progress, and the score with its protocol."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from boe_gui.corpus.wording import counted
from boe_gui.ui.state import Models
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import LineLabel, button, label, menu_text, tip

_CANCELLED = "Cancelled"


class Status(QStatusBar):
    def __init__(self, models: Models) -> None:
        super().__init__(sizeGripEnabled=False)
        self._opened, self._selector, self._results = models.opened, models.selector, models.results
        self._display, self._jobs = models.display, models.jobs
        self._last_told = ""
        self.message = LineLabel()
        self.message.setContentsMargins(2 * theme.GAP, 0, 0, 0)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedSize(130, 14)
        self.bar.setAccessibleName("Progress")
        self.cancel = button("Cancel", self._results.runner.cancel, "Stop the work in progress (Esc)")
        self.stale = button("Out of date: rerun (F5)", models.editor.rerun)
        self.pin = button("", lambda: self._selector.pin(None), "What you choose is paired with this")
        self.score = label()
        self.addWidget(self.message, 1)
        for widget in (self.bar, self.cancel, self.pin, self.stale, self.score):
            self.addPermanentWidget(widget)
        self.setFixedHeight(self.cancel.sizeHint().height() + 4)
        models.requests.told.connect(self._tell)
        self._results.runner.cancelled.connect(lambda: self._tell(_CANCELLED))
        self._results.runner.finished.connect(self._forget_cancelling)
        # The last message may hold a score, or be about other documents.
        for signal in (
            self._display.gold_changed,
            self._opened.settings_changed,
            self._opened.project_changed,
        ):
            signal.connect(lambda: self._tell(""))
        for signal in (
            self._jobs.changed,
            self._selector.pin_changed,
            self._opened.work_changed,
            self._results.run_changed,
            self._display.gold_changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _tell(self, words: str) -> None:
        self._last_told = words
        self._refresh()

    def _forget_cancelling(self) -> None:
        if self._last_told == _CANCELLED:
            self._tell("")

    def _refresh(self) -> None:
        report = self._jobs.report
        self.message.say(f"{report[0]}…{_time_left(self._jobs.seconds_left)}" if report else self._last_told)
        if report:
            self.bar.setUpdatesEnabled(False)  # or a new value has the whole window painted at once
            self.bar.setRange(0, 1000 if report[2] else 0)
            self.bar.setValue(1000 * report[1] // max(report[2], 1))
            self.bar.setUpdatesEnabled(True)
        self.bar.setVisible(report is not None)
        self.cancel.setVisible(report is not None)
        self.stale.setVisible(not self._results.runner.is_busy and self._results.out_of_date)
        self.stale.setToolTip(tip(self._results.staleness and f"The result is {self._results.staleness}."))
        self.pin.setVisible(self._selector.pinned is not None)
        if pinned := self._selector.pinned:
            self.pin.setText(menu_text(f"Pinned: {self._opened.describe(pinned)[:48]}  ✕ (P)"))

        scores = self._results.run.scores if self._results.run else None
        if (early := self._results.runner.early) and (project := self._opened.project):
            ready = len(early.clusters.keys() & project.chosen().document.keys())
            self.score.setText(f"So far: {ready:,} of {len(project.documents):,} documents ")
        elif self._results.run is None:
            self.score.setText("")
        elif self._display.hides_gold or scores is None:
            self.score.setText("Gold is hidden " if self._display.hides_gold else "No gold, so no score ")
        else:
            self.score.setText(f"CoNLL F1 {scores.conll:.1f} · {scores.protocol.brief()} ")
        self.score.setToolTip(
            tip(scores.protocol.describe()) if scores and not self._display.hides_gold else ""
        )


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    amount = counted(round(seconds / 60), "minute") if seconds > 55 else f"{5 + 5 * int(seconds / 5)} seconds"
    return f" about {amount} left in this step"
