"""The confirmed chains of one layer, or the confirmed stories, as edits change them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from boe_gui.corpus import Confirmed


class ConfirmedGroups:
    def __init__(self) -> None:
        self._groups: dict[int, Confirmed] = {}
        self._group_of: dict[str, int] = {}
        self._numbers = count()

    def frozen(self) -> tuple[Confirmed, ...]:
        return tuple(self._groups.values())

    def confirm(self, members: tuple[str, ...], later: frozenset[str], edit: int) -> None:
        for emptied in self._take_out(members, edit):
            del self._groups[emptied]
        number = next(self._numbers)
        self._groups[number] = Confirmed(members, members, later, edit)
        self._group_of.update(dict.fromkeys(members, number))

    def reopen(self, members: Iterable[str]) -> None:
        for key in members:
            if key in self._group_of:
                for member in self._groups.pop(self._group_of[key]).members:
                    del self._group_of[member]

    def move(self, members: tuple[str, ...], beside: Sequence[str], edit: int) -> None:
        """A confirmed group that a person adds to or takes from stays confirmed."""
        self._take_out(members, edit)
        if (
            number := next((self._group_of[key] for key in beside if key in self._group_of), None)
        ) is not None:
            group = self._groups[number]
            self._groups[number] = replace(group, members=(*group.members, *members), edit=edit)
            self._group_of.update(dict.fromkeys(members, number))

    def _take_out(self, members: Iterable[str], edit: int) -> list[int]:
        """Returns the groups that are left empty."""
        emptied = []
        for number in {self._group_of.pop(key) for key in members if key in self._group_of}:
            group = self._groups[number]
            rest = tuple(key for key in group.members if key in self._group_of)
            self._groups[number] = replace(group, members=rest, edit=edit)
            emptied += [] if rest else [number]
        return emptied
