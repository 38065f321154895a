"""The few functions that do the main job from a notebook. `boe_gui` exports them."""

import warnings
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from .corpus import InputError, Layer
from .formats.reading.options import DateOrder, LabelScope, ReadingOptions
from .model import catalog
from .model.explain import verdicts
from .model.explain.explanation import Explanation
from .model.interface import Model
from .project.export import export_run, suffix_warning
from .project.project import SAMPLE, Project
from .project.runs import running
from .project.runs.running import Run
from .project.settings import Detection
from .scoring.evaluation import Scores
from .scoring.protocol import Unit

_Choice = TypeVar("_Choice", bound=StrEnum)


def read(
    source: str | Path | None = None,
    *,
    topics: str | None = None,
    all_sentences: bool = False,
    detect: bool = False,
    text_column: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    date_column: str | None = None,
    date_order: str | None = None,
    mentions: str | None = None,
    labels: str | None = None,
) -> Project:
    """Reads a folder, a zip, a file or a project; with no source, the bundled sample.

    `topics` is written like "36-45", "1,3,7" or "test". `detect` replaces the source's mentions with the
    tagger's. A project's corrections are applied and its settings are the defaults; its file is not changed.
    The result's `documents` are those chosen, and its `source.problems` say what could not be read. Bad
    input raises `InputError`.

    The other arguments say what a file does not: which columns of a table hold what; whether `03/04/2031` is
    "day-first" or "month-first"; whether a corpus's `mentions` are "events" or "entities"; and whether CoNLL
    chain `labels` hold in their "block" or are "global".
    """
    options = ReadingOptions(
        text_column=text_column,
        id_column=id_column,
        title_column=title_column,
        date_column=date_column,
        date_order=_choice(DateOrder, date_order),
        mentions=_choice(Layer, mentions),
        labels=_choice(LabelScope, labels),
    )
    project = Project.read(SAMPLE if source is None else Path(source), options=options)
    project.override(
        topics=topics, all_sentences=all_sentences or None, detection=Detection.ALL if detect else None
    )
    return project


def _choice(kind: type[_Choice], written: str | None) -> _Choice | None:
    if written is not None and written not in list(kind):
        raise InputError(f"There is no choice “{written}”. Choose {' or '.join(kind)}.")
    return None if written is None else kind(written)


def load_model(name_or_file: str | Path = catalog.DEFAULT_MODEL) -> Model:
    """One of the named models, such as "paper" or "plus", or a model file."""
    return catalog.load_model(name_or_file)


def resolve(corpus: Project, *, model: Model | str | Path | None = None, layer: str = "events") -> Run:
    """Runs the two steps. The default model is a project's own, or "paper".

    `layer` is "events", or "entities" for the chains of times, places and participants.
    The result's `chains` gives each action's chain number by its `(doc, tokens)`, and `clusters` each
    document's cluster number by its name.
    """
    corpus.detect()
    request = corpus.request(_choice(Layer, layer))
    if model is not None:
        model = load_model(model) if isinstance(model, str | Path) else model
        request = replace(request, model=model, settings=replace(request.settings, threshold=None))
    return running.run(request)


def explain(resolved: Run, first: str, second: str) -> Explanation:
    """Why two mentions, written like "36_1ecb:21", or two documents, by name, came out as they did.

    The result has `verdict`, `same_chain`, `step` and `sentence`.
    """
    return verdicts.explain(
        resolved.resolution, *(resolved.key_of(reference) for reference in (first, second))
    )


def score(resolved: Run, *, singletons: bool | None = None, unit: str | None = None) -> Scores | None:
    """Scores against gold, or gives None where there is none. `unit` is "corpus", "topic" or "document".

    The result has `conll`, and `to_json()` with every metric and the protocol.
    """
    settings = resolved.request.settings.overridden(singletons=singletons, unit=unit and Unit(unit))
    return running.score(replace(resolved.request, settings=settings), resolved.prediction)


def write(resolved: Run, path: str | Path, *, format: str = "conll", singletons: bool | None = None) -> None:
    """Writes the chains as "conll", "conll-mentions", "conll-2012", "jsonl", "corefud", "ecb" or "brat"."""
    export_run(resolved, Path(path), format, singletons=singletons)
    if warning := suffix_warning(Path(path), format):
        warnings.warn(warning, stacklevel=2)
