"""The rows of one story, which are kept until something that they are made from changes."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from boe_gui.corpus import Progress, doc_of, silent
from boe_gui.corpus.packing import digest, folded, unfolded
from boe_gui.decisions.state import FixedRow
from boe_gui.slots import DocumentSlots, Place, Role
from boe_gui.slots.gazetteer import Extent
from boe_gui.system.kept import Kept
from boe_gui.system.spare_cores import Task, work_ahead

from .choices import RowChoices
from .event import Event
from .fields import Field
from .filling.later_reports import ASKED, asks, substance
from .filling.story import StoryReading, StorySource
from .filling.telling import addresses, best_sentence
from .filling.values import Filling

# The cells that a confirmed row keeps beside its fields, each for as long as these fields stay.
_PARTICIPANTS = (Field.HUMAN, Field.NON_HUMAN)
_FOLLOWING = {"sentence": (), "actor": _PARTICIPANTS, "affected": _PARTICIPANTS}


class _Rows(NamedTuple):
    told: tuple[Event, ...]
    others: bytes  # folded, since they are a hundred times as many and are seldom shown


_ROWS = Kept("rows", _Rows)
_MENTIONS_A_SECOND = 5_000  # on one core
_STAGE = "Filling events"


class _Sendable(NamedTuple):
    """A story with nothing of the others, and so small enough to send."""

    key: str
    source: StorySource
    slots: Mapping[str, DocumentSlots]


@lru_cache(maxsize=16)
def _unfolded(others: bytes) -> tuple[Event, ...]:
    return unfolded(tuple[Event, ...], others)


@dataclass(frozen=True)
class Story:
    source: StorySource
    key: str
    # By rank: its first event, its other main events and follow-ups, and any that a person has ruled on.
    told: tuple[Event, ...]
    _others: bytes = field(repr=False)

    @property
    def events(self) -> tuple[Event, ...]:
        """By rank, the rejected ones too. Another call may give copies, so compare them by id."""
        return tuple(sorted((*self.told, *_unfolded(self._others)), key=attrgetter("rank")))

    def event_with(self, member: str) -> Event:
        told = (event for event in self.told if member in event.members)
        return next(told, None) or next(event for event in _unfolded(self._others) if member in event.members)


def stories_of(
    sources: Sequence[StorySource],
    slots: Mapping[str, DocumentSlots],
    previous: Mapping[str, Story] | None = None,
    progress: Progress = silent,
) -> list[Story]:
    """`previous`, by id, only saves time."""

    def made(wanted: Sequence[StorySource]) -> Iterator[_Rows]:
        for done, source in enumerate(wanted):
            progress(_STAGE, done, len(wanted))
            yield _rows(source, slots)

    known = {story.key: _Rows(story.told, story._others) for story in (previous or {}).values()}
    keys = []
    for done, source in enumerate(sources):
        progress("Reading stories", done, len(sources))
        keys.append(_key(source, slots))
    fresh = {key: source for key, source in zip(keys, sources, strict=True) if key not in known}
    missing = ((key, fresh[key]) for key in _ROWS.missing(fresh))
    tasks = [
        Task(sum(map(len, source.chains)) / _MENTIONS_A_SECOND, partial(_sendable, key, source, slots))
        for key, source in missing
    ]
    work_ahead(_keep_rows, tasks, _STAGE, progress)
    known.update(zip(fresh, _ROWS.each(list(fresh), list(fresh.values()), made), strict=True))
    return [Story(source, key, *known[key]) for key, source in zip(keys, sources, strict=True)]


def story_now(source: StorySource, slots: Mapping[str, DocumentSlots]) -> Story:
    """Without the cache, whose file another process or a run may be holding."""
    return Story(source, _key(source, slots), *_rows(source, slots))


def _sendable(key: str, source: StorySource, slots: Mapping[str, DocumentSlots]) -> _Sendable:
    own = {document.name: slots[document.name] for document in source.documents}
    return _Sendable(key, replace(source, namesake=source.typed_namesakes().get), own)


def _keep_rows(story: _Sendable, progress: Progress) -> None:
    _ROWS.put({story.key: _rows(story.source, story.slots)})


def _key(source: StorySource, slots: Mapping[str, DocumentSlots]) -> str:
    return digest(
        vars(source)
        | {
            "documents": [slots[document.name].key for document in source.documents],
            "namesake": source.typed_namesakes(),
            "confirmed": sorted(source.confirmed),
            "confirmed_documents": sorted(source.confirmed_documents),
        }
    )


def _rows(source: StorySource, slots: Mapping[str, DocumentSlots]) -> _Rows:
    reading = StoryReading(source, slots)
    follow_ups = reading.follow_ups()
    told: list[Event] = []
    others: list[Event] = []
    for rank, chain in enumerate(reading.order, start=1):
        event = _event(reading, chain, rank, follow_ups, slots)
        is_told = event.is_main or event.is_follow_up or chain in source.rows
        (told if is_told else others).append(event)
    return _Rows(tuple(told), folded(others))


def fixed_row(
    event: Event, source: StorySource, slots: Mapping[str, DocumentSlots], said: RowChoices | None
) -> FixedRow:
    chain = source.event_ids.index(event.id)
    reading = StoryReading(replace(source, rows={**source.rows, chain: said}) if said else source, slots)
    if said:
        event = _event(reading, chain, event.rank, set(), slots)
    cells = {name.value: event.text(name) for name in Field}
    cells |= {name: getattr(event, name) for name in _FOLLOWING}
    offered, place, earlier = reading.offered(chain), event.place, source.said(chain).fixed
    return FixedRow(
        tuple(cells.items()),
        place and (*place[:5], place.extent.value),
        tuple((name.value, substance(name, offered[name])) for name in ASKED),
        event.documents,
        source.id if event.leads else earlier.story if earlier else "",
    )


def _event(
    reading: StoryReading, chain: int, rank: int, follow_ups: Set[int], slots: Mapping[str, DocumentSlots]
) -> Event:
    source, template = reading.source, reading.template(chain)
    said, members = source.said(chain), source.chains[chain]
    dates, town = template[Field.DATE].chosen, template[Field.LOCATION].town
    participants = (*template[Field.HUMAN].chosen, *template[Field.NON_HUMAN].chosen)
    documents = tuple(dict.fromkeys((*(source.members if rank == 1 else ()), *map(doc_of, members))))
    stands_alone = said.is_added or said.fixed is not None  # as the one wanted incident of a round-up does
    event = Event(
        id=source.event_ids[chain],
        story=source.id,
        story_name=source.name,
        rank=rank,
        share=reading.shares[chain],
        action=template[Field.ACTION].text,
        date=template[Field.DATE].text,
        time=template[Field.TIME].text,
        location=template[Field.LOCATION].text,
        human=template[Field.HUMAN].text,
        non_human=template[Field.NON_HUMAN].text,
        killed=template[Field.KILLED].text,
        injured=template[Field.INJURED].text,
        happened=reading.statuses[chain],
        actor="; ".join(value.text for value in participants if value.role is Role.ACTOR),
        affected="; ".join(value.text for value in participants if value.role is Role.AFFECTED),
        period=dates[0].period if dates else None,
        place=town.place if town else None,
        sentence=best_sentence(
            reading.mentions(chain), template, slots, reading.reports if rank == 1 else ()
        ),
        urls=addresses(slots[name].document for name in documents),
        own=said.own,
        members=members,
        documents=documents,
        # Stories can join, and no row that holds a person's work may drop out of sight when they do.
        is_main=rank == 1 or said.is_added or (said.main_since is not None and said.holds_work),
        is_follow_up=chain in follow_ups or said.holds_work,
        is_confirmed=source.confirmed.issuperset(members),
        is_rejected=said.is_rejected or (source.is_rejected and (rank == 1 or not stands_alone)),
        edited=tuple(name for name, filling in template.items() if filling.is_edited),
        disputes=tuple(_disputes(template, said)),
        own_disputes=tuple(
            (n, _clash(text, said.clashes[n])) for n, text in said.own.items() if n in said.clashes
        ),
    )
    return _as_fixed(event, said.fixed, reading, chain, template) if said.fixed else event


def _as_fixed(
    event: Event, fixed: FixedRow, reading: StoryReading, chain: int, template: Mapping[Field, Filling]
) -> Event:
    """What follows from a cell is kept with it, since a later gazetteer or model may derive it otherwise."""
    source, cells = reading.source, dict(fixed.cells)
    is_as_kept = {name: cells.get(name) == event.text(name) for name in Field}
    kept: dict[str, Any] = {
        name: cells[name] for name, basis in _FOLLOWING.items() if all(map(is_as_kept.get, basis))
    }
    if is_as_kept[Field.LOCATION]:
        kept["place"] = fixed.place and Place(*fixed.place[:5], Extent(fixed.place[5]))
    known = {doc_of(key) for key in event.members if key in source.confirmed}
    known |= source.confirmed_documents if event.leads else set()
    is_all_read = set(fixed.documents).issuperset(event.documents)
    return replace(
        event,
        is_confirmed=True,
        is_fixed=True,
        is_displaced=bool(fixed.story) and not event.leads,
        new_documents=tuple(name for name in event.documents if name not in known),
        asks=() if is_all_read else tuple(asks(fixed, template, reading.offered(chain))),
        **kept,
    )


def _disputes(template: Mapping[Field, Filling], said: RowChoices) -> Iterator[tuple[Field, str]]:
    for name, filling in template.items():
        if others := said.clashes.get(name):
            yield name, _clash(filling.text, others)
        elif filling.disputed:
            yield name, " or ".join(f"{one.text} ({', '.join(one.documents)})" for one in filling.disputed)


def _clash(text: str, others: Sequence[str]) -> str:
    values = (each or "nothing" for each in (text, *others))
    return f"{' or '.join(values)} ({'both' if len(others) == 1 else 'all'} set by you)"
