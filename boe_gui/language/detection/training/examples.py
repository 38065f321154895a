"""Annotated sentences, in the form that training reads."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from boe_gui.corpus import Document
from boe_gui.language.detection.tags import Integers, Stretch, tags_of
from boe_gui.language.detection.words import Word, word_of


class Example(NamedTuple):
    words: tuple[Word, ...]
    tags: Integers
    checked: bool  # whether it is among the document's used sentences


def examples_of(document: Document, sentences: Iterable[int]) -> Iterator[Example]:
    """A mention with gaps, or one that leaves its sentence, is taught by its first run of words."""
    place_of = {
        token.id: place for tokens in document.sentences.values() for place, token in enumerate(tokens)
    }
    stretches: dict[int, list[Stretch]] = {}
    for mention in document.mentions:
        sentence = document.sentence_of(mention)
        places = {place_of[token] for token in mention.tokens if document.token[token].sentence == sentence}
        stop = min(place + 1 for place in places if place + 1 not in places)
        stretches.setdefault(sentence, []).append(Stretch(min(places), stop, mention.slot))
    for sentence in sentences:
        words = tuple(word_of(token.text) for token in document.sentences[sentence])
        yield Example(words, tags_of(len(words), stretches.get(sentence, ())), document.uses(sentence))


def annotated_examples(documents: Iterable[Document]) -> list[Example]:
    """Every sentence that holds a mention. The others were never annotated, so they teach nothing."""
    return in_content_order(
        example
        for document in documents
        for example in examples_of(document, set(map(document.sentence_of, document.mentions)))
    )


def in_content_order(examples: Iterable[Example]) -> list[Example]:
    """So that the names and the order of the files change no weight."""
    return sorted(examples, key=lambda example: (example.words, example.tags.tolist(), example.checked))


def batches(lengths: Sequence[int], size: int, random: np.random.Generator) -> list[list[int]]:
    """One pass over the examples, as indices. A batch's sentences are about equally long."""
    blurred = np.asarray(lengths) * random.uniform(0.9, 1.1, len(lengths))
    order = np.argsort(blurred)
    # Equal numbers of words, not of sentences: otherwise a batch of datelines moves as much as any other.
    turn = np.cumsum(np.asarray(lengths)[order]) // size
    groups = np.split(order, np.flatnonzero(np.diff(turn)) + 1)
    return [groups[number].tolist() for number in random.permutation(len(groups))]
