"""Writes a project's predicted or gold chains."""

from collections.abc import Hashable, Mapping
from pathlib import Path

from boe_gui.corpus import Corpus, InputError, Progress, silent
from boe_gui.formats.source.gathering import SENTENCE_LIST
from boe_gui.formats.writing import exports
from boe_gui.model.resolution import Prediction

from .edits.marks import Marks
from .storage.store import is_project
from .training_data import gold_of_corrected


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
    if corpus.gold is None:
        raise InputError(f"{corpus.name} records no coreference, so it has no gold chains to export.")
    chains = corpus.gold.chain_of
    if exports.FORMATS[format].is_folder:
        chains = gold_of_corrected(corpus, source)
    exports.export(corpus, chains, path, format, singletons=singletons, progress=progress)


def refuse_overwriting(out: Path, source: Path | None) -> None:
    """Any file in a source's folder may be one of its documents."""
    is_source = out.exists() and source is not None and source.exists() and out.samefile(source)
    is_inside = out.is_file() and source is not None and out.resolve().is_relative_to(source.resolve())
    if is_project(out) or is_source or is_inside or out.name.casefold() == SENTENCE_LIST.casefold():
        raise InputError(f"{out}: this would write over a source's file or a project. Choose another name.")
