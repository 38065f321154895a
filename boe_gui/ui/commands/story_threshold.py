"""The slider that cuts stories finer or coarser, and counts them as it moves."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from boe_gui.corpus import InputError
from boe_gui.corpus.wording import counted
from boe_gui.model.story_cuts import count_stories
from boe_gui.ui.widgets import dialogs
from boe_gui.ui.widgets.controls import column, label, row

from .menus import Menus

_LANE = "story count"


def ask_story_threshold(menus: Menus) -> None:
    project, run = menus.project, menus.results.run
    if (own := project.model.story_threshold) is None:
        raise InputError(
            f"The model “{project.model.name}” has no story threshold. Today's plus models have."
        )
    if run is None or run.resolution.model.story_threshold is None:
        raise InputError("Run the model first (F5), so that its stories can be counted.")
    slider, count = QSlider(Qt.Orientation.Horizontal), label()
    slider.setAccessibleName("Story threshold")
    slider.setRange(1, 99)
    slider.setValue(round(100 * run.resolution.model.story_threshold))
    now = len(run.prediction.cluster_members)

    def recount() -> None:
        threshold = slider.value() / 100

        def show(stories: int | None) -> None:
            count.setText(
                f"{threshold:.2f} gives {counted(stories or 0, 'story')}. The last run has {now:,}."
            )

        menus.jobs.start(_LANE, partial(count_stories, run.resolution, threshold), show, quiet=True)

    def apply() -> None:
        chosen = slider.value() / 100
        menus.editor.configure(replace(project.settings, story_threshold=None if chosen == own else chosen))

    advice = (
        f"Stories that you confirmed or changed stay as they are. The model's own threshold is {own:.2f}."
    )
    ends = row(label("Coarser"), slider, label("Finer"))
    dialog = dialogs.form(
        menus.window, "Story threshold", column(label(advice, wrap=True), ends, count), "Apply", apply
    )
    dialog.finished.connect(lambda: menus.jobs.cancel(_LANE))
    slider.valueChanged.connect(recount)
    slider.setFocus()
    recount()
