"""Reads a source as a project's corpus."""

import os
from dataclasses import replace
from pathlib import Path

from boe_gui.corpus import Corpus, Progress, silent
from boe_gui.corpus.wording import storable
from boe_gui.formats.reading.corpus import read_source
from boe_gui.formats.reading.options import DEFAULTS, ReadingOptions
from boe_gui.formats.source.gathering import Source, gather


def corpus_at(path: Path, progress: Progress = silent, options: ReadingOptions = DEFAULTS) -> Corpus:
    """It knows the files that it was read from, so that no output can replace them."""
    source, whole = gather(path, progress, options=options), Path(os.path.realpath(path))
    inside = (whole.joinpath(*Path(name).parts[1:]) for name in source.files) if whole.is_dir() else ()
    origins = (storable(str(file)) for file in (whole, *inside))
    return replace(corpus_of(source, progress), origins=tuple(origins))


def corpus_of(source: Source, progress: Progress = silent) -> Corpus:
    return all_in_topics(read_source(source, progress))


def all_in_topics(corpus: Corpus) -> Corpus:
    """Beside documents that have topics, those without need one too, or they could not be chosen."""
    if not corpus.topics:
        return corpus
    return replace(corpus, topic_of={name: topic or "other" for name, topic in corpus.topic_of.items()})
