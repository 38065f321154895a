"""The pair features that are cosines of the encoder's vectors."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from boe_gui.corpus import Slot
from boe_gui.model.judgement import Evidence

from .base import Feature, FeatureGroup
from .pair_block import Matrix, PairBlock, cosines, same, unit


def _marks(block: PairBlock, first: int, second: int) -> Evidence:
    ours, theirs = (block.mentions[side] for side in (first, second))
    marks = Evidence(
        first_tokens=frozenset(ours.mention.tokens), second_tokens=frozenset(theirs.mention.tokens)
    )
    if ours.text == theirs.text:
        return replace(marks, shared=(ours.text,))
    return replace(marks, only_first=(ours.text,), only_second=(theirs.text,))


def _similarity(name: str, slot: Slot | None, what: str, rows: Callable[[PairBlock], Matrix]) -> Feature:
    return Feature(name, slot, f"Similarity of {what}", lambda block: cosines(rows(block)), _marks, "cosine")


def _less_average(block: PairBlock, vectors: Matrix) -> Matrix:
    """What sets each mention apart within its story."""
    vectors = unit(vectors)
    return np.asarray(vectors - vectors[: block.members].sum(axis=0) / (block.members + 3))


def _shortfall(block: PairBlock) -> Matrix:
    """How much better each mention is matched by another one in its partner's document."""
    similar = np.nan_to_num(cosines(block.in_sentence.marked))
    candidates = np.where(same(block.key), 0, similar)[:, : block.members]
    best = np.zeros((block.document.max() + 1, len(similar)), np.float32)
    np.maximum.at(best, block.document[: block.members], candidates.T)
    return np.asarray(np.maximum(best[block.document].T - similar, 0))


def _heads(block: PairBlock) -> Matrix:
    return np.asarray((block.head_members @ unit(block.in_sentence.marked))[block.head])


ACTION = Slot.ACTION
# Only this feature needs each mention encoded by itself as well.
ALONE = _similarity("neural_words", ACTION, "their words alone", lambda block: block.alone)
MEANING = FeatureGroup(
    "meaning",
    ACTION,
    "What the two mean",
    (
        _similarity("neural_action", ACTION, "the two in context", lambda block: block.in_sentence.marked),
        ALONE,
        _similarity(
            "neural_in_story",
            ACTION,
            "the two, less the story's average",
            lambda block: _less_average(block, block.in_sentence.marked),
        ),
        _similarity(
            "neural_contrast",
            ACTION,
            "the two, less their sentences",
            lambda block: block.in_sentence.marked - block.in_sentence.whole,
        ),
        _similarity("neural_heads", ACTION, "all uses of the two heads in the story", _heads),
        Feature(
            "neural_shortfall",
            ACTION,
            "Similarity behind each one's best match in the other's document",
            _shortfall,
            _marks,
            "cosine",
            sided=True,
        ),
    ),
)
SURROUNDINGS = FeatureGroup(
    "surroundings",
    None,
    "What their surroundings mean",
    (
        _similarity("neural_around", None, "the words nearby", lambda block: block.in_sentence.around),
        _similarity(
            "neural_distinctive",
            None,
            "those words, less the story's average",
            lambda block: _less_average(block, block.in_sentence.around),
        ),
        _similarity("neural_sentence", None, "the sentences", lambda block: block.in_sentence.whole),
    ),
)
