"""The chains or stories as they stand, with their ids and the values that hang on them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count

from boe_gui.corpus.ids import Seniority, event_id, story_id
from boe_gui.corpus.labels import grouped

from .grouping import NOWHERE, Confirmed, Group, GroupKind
from .state import Decisions, FixedRow, Value

# The fields of values, beside those of a row's cells.
NAME, MAIN, ROW, REJECTED, ADDED = "name", "main", "row", "rejected", "added"
KEPT = "kept"  # the text of a `MAIN` that no one chose: it only keeps a row with set values in its place
COLUMN = "column/"  # before the name of a person's own column, here and among the texts


class CurrentGroups:
    """`left` gives, for a placed member, the group that the model's links would have put it in."""

    def __init__(
        self,
        kind: GroupKind,
        decisions: Decisions,
        seniority: Callable[[], Seniority],
        label_of: Mapping[str, int],
        members: Mapping[int, list[str]],
        left: Mapping[str, int],
    ) -> None:
        self.kind, self.decisions, self.label_of, self.members = kind, decisions, label_of, members
        self.grouping, self._seniority, self._left = decisions.grouping(kind), seniority, left
        self._ids: dict[int, str] = {}

    def with_member(self, member: str) -> list[str]:
        """One that was not resolved stands alone."""
        return self.members[self.label_of[member]] if member in self.label_of else [member]

    def id_with(self, member: str) -> str:
        return self.id_of(self.label_of[member]) if member in self.label_of else ""

    def id_of(self, label: int) -> str:
        """A decided group keeps the id that it had. Any other has that of its most senior member.

        A member that was moved away still counts as such, so that moving it changes no id.
        """
        if label not in self._ids:
            self._ids[label] = self._kept_ids.get(label) or next(
                id for id in self._candidates(label) if id not in self._taken
            )
        return self._ids[label]

    @cached_property
    def ids(self) -> Mapping[int, str]:
        self._ids = ids = {label: self.id_of(label) for label in self.members}  # one copy is enough
        return ids

    @cached_property
    def _kept_ids(self) -> Mapping[int, str]:
        holders: list[Group | Confirmed] = [
            group
            for table in (self.grouping.confirmed, self.grouping.groups)
            for group in sorted((g for g in table.values() if g.id), key=lambda g: (g.edit, g.key))
        ]
        ids: dict[int, str] = {}
        taken: set[str] = set()
        for holder in holders:
            label = self._label_of(holder)
            if label is not None and label not in ids and holder.id not in taken:
                taken.add(ids.setdefault(label, holder.id))
        return ids

    @cached_property
    def _taken(self) -> set[str]:
        """Also by a group that is empty by now, or its id would pass to what its members left behind."""
        return {group.id for group in self.grouping.every_group()}

    @cached_property
    def _gone_from(self) -> Mapping[int, list[str]]:
        return grouped(self._left)

    def _label_of(self, holder: Group | Confirmed) -> int | None:
        held = (self.label_of[key] for key in holder.members if key in self.label_of)
        traces = holder.traces if isinstance(holder, Group) else ()
        left = (self._left[key] for key in traces if self._left.get(key, NOWHERE) != NOWHERE)
        return next(held, next(left, None))

    def _candidates(self, label: int) -> Iterator[str]:
        """No two groups share one: each is made from a member or a key that only this group has."""
        members, grouping = self.members[label], self.grouping
        own = [key for key in members if not grouping.is_placed(key)]
        if nodes := [*own, *self._gone_from.get(label, ())]:
            yield self._id(self._senior(nodes))
        if own:
            seed = self._senior(own)
            yield self._id(seed)
        else:
            seed = (grouping.confirmed_of.get(members[0]) or grouping.group_of[members[0]]).key
            founder, _, turn = seed.rpartition("/")
            if (
                turn == "0"
                and grouping.is_placed(founder)
                and founder in self.label_of
                and founder not in self._left
            ):
                yield self._id(founder)  # it stood alone before, under this id
        made = story_id if self.kind is GroupKind.STORIES else event_id
        yield from (made(f"{seed}/{salt}") for salt in count())

    def _senior(self, members: Sequence[str]) -> str:
        if len(members) == 1:  # as most are
            return members[0]
        seniority = self._seniority()
        if self.kind is GroupKind.STORIES:
            return min(members, key=seniority.of_document)
        return min(members, key=seniority.of_mention)

    def _id(self, member: str) -> str:
        seniority = self._seniority()
        return seniority.story_id(member) if self.kind is GroupKind.STORIES else seniority.event_id(member)

    @cached_property
    def values(self) -> Mapping[int, Mapping[str, Sequence[tuple[str, Value]]]]:
        """By label and field, with their keys. The last counts: given to this very group, or newest."""
        found: dict[int, dict[str, list[tuple[str, Value]]]] = {}
        for key, value in self.decisions.values.items():
            if value.kind is self.kind and (label := self._holding(value)) is not None:
                found.setdefault(label, {}).setdefault(value.field, []).append((key, value))
        for label, fields in found.items():
            for given in (given for given in fields.values() if len(given) > 1):
                id = self.id_of(label)
                given.sort(key=lambda each: (each[1].group == id, each[1].edit, each[0]))
        return found

    def _holding(self, value: Value) -> int | None:
        """A confirmed group keeps what it was given, whoever leaves it. So does any group in a tie."""
        if value.group in self._confirmed_with:
            return self._confirmed_with[value.group]
        votes = Counter(self.label_of[anchor] for anchor in value.anchors if anchor in self.label_of)
        most = max(votes.values(), default=0)
        tied = [label for label, count in votes.items() if count == most]
        return max(tied, key=lambda label: len(tied) > 1 and self.id_of(label) == value.group, default=None)

    @cached_property
    def _confirmed_with(self) -> Mapping[str, int]:
        labels = ((group.id, self._label_of(group)) for group in self.grouping.confirmed.values())
        return {id: label for id, label in labels if id and label is not None}

    def texts(self, field: str) -> dict[int, str]:
        given = ((label, fields[field][-1][1]) for label, fields in self.values.items() if field in fields)
        return {label: value.text for label, value in given if value.text is not None}

    def is_rejected(self, label: int) -> bool:
        """A group does not become rejected because members of a rejected one were moved to it."""
        given = self.values.get(label, {}).get(REJECTED, ())
        return any(value.text and value.group == self.id_of(label) for _, value in given)

    def clashes(self, label: int, field: str) -> list[str]:
        """What was set for other groups that have since joined this one."""
        given = [value for _, value in self.values.get(label, {}).get(field, ())]
        texts = (v.text for v in given if v.group != given[-1].group and v.text != given[-1].text)
        return list(dict.fromkeys(filter(None, texts)))

    def erasing(self, member: str, field: str) -> dict[str, Value | None]:
        """The changes that take back what the member's group has for the field."""
        return {key: None for key, _ in self.values.get(self.label_of.get(member, -1), {}).get(field, ())}

    def replacing(
        self,
        member: str,
        field: str,
        text: str | None,
        rivals: Sequence[str] = (),
        row: FixedRow | None = None,
    ) -> dict[str, Value | None]:
        """The changes that put this value in their place, and in that of the rivals' choices."""
        changes = self.erasing(member, field)
        changes.update((key, None) for name in rivals for key in self._choices_in.get((field, name), ()))
        anchors = tuple(sorted(self.with_member(member)))
        value = Value(self.kind, str(field), text, anchors, self.id_with(member), tuple(rivals), row=row)
        return changes | {value.key: value}

    @cached_property
    def _choices_in(self) -> Mapping[tuple[str, str], list[str]]:
        choices = ((key, value) for key, value in self.decisions.values.items() if value.rivals)
        return grouped({key: (v.field, v.kind.document_of(v.anchors[0])) for key, v in choices})
