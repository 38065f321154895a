"""The Model menu: running, what is run, and training."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from boe_gui.language.encoder.loading import FOLDER_VARIABLE
from boe_gui.model.catalog import MODELS, load_model
from boe_gui.project.settings import Detection
from boe_gui.scoring.protocol import Unit
from boe_gui.ui.state.preferences import flag, preferences
from boe_gui.ui.widgets import dialogs

from . import train
from .menus import Menus, always
from .tagger import retrain_tagger

_DETECTION = {
    Detection.NONE: "Use the Source's Own",
    Detection.ENTITIES: "Keep Its Actions, Detect the Other Slots",
    Detection.ALL: "Detect All Five Slots",
}


def install(menus: Menus) -> None:
    menu, controller, window = menus.menu("&Model"), menus.controller, menus.window
    add = partial(menus.add, menu)
    controller.reruns_after_edits = flag("rerun after edits")
    if folder := preferences().value("encoder folder"):
        os.environ.setdefault(FOLDER_VARIABLE, str(folder))

    add("Run", "F5 Ctrl+R", controller.runner.start)
    add("Cancel", "Esc", controller.runner.cancel, enabled=lambda: controller.jobs.report)
    add(
        "Rerun After Each Edit",
        "",
        partial(_toggle_rerun, menus),
        checked=lambda: controller.reruns_after_edits,
    )
    menu.addSeparator()
    models = menus.menu("Use Model", menu)
    for name in MODELS:
        menus.add(
            models, name, "", partial(choose_model, menus, name), checked=partial(_is_model, menus, name)
        )
    open_model = partial(
        dialogs.open_file, window, "Open a model", "Models (*.json)", partial(choose_model, menus)
    )
    add("Open a Model File…", "", open_model)
    add("Train…", "Ctrl+T", partial(train.open_train_dialog, window, controller))
    add("Save the Model…", "", partial(train.save_model_dialog, window, controller))
    add("Encoder Folder…", "", partial(_ask_for_encoder, menus), enabled=always)
    menu.addSeparator()
    add("Topics…", "", partial(_ask_for_topics, menus))
    add(
        "Validated Sentences Only",
        "",
        lambda: _set(menus, all_sentences=not menus.project.settings.all_sentences),
        enabled=lambda: controller.project and controller.project.source.validated,
        checked=lambda: controller.corpus.validated,
    )
    mentions = menus.menu("Mentions", menu)
    for detection, words in _DETECTION.items():
        menus.add(
            mentions,
            words,
            "",
            partial(_set, menus, detection=detection),
            checked=_has(menus, "detection", detection),
        )
    mentions.addSeparator()
    menus.add(mentions, "Retrain the Tagger on My Corrections", "", partial(retrain_tagger, controller))
    scoring = menus.menu("Scoring", menu)
    toggle_singletons = lambda: _set(menus, singletons=not menus.project.settings.singletons)  # noqa: E731
    menus.add(scoring, "Count Singletons", "", toggle_singletons, checked=_has(menus, "singletons", True))
    scoring.addSeparator()
    for unit in Unit:
        words = "The Corpus as One Unit" if unit is Unit.CORPUS else f"Within Each {unit.title()}"
        menus.add(scoring, words, "", partial(_set, menus, unit=unit), checked=_has(menus, "unit", unit))


def choose_model(menus: Menus, name_or_file: str | Path) -> None:
    menus.controller.jobs.start("model", lambda _: load_model(name_or_file), menus.controller.use_model)


def _is_model(menus: Menus, name: str) -> bool:
    return menus.controller.project is not None and menus.controller.project.model.name == name


def _has(menus: Menus, setting: str, value: object) -> Callable[[], bool]:
    return lambda: menus.controller.project is not None and getattr(menus.project.settings, setting) == value


def _set(menus: Menus, **changes: Any) -> None:
    menus.controller.configure(replace(menus.project.settings, **changes))


def _toggle_rerun(menus: Menus) -> None:
    controller = menus.controller
    controller.reruns_after_edits = not controller.reruns_after_edits
    preferences().setValue("rerun after edits", controller.reruns_after_edits)
    if controller.reruns_after_edits and controller.out_of_date:
        controller.runner.start()


def _ask_for_topics(menus: Menus) -> None:
    question = "Which topics are resolved together? Write 36-45, 1,3,7, train, dev, test or all."
    dialogs.ask_text(
        menus.window,
        "Topics",
        question,
        menus.project.settings.topics or "all",
        menus.controller.choose_topics,
    )


def _ask_for_encoder(menus: Menus) -> None:
    def use(folder: Path) -> None:
        os.environ[FOLDER_VARIABLE] = str(folder)
        preferences().setValue("encoder folder", str(folder))
        menus.controller.runner.start()

    dialogs.open_folder(menus.window, "The folder that holds the encoder of plus", use)
