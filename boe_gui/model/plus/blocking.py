"""Which mentions of a story are compared: all with all, or in overlapping blocks if there are too many."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from .features.mention_context import MentionContext

LARGEST_WHOLE = 600
_BLOCK = 200  # about the size of the stories that the model is trained on
_RUN = 40  # a long document moves between blocks in runs of so many mentions
_ROUNDS = 4


def plan_blocks(mentions: Sequence[MentionContext]) -> list[NDArray[np.intp]]:
    """Positions in `mentions`, which hold each document's mentions side by side.

    The first round deals the documents out evenly. Each later one brings together those that share a rare
    head, whose mentions chance would seldom put in one block.
    """
    if len(mentions) <= LARGEST_WHOLE:
        return [np.arange(len(mentions))] if mentions else []
    documents = (
        list(places) for _, places in groupby(range(len(mentions)), lambda at: mentions[at].template.doc)
    )
    runs = [places[start : start + _RUN] for places in documents for start in range(0, len(places), _RUN)]
    heads = [{mentions[at].head_stem for at in run} for run in runs]
    spread = Counter(head for each in heads for head in each)
    rarest = [sorted((spread[head], head) for head in each if spread[head] > 1) for each in heads]
    blocks: list[NDArray[np.intp]] = []
    for turn in range(_ROUNDS):
        keys = [
            (
                each[turn - 1 : turn] if turn else [],
                hashlib.sha256(f"{turn} {number}".encode()).digest(),
                number,
            )
            for number, each in enumerate(rarest)
        ]
        order = np.array([at for *_, number in sorted(keys) for at in runs[number]])
        blocks += map(np.sort, np.array_split(order, -(-len(mentions) // _BLOCK)))
    return blocks


def new_pairs(blocks: Sequence[NDArray[np.intp]]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """For each planned block, the pairs of positions in it that no earlier block has held."""
    count = max((places[-1] + 1 for places in blocks), default=0)
    turn_of, block_in_turn = np.zeros(count, int), np.zeros((_ROUNDS, count), int)
    for number, places in enumerate(blocks):
        turn = turn_of[places[0]]
        is_new = ~np.tri(len(places), dtype=bool)
        for earlier in block_in_turn[:turn, places]:
            is_new &= earlier[:, None] != earlier
        left, right = is_new.nonzero()
        yield left, right
        block_in_turn[turn, places] = number
        turn_of[places] += 1
