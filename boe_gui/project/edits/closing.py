"""Refuses to confirm what would shut out documents that no run has read yet."""

from collections.abc import Set
from itertools import product

from boe_gui.corpus import InputError, Layer
from boe_gui.corpus.wording import counted
from boe_gui.decisions.effect import after
from boe_gui.decisions.grouping import GroupKind, Members
from boe_gui.decisions.state import Decisions

from .current import Current
from .edit import Edit


def refuse_to_shut_out(documents: Set[str], current: Current, edit: Edit) -> None:
    """A confirmed group is closed to other documents, and a confirmed document to other mentions."""
    seen = current.prediction.cluster_of if current.prediction else {}
    if not (unseen := documents - seen.keys()):
        return
    before, now = current.decisions, after(current.decisions, [edit.effect])
    asked = product(unseen & set(edit.effect.documents), Layer)
    if _closings(now) - _closings(before) or any(
        now.is_checked(*each) and not before.is_checked(*each) for each in asked
    ):
        raise InputError(
            f"The result does not yet cover {counted(len(unseen), 'document')}, "
            "so this cannot be settled. Let the run finish, or press F5."
        )


def _closings(decisions: Decisions) -> set[tuple[GroupKind, Members, int]]:
    return {
        (kind, group.founders, group.since)
        for kind in GroupKind
        for group in decisions.grouping(kind).confirmed.values()
    }
