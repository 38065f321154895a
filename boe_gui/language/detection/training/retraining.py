"""Teaches a tagger the user's corrections."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from boe_gui.corpus import Document, InputError, Progress, silent
from boe_gui.language.detection.storage import as_stored
from boe_gui.language.detection.tagger import Tagger

from .examples import examples_of, in_content_order
from .learning import Schedule, learn

SCHEDULE = Schedule(
    passes=8, batch_words=100, rate=0.1, head_rate=0.01, dropout=0.15, least_count=1, inertia=1.0
)


def retrain(
    tagger: Tagger,
    documents: Iterable[Document],
    sentences: Mapping[str, Collection[int]],
    progress: Progress = silent,
) -> Tagger:
    """`sentences` names, by document, those whose mentions are all right and complete as they stand.

    The encoder stays as it is. A weight moves the less, the more often training saw its feature: what
    is learnt lands on the user's own words, and what the tagger knew of English stays.
    """
    by_name = {document.name: document for document in documents}
    taught = {name: set(numbers) for name, numbers in sentences.items() if numbers}
    if not taught:
        raise InputError("There is nothing to learn from yet. Correct or accept some mentions first.")
    for name, numbers in taught.items():
        if name not in by_name:
            raise InputError(f"{name}: there is no such document to learn from.")
        if missing := numbers - by_name[name].sentences.keys():
            raise InputError(f"{name}: there is no sentence {min(missing)} to learn from.")

    examples = in_content_order(
        example._replace(checked=True)
        for name, numbers in taught.items()
        for example in examples_of(by_name[name], numbers)
    )
    vectors = []
    for done, found in enumerate(tagger.vectors([example.words for example in examples])):
        progress("Encoding the corrected sentences", done, len(examples))
        vectors.append(found)
    return replace(
        tagger,
        weights=as_stored(learn(tagger.weights, examples, vectors, SCHEDULE, progress)),
        trained_on=tuple(sorted({*tagger.trained_on, *(by_name[name].digest for name in taught)})),
        corrected_sentences=tagger.corrected_sentences + len(examples),
    )
