"""A linear-chain CRF over the tag sequences that spell whole mentions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .tags import (
    BEGIN,
    END,
    INSIDE,
    MAY_CLOSE,
    MAY_FOLLOW,
    MAY_OPEN,
    SLOTS,
    TAGS,
    WHOLE,
    Floats,
    Integers,
    Stretch,
)

# A tag's score may lie this far below the word's best, so that no legal path underflows to nothing.
_LOWEST_SCORE = -60.0


class Lattice(NamedTuple):
    """The forward and backward sums of some sentences, a row a word, the sentences end to end."""

    forward: Floats
    backward: Floats
    gain: Floats  # what a word's tag multiplies a path by, scaled so that forward * backward sums to 1
    moves: Floats


def lattice(scores: Floats, lengths: Sequence[int], transitions: Floats) -> Lattice:
    sizes = np.asarray(lengths)
    firsts = np.cumsum(sizes) - sizes
    lasts = firsts + sizes - 1
    moves = np.exp(transitions.astype(np.float64)) * MAY_FOLLOW
    gain = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), _LOWEST_SCORE), dtype=np.float64)
    gain[firsts] *= MAY_OPEN
    gain[lasts] *= MAY_CLOSE
    columns = [firsts[sizes > place] + place for place in range(sizes.max())]

    forward = np.empty_like(gain)
    for place, rows in enumerate(columns):
        reached = gain[rows] * (forward[rows - 1] @ moves) if place else gain[rows]
        total = reached.sum(axis=1, keepdims=True)
        forward[rows] = reached / total
        gain[rows] /= total
    backward = np.ones_like(gain)
    for rows in reversed(columns[1:]):
        backward[rows - 1] = (gain[rows] * backward[rows]) @ moves.T
    return Lattice(forward, backward, gain, moves)


def gradients(
    scores: Floats, lengths: Sequence[int], transitions: Floats, tags: Integers
) -> tuple[Floats, Floats]:
    """Of the right tags' negative log likelihood, by the scores and by the transitions."""
    forward, backward, gain, moves = lattice(scores, lengths, transitions)
    by_score = forward * backward
    by_score[np.arange(len(tags)), tags] -= 1
    later = np.delete(np.arange(len(tags)), np.cumsum(lengths) - lengths)
    by_transition = moves * (forward[later - 1].T @ (gain * backward)[later])
    by_transition -= np.bincount(tags[later - 1] * TAGS + tags[later], minlength=TAGS**2).reshape(TAGS, TAGS)
    return by_score.astype(np.float32), by_transition.astype(np.float32)


def likely_stretches(
    scores: Floats, lengths: Sequence[int], transitions: Floats, least: float
) -> dict[Stretch, float]:
    """Every mention whose probability, over all tag sequences, is above `least`.

    Positions count through the sentences end to end. No mention is left open at the end of a sentence.
    """
    forward, backward, gain, moves = lattice(scores, lengths, transitions)
    found = {}

    def collect(chances: Floats, width: int) -> None:
        for start, slot in np.argwhere(chances > least).tolist():
            found[Stretch(start, start + width, SLOTS[slot])] = min(float(chances[start, slot]), 1.0)

    collect((forward * backward)[:, WHOLE], 1)
    opened, last = forward[:, BEGIN], BEGIN
    for width in range(2, max(lengths) + 1):
        ends = slice(width - 1, None)
        collect(opened[:-1] * moves[last, END] * gain[ends, END] * backward[ends, END], width)
        opened, last = opened[:-1] * moves[last, INSIDE] * gain[ends, INSIDE], INSIDE
        if (opened * backward[ends, INSIDE]).max() <= least:
            break
    return found


def best_stretches(
    scores: Floats, lengths: Sequence[int], transitions: Floats, least: float
) -> dict[Stretch, float]:
    """The likeliest mentions that do not overlap, in reading order.

    This finds more right mentions than the single best path, which drops a mention whenever its
    probability is spread over several spans or slots.
    """
    chances = likely_stretches(scores, lengths, transitions, least)
    taken: set[int] = set()
    chosen = []
    for stretch in sorted(chances, key=lambda stretch: (-chances[stretch], stretch)):
        if taken.isdisjoint(words := range(stretch.start, stretch.stop)):
            taken.update(words)
            chosen.append(stretch)
    return {stretch: chances[stretch] for stretch in sorted(chosen)}
