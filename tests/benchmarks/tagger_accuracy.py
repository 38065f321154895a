"""How well detected mentions match a source's own: a mention is right if its span and slot both are."""

from collections.abc import Iterable
from typing import NamedTuple

from boe_gui.corpus import Mention, Slot


class Accuracy(NamedTuple):
    """In percent."""

    precision: float
    recall: float
    f1: float


def accuracy_by_slot(key: Iterable[Mention], detected: Iterable[Mention]) -> dict[Slot, Accuracy]:
    wanted, found = ({(mention.slot, mention.span) for mention in side} for side in (key, detected))
    resolution = {}
    for slot in Slot:
        right, in_key, in_found = (
            sum(s is slot for s, _ in side) for side in (wanted & found, wanted, found)
        )
        resolution[slot] = Accuracy(
            100 * right / max(in_found, 1),
            100 * right / max(in_key, 1),
            200 * right / max(in_key + in_found, 1),
        )
    return resolution
