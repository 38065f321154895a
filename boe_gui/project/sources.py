"""A project's source as a corpus, and grown by more documents."""

from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from boe_gui.corpus import Corpus, InputError, Progress
from boe_gui.corpus.topics import describe_topics
from boe_gui.formats.ecb import sentence_list
from boe_gui.formats.reading.corpus import read_source
from boe_gui.formats.source.gathering import Source
from boe_gui.formats.text.articles import pinned

from .storage import parts
from .storage.store import Parts


class ExtendedSource(NamedTuple):
    """The whole source with the added documents, ready to be written."""

    source: Source
    corpus: Corpus
    parts: Parts


def corpus_of(source: Source, progress: Progress) -> Corpus:
    """Beside documents that have topics, those without need one too, or they could not be chosen."""
    corpus = read_source(source, progress)
    if not corpus.topics:
        return corpus
    return replace(corpus, topic_of={name: topic or "other" for name, topic in corpus.topic_of.items()})


def grown(
    own: Source, corpus: Corpus, present: Container[str], added: Source, progress: Progress
) -> ExtendedSource:
    """`corpus` is that of `own`, and `present` names its documents that the user has not removed."""
    added = pinned(added, progress, taken=corpus.document)
    fresh = read_source(added, progress)
    if clash := [name for name in fresh.document if name in corpus.document]:
        state = "" if clash[0] in present else ", which you removed and can restore"
        raise InputError(f"{added.name}: the project already holds a document “{clash[0]}”{state}.")
    listed = own.sentence_list
    if added.sentence_list or (listed and any(doc.text is None for doc in fresh.documents)):
        annotated = (doc for doc in (*corpus.documents, *fresh.documents) if doc.text is None)
        listed = sentence_list.write(annotated).encode()
    files = dict(own.files)
    for path, content in added.files.items():
        files[f"{len(files)}/{path}" if path in files else path] = content
    whole = Source(own.name, files, listed, own.problems + added.problems)
    stored = parts.source(whole, sorted(files.keys() - own.files.keys()), has_added_text=True)
    return ExtendedSource(whole, corpus_of(whole, progress), stored)


def widened(topics: str | None, before: Corpus, after: Corpus) -> str | None:
    """The chosen topics, with those of the added documents."""
    new = {after.topic_of[name] for name in after.document.keys() - before.document.keys()}
    if topics and (new := new - after.select(topics).topics):
        can_be_listed = not any(set(topic) & set(",;") for topic in new)
        return f"{topics}, {describe_topics(new)}" if can_be_listed else None
    return topics
