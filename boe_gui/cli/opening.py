"""Opens and resolves what the shared arguments name."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from boe_gui.corpus import InputError, Layer
from boe_gui.formats.reading.options import ReadingOptions
from boe_gui.model.catalog import load_model
from boe_gui.model.upgrading import better_model
from boe_gui.project.project import SAMPLE, Project
from boe_gui.project.runs import running
from boe_gui.project.settings import Detection
from boe_gui.project.sources import corpus_at
from boe_gui.project.storage.store import SUFFIX, is_project
from boe_gui.system import gate

from .console import progress_bar, warn


def opened(
    source: Path | None,
    topics: str | None,
    all_sentences: bool,
    reading: ReadingOptions,
    *,
    model: str | None = None,
    layer: Layer | None = None,
    detect: bool = False,
    detect_entities: bool = False,
    no_singletons: bool = False,
    keeps_other_topics: bool = False,
    out: Path | None = None,
    **settings: Any,
) -> Project:
    """The source in memory, with the options laid over a project's own settings.

    An `out` that the gate would refuse is refused here, before the slow work.
    """
    if out:
        gate.protect(source or SAMPLE)
        gate.check_output(out)
    reading = replace(reading, mentions=reading.mentions or layer)
    chosen = None if model is None else load_model(model)
    with progress_bar() as progress:
        if source and not (keeps_other_topics or is_project(source)):
            project = Project.of(corpus_at(source, progress, reading, topics))
        else:
            project = Project.read(source or SAMPLE, progress, options=reading)
    if out:
        gate.check_output(out)  # the gate now knows every file of the source
    for problem in project.source.problems:
        warn(problem)
    if chosen:
        project.use_model(chosen)
    project.override(
        topics=topics,
        layer=layer or Layer.EVENTS,  # whichever layer the window showed last
        all_sentences=all_sentences or None,
        detection=Detection.ALL if detect else Detection.ENTITIES if detect_entities else None,
        singletons=False if no_singletons else None,
        **settings,
    )
    return project


def require_project(path: Path) -> None:
    if not is_project(path):
        raise InputError(
            f"{path}: not a project ({SUFFIX}). Sources are never changed: make one with `boe new`."
        )


def resolved(project: Project, jobs: int | None = None) -> running.Run:
    from joblib import parallel_config

    with progress_bar() as progress, parallel_config(n_jobs=jobs):
        project.detect(progress)
        run = running.run(project.request(), progress=progress)
    for caution in run.resolution.cautions():
        warn(caution.text)
    warn_of_older_model(project)
    return run


def warn_of_older_model(project: Project) -> None:
    if better := better_model(project.model):
        warn(f"{better.text} To try it, add --model {better.name}.")
