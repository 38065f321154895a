"""Writes a project's predicted or gold chains."""

from collections.abc import Hashable, Mapping
from pathlib import Path

from boe_gui.corpus import Corpus, InputError, Progress, silent
from boe_gui.formats import exports
from boe_gui.formats.source import SENTENCE_LIST
from boe_gui.model.result import Outcome

from .marks import Marks
from .retraining import gold_of_corrected
from .store import is_project


def export_predicted(
    corpus: Corpus,
    outcome: Outcome,
    marks: Marks,
    path: Path,
    format: str,
    *,
    singletons: bool = True,
    progress: Progress = silent,
) -> None:
    names: Mapping[Hashable, str] = dict(marks.names_in(outcome).items())
    exports.export(
        corpus.only(outcome.cluster_of),
        outcome.chains,
        path,
        format,
        clusters=outcome.cluster_of,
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
