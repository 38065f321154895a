"""How far each pair of people agree, by story and overall, and how far each person has got."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from boe_gui.corpus import Layer, Slot, Span, doc_of
from boe_gui.corpus.labels import grouped
from boe_gui.corpus.topics import natural_key
from boe_gui.project.edits.versions import Version
from boe_gui.scoring.alpha import alpha
from boe_gui.scoring.metrics import measure

from .comparison import Comparison


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """F1 is in percent. None stands where the two have confirmed nothing in common."""

    people: tuple[str, str]
    story: tuple[str, ...] | None  # its documents; None for all that the two share
    mentions: int  # that either has in a chain that was compared
    mention_f1: Mapping[Slot, float | None]
    conll: float | None
    lea: float | None
    alpha: float | None


class PersonProgress(NamedTuple):
    person: str
    documents: int
    confirmed_documents: int
    actions: int
    confirmed_actions: int
    confirmed_stories: int


def progress_of(comparison: Comparison) -> list[PersonProgress]:
    return [
        PersonProgress(
            person,
            len(v.documents),
            len(v.confirmed_documents),
            v.actions,
            sum(map(len, v.chains[Layer.EVENTS])),
            len(v.stories),
        )
        for person, v in comparison.people.items()
    ]


def agreements(comparison: Comparison, layer: Layer = Layer.EVENTS) -> list[Agreement]:
    """For each pair that shares a document: overall, and then each story."""
    sides = {person: _Side(version, layer) for person, version in comparison.people.items()}
    story_of = {
        name: tuple(sorted(each.members, key=natural_key))
        for each in comparison.stories
        for name in each.members
    }
    found = []
    for people in combinations(sides, 2):
        first, second = (sides[person] for person in people)
        if shared := sorted(first.slots.keys() & second.slots.keys(), key=natural_key):
            found.append(_agreement(people, None, first, second, shared))
            stories = grouped({name: story_of[name] for name in shared if name in story_of})
            found += [_agreement(people, story, first, second, names) for story, names in stories.items()]
    return found


def to_json(found: Sequence[Agreement]) -> dict[str, object]:
    """The figures at the top are the means over the pairs."""
    overall = [each for each in found if each.story is None]
    figures = {name: _mean(getattr(each, name) for each in overall) for name in ("conll", "lea", "alpha")}
    return {
        **figures,
        "mention_f1": {slot: _mean(each.mention_f1[slot] for each in overall) for slot in Slot},
        "pairs": [asdict(each) for each in overall],
        "stories": [asdict(each) for each in found if each.story is not None],
    }


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


class _Side:
    def __init__(self, version: Version, layer: Layer) -> None:
        self.confirmed = set(version.confirmed_documents)
        claims = {name: [claim for claim in own if claim.is_mention] for name, own in version.claims.items()}
        self.slots = {
            name: {Span(name, claim.tokens): claim.slot for claim in own} for name, own in claims.items()
        }
        tokens = {claim.id: claim.tokens for own in claims.values() for claim in own}
        self.chains: dict[str, dict[Span, int]] = {name: {} for name in claims}
        for number, chain in enumerate(version.chains[layer]):
            for key in chain:
                self.chains[doc_of(key)][Span(doc_of(key), tokens[key])] = number
        self._layer = layer

    def comparable(self, other: "_Side", names: Iterable[str]) -> dict[Span, Hashable]:
        """Its confirmed mentions that the other has confirmed too, or has said are none of this layer."""

        def is_judged(span: Span) -> bool:
            slot = other.slots[span.doc].get(span)
            is_none = span.doc in other.confirmed and (slot is None or slot.layer is not self._layer)
            return span in other.chains[span.doc] or is_none

        return {span: chain for name in names for span, chain in self.chains[name].items() if is_judged(span)}


def _agreement(
    people: tuple[str, str], story: tuple[str, ...] | None, first: _Side, second: _Side, names: Sequence[str]
) -> Agreement:
    marked: Counter[Slot] = Counter()
    alike: Counter[Slot] = Counter()
    for name in (name for name in names if name in first.confirmed and name in second.confirmed):
        marked.update((*first.slots[name].values(), *second.slots[name].values()))
        alike.update(slot for _, slot in first.slots[name].items() & second.slots[name].items())
    ours, theirs = first.comparable(second, names), second.comparable(first, names)
    metrics = measure(ours, theirs) if ours and theirs else None
    return Agreement(
        people=people,
        story=story,
        mentions=len(ours.keys() | theirs.keys()),
        mention_f1={slot: 200 * alike[slot] / marked[slot] if marked[slot] else None for slot in Slot},
        conll=metrics.conll if metrics else None,
        lea=metrics.lea.f1 if metrics else None,
        alpha=alpha(ours, theirs),
    )
