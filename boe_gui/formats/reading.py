"""Turns a source's bytes into a corpus, with gold set apart from the documents."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from boe_gui.corpus import Corpus, Gold, InputError, Progress, Slot, silent
from boe_gui.corpus.topics import natural_key

from . import ecb, sentence_list
from .annotated import Annotated
from .source import SENTENCE_LIST, Source, gather


def read_path(path: Path, progress: Progress = silent) -> Corpus:
    return read_source(gather(path, progress), progress)


def read_source(source: Source, progress: Progress = silent) -> Corpus:
    """Reads every file that can be read; the others become `Corpus.problems`."""
    found: dict[str, tuple[str, Annotated]] = {}
    problems = list(source.problems)
    for done, (path, content) in enumerate(source.files.items()):
        progress("Reading documents", done, len(source.files))
        try:
            annotated = ecb.read(path, content)
        except InputError as error:
            problems.append(str(error))
            continue
        name = annotated.document.name
        if name in found:
            problems.append(f"{path}: left out, as {found[name][0]} already holds a document “{name}”.")
            continue
        found[name] = (path, annotated)
        problems.extend(annotated.problems)
    if not found:
        causes = "".join(f"\n{problem}" for problem in problems[:5])
        raise InputError(f"{source.name}: no documents found. Expected ECB+ XML files.{causes}")
    corpus = _assemble(source.name, [found[name][1] for name in sorted(found, key=natural_key)], problems)
    return corpus if source.sentence_list is None else _validated(corpus, source.sentence_list)


def _assemble(name: str, read: Sequence[Annotated], problems: Sequence[str]) -> Corpus:
    documents = tuple(annotated.document for annotated in read)
    topics = {annotated.document.name: annotated.topic for annotated in read}
    if not any(annotated.labels for annotated in read):
        return Corpus(name, documents, topics, problems=tuple(problems))

    names = {label: text for annotated in reversed(read) for label, text in annotated.names.items()}
    events, entities = {}, {}
    numbers: dict[str, int] = {}
    for annotated in read:
        for mention in annotated.document.mentions:
            label = annotated.labels.get(mention.id, mention.id)
            if mention.slot is Slot.ACTION:
                events[mention.span] = label
            else:
                entities[mention.id] = numbers.setdefault(label, len(numbers))
    return Corpus(
        name,
        documents,
        topics,
        Gold(events, {label: names[label] for label in events.values() if label in names}),
        entities,
        {number: label for label, number in numbers.items()},
        {number: names[label] for label, number in numbers.items() if label in names},
        problems=tuple(problems),
    )


def _validated(corpus: Corpus, content: bytes) -> Corpus:
    try:
        listed = sentence_list.read(content)
    except InputError as error:
        return replace(corpus, problems=(*corpus.problems, f"{error} All sentences are used instead."))
    if not any(name.casefold() in listed for name in corpus.document):
        note = f"{SENTENCE_LIST} lists none of these documents, so all their sentences are used."
        return replace(corpus, problems=(*corpus.problems, note))
    documents = tuple(
        replace(doc, used=listed.get(doc.name.casefold(), frozenset())) for doc in corpus.documents
    )
    return replace(corpus, documents=documents, validated=True)
