"""One tag a word: outside, or the beginning, inside, end or whole of a mention in some slot."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Slot

Floats = NDArray[np.floating]
Integers = NDArray[np.int64]

# The order is that of the columns of every stored tagger.
SLOTS = (Slot.ACTION, Slot.TIME, Slot.LOCATION, Slot.HUMAN, Slot.NON_HUMAN)
OUTSIDE = 0
BEGIN, INSIDE, END, WHOLE = (1 + 4 * np.arange(len(SLOTS)) + place for place in range(4))
TAGS = 1 + 4 * len(SLOTS)

MAY_OPEN = np.isin(np.arange(TAGS), [OUTSIDE, *BEGIN, *WHOLE])
MAY_CLOSE = np.isin(np.arange(TAGS), [OUTSIDE, *END, *WHOLE])
MAY_FOLLOW = np.outer(MAY_CLOSE, MAY_OPEN)
MAY_FOLLOW[[BEGIN, BEGIN, INSIDE, INSIDE], [INSIDE, END, INSIDE, END]] = True

# Each tag alone, then the tags of each slot, then those of each place. Weights are learnt for these
# groups, so that what is known of a word as a whole mention carries over to the end of a longer one.
GROUPS = np.array(
    [
        np.isin(np.arange(TAGS), group)
        for group in (*range(TAGS), *zip(BEGIN, INSIDE, END, WHOLE, strict=True), BEGIN, INSIDE, END, WHOLE)
    ]
    + [MAY_OPEN & (np.arange(TAGS) != OUTSIDE), MAY_CLOSE & (np.arange(TAGS) != OUTSIDE)],
    dtype=np.float32,
)


class Stretch(NamedTuple):
    """The words `start` to `stop - 1` of a sentence, as a mention."""

    start: int
    stop: int
    slot: Slot


def tags_of(length: int, stretches: Iterable[Stretch]) -> Integers:
    """Tags cannot nest, so of two stretches that overlap the shorter is kept."""
    tags = np.full(length, OUTSIDE)
    for start, stop, slot in sorted(stretches, key=lambda stretch: (stretch.stop - stretch.start, stretch)):
        if (tags[start:stop] == OUTSIDE).all():
            number = SLOTS.index(slot)
            tags[start:stop] = INSIDE[number]
            tags[start] = BEGIN[number]
            tags[stop - 1] = END[number] if stop - start > 1 else WHOLE[number]
    return tags
