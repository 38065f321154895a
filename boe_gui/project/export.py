"""Writes a project's predicted or gold chains."""

from collections.abc import Hashable, Mapping
from pathlib import Path

from boe_gui.corpus import Corpus, InputError, Progress, silent
from boe_gui.formats.writing import exports
from boe_gui.model.resolution import Prediction

from .edits.marks import Marks
from .overwriting import refuse_overwriting
from .runs.running import Run
from .training_data import gold_of_corrected

_OTHER_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".json", ".xml", ".zip")


def suffix_warning(path: Path, format: str) -> str | None:
    """Says so if the file's name promises another format than the one that is written."""
    suffix = path.suffix.lower()
    meant = [name for name, known in exports.FORMATS.items() if suffix and known.suffix == suffix]
    if format in meant or not (meant or suffix in _OTHER_SUFFIXES):
        return None
    advice = f"For {suffix}, choose the format {meant[0]}." if meant else f"No format of chains is {suffix}."
    return f"{path.name} is written as {format}. {advice}"


def export_run(run: Run, path: Path, format: str, *, singletons: bool | None = None) -> None:
    request = run.request
    keeps = request.settings.overridden(singletons=singletons).singletons
    export_predicted(request.corpus, run.prediction, request.marks, path, format, singletons=keeps)


def export_predicted(
    corpus: Corpus,
    prediction: Prediction,
    marks: Marks,
    path: Path,
    format: str,
    *,
    singletons: bool = True,
    progress: Progress = silent,
) -> None:
    refuse_overwriting(path, corpus.origins)
    names: Mapping[Hashable, str] = dict(marks.names_in(prediction).items())
    exports.export(
        corpus.only(prediction.cluster_of),
        prediction.chains,
        path,
        format,
        clusters=prediction.cluster_of,
        names=names,
        singletons=singletons,
        progress=progress,
    )


def export_gold(
    corpus: Corpus,
    source: Corpus,
    path: Path,
    format: str,
    *,
    singletons: bool = True,
    progress: Progress = silent,
) -> None:
    """Row formats are scoring keys, and hold gold as it is. `ecb` holds the corrected mentions too."""
    refuse_overwriting(path, corpus.origins)
    if corpus.gold is None:
        raise InputError(f"{corpus.name} records no coreference, so it has no gold chains to export.")
    chains = corpus.gold.chain_of
    if exports.FORMATS[format].is_folder:
        chains = gold_of_corrected(corpus, source)
    exports.export(corpus, chains, path, format, singletons=singletons, progress=progress)
