"""Edits that put exactly the chosen mentions in a chain."""

from collections.abc import Sequence

from boe_gui.corpus import InputError

from .confirmations import keeping
from .edit import Edit
from .mention_groups import layer_of, named
from .operations import MoveMentions, Operation
from .working_copy import WorkingCopy

_ANCHORS_KEPT = 8  # the later ones stand in if the first are deleted or not resolved


def move(work: WorkingCopy, members: Sequence[str], chain: Sequence[str] = ()) -> Edit:
    """`chain` holds members of the chain to join. With none, the mentions make a new chain."""
    if not members:
        raise InputError("Choose the mentions to move first.")
    if chain and set(chain) <= set(members):
        members = [key for key in members if key != chain[0]]
        if not members:
            raise InputError("A mention cannot be moved to itself. Name another, or a new chain.")
    moved = as_move(work, members, chain)
    made: tuple[Operation, ...] = (moved,)
    if not work.constraints_by_layer[moved.layer].confirmed_chain_of.keys().isdisjoint(moved.beside):
        made = (*keeping(work, moved.members), moved)
    where = f"the chain of {named(work, moved.beside[:1])}" if chain else "a new chain"
    return Edit(f"Move {named(work, moved.members)} to {where}", made, moved.members[:1])


def as_move(work: WorkingCopy, members: Sequence[str], chain: Sequence[str]) -> MoveMentions:
    layer, leaving = layer_of(work, [*members, *chain]), dict.fromkeys(members)
    confirmed = work.constraints_by_layer[layer].confirmed_chain_of
    anchors = sorted((key for key in chain if key not in leaving), key=lambda key: key not in confirmed)
    return MoveMentions(tuple(leaving), tuple(anchors[:_ANCHORS_KEPT]), layer)
