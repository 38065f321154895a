"""Merges the mentions' templates into those of one story's events."""

import datetime
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from boe_gui.corpus import Document, Slot
from boe_gui.event_table.choices import NO_CHOICES, Choices, RowChoices
from boe_gui.event_table.fields import TOLLS, Field
from boe_gui.language.reprints import shares_of_voice
from boe_gui.model.resolution import Prediction
from boe_gui.slots import DocumentSlots, Filler, Happened, MentionTemplate, Participant, Place, Town
from boe_gui.slots.dates.periods import from_iso
from boe_gui.slots.places.locations import town_in
from boe_gui.slots.places.naming import names_hospital

from .action import fill_action, fill_happened
from .casualties import fill_casualties
from .dating import fill_date, fill_time, plausible
from .participants import fill_participants
from .places import fill_place
from .ranking import shares
from .telling import follow_ups
from .values import Evidence, Filling

_FROM_THE_STORY = 0.5  # what another mention's day or place counts for the main event
_INCIDENT_DAY = 2.0  # so that the day of an article's incident counts as much as a mention's own
_FAR_DOWN = 0.4  # what a participant counts in the least central of its mentions
_ADDED = 10.0  # a person's filler outweighs the model's
# Of the weight of its article's main mention. Events share their day more often than their place.
_LENDING_FROM = {Slot.TIME: 0.1, Slot.LOCATION: 0.25}
_STATUSES = {status.value: status for status in Happened}


@dataclass(frozen=True, kw_only=True)
class StorySource:
    """All that a story's events are made from. Chains are numbered by their place in `chains`."""

    id: str
    name: str
    members: tuple[str, ...]  # its documents, the most senior first
    documents: tuple[Document, ...]  # those, and any others that its chains reach into
    chains: tuple[tuple[str, ...], ...]  # each with its most senior mention first
    event_ids: tuple[str, ...]
    named: Mapping[str, Participant]  # the names that confirmed links supply, by mention id
    placed: Mapping[str, Place]  # the names in doubt that the other stories settle
    namesake: Callable[[str], Place | None] = field(compare=False)  # the same, for a name that is typed
    confirmed: frozenset[str] = frozenset()
    confirmed_documents: frozenset[str] = frozenset()
    rows: Mapping[int, RowChoices] = field(default_factory=dict)
    is_rejected: bool = False

    def said(self, chain: int) -> RowChoices:
        return self.rows.get(chain, NO_CHOICES)

    def with_choices(self, prediction: Prediction, choices: Choices) -> "StorySource":
        labels = (prediction.chain_of[members[0]] for members in self.chains)
        return replace(
            self,
            confirmed=frozenset(filter(choices.confirmed.__contains__, itertools.chain(*self.chains))),
            confirmed_documents=frozenset(filter(choices.confirmed_documents.__contains__, self.members)),
            rows={at: choices.rows[label] for at, label in enumerate(labels) if label in choices.rows},
            is_rejected=prediction.cluster_of[self.members[0]] in choices.rejected_stories,
        )

    def towns_near(self, typed: str) -> list[Town]:
        name = _town_name(typed)
        return [Town(name, place.extent, place)] if (place := self.namesake(name)) else []

    def typed_namesakes(self) -> dict[str, Place | None]:
        """All that its rows can ask of `namesake`."""
        typed = filter(None, (row.given.get(Field.LOCATION) for row in self.rows.values()))
        return {name: self.namesake(name) for name in map(_town_name, typed)}

    @property
    def main(self) -> int | None:
        """The person's choice. Of several, a row that was confirmed in this very story stays in front."""
        claims = [
            (bool(row.fixed and row.fixed.story == self.id), bool(row.fixed), row.main_since, chain)
            for chain, row in self.rows.items()
            if row.main_since is not None and not row.is_rejected
        ]
        seen = (chain for chain, row in self.rows.items() if row.was_in_view and not row.is_rejected)
        return (
            max(claims)[-1] if claims else max(seen, key=lambda chain: len(self.chains[chain]), default=None)
        )


class StoryReading:
    def __init__(self, source: StorySource, slots: Mapping[str, DocumentSlots]) -> None:
        self.source, self._slots = source, slots
        self._published = {document.name: slots[document.name].published for document in source.documents}
        templates = {key: one for name in self._published for key, one in slots[name].templates.items()}
        self._chains = [[templates[key] for key in members] for members in source.chains]
        self._happened = [self._fill_happened(chain) for chain in range(len(self._chains))]
        self.statuses = [Happened(filling.text) for filling in self._happened]
        self._voice = shares_of_voice(source.documents)
        self.shares = shares(self._chains, self.statuses, self._voice)
        # Chains are in order of seniority, which breaks ties.
        main = source.main
        self.order = sorted(
            range(len(self._chains)),
            key=lambda n: (n != main, source.said(n).gives_way, -round(self.shares[n], 9)),
        )

    @cached_property
    def reports(self) -> list[str]:
        """The story's documents, the earliest first."""
        return sorted(self.source.members, key=lambda name: self._published[name] or datetime.date.max)

    def mentions(self, chain: int) -> Sequence[MentionTemplate]:
        return self._chains[chain]

    def follow_ups(self) -> set[int]:
        return set(follow_ups(self._chains, self.order, self.statuses, self._slots[self.reports[0]]))

    def template(self, chain: int) -> dict[Field, Filling]:
        said = self.source.said(chain)
        template = self._template(chain, said.given)
        return {name: one._replace(is_edited=name in said.values) for name, one in template.items()}

    def offered(self, chain: int) -> dict[Field, Filling]:
        """What the documents say, whatever a person has set or confirmed."""
        return self._template(chain, {}) | {
            Field.HAPPENED: fill_happened(self._chains[chain], self._published)
        }

    def _template(self, chain: int, edited: Mapping[Field, str]) -> dict[Field, Filling]:
        mentions, status = self._chains[chain], self.statuses[chain]
        found = list(self._evidence(mentions))
        if chain == self.order[0]:
            found = [*map(self._by_centrality, found), *self._from_the_story(mentions, status)]
            found = [one for one in found if not self._is_aftercare(one)]
        evidence: dict[Slot, list[Evidence]] = defaultdict(list)
        for one in _once_each(found):
            voice = 1 if one.phrase.is_added else self._voice[one.doc]
            evidence[one.phrase.slot].append(one if voice == 1 else one._replace(weight=one.weight * voice))
        times = plausible(evidence[Slot.TIME], mentions, status, self._published)
        date = fill_date(times)
        if Field.DATE in edited:
            date = date.set_to(edited[Field.DATE], period=from_iso(edited[Field.DATE]))
        location = fill_place(evidence[Slot.LOCATION], is_main=chain == self.order[0])
        if Field.LOCATION in edited:
            text = edited[Field.LOCATION]
            location = location.set_to(
                text, town=town_in(text, [*location.towns, *self.source.towns_near(text)])
            )
        participants = fill_participants([*evidence[Slot.HUMAN], *evidence[Slot.NON_HUMAN]], len(mentions))
        agreeing = [one for one in mentions if one.happened is status]
        template = {
            Field.ACTION: fill_action(agreeing or [replace(one, happened=status) for one in mentions]),
            Field.DATE: date,
            Field.TIME: fill_time(times, date.chosen[0].period if date.chosen else None),
            Field.LOCATION: location,
            Field.HUMAN: participants[Slot.HUMAN],
            Field.NON_HUMAN: participants[Slot.NON_HUMAN],
            Field.HAPPENED: self._happened[chain],
        }
        # The toll is the story's, and so stands on its main event.
        reports = [self._slots[name] for name in self.source.members] if chain == self.order[0] else []
        template |= zip(TOLLS, fill_casualties(reports), strict=True)
        in_words = (Field.ACTION, Field.TIME, Field.HUMAN, Field.NON_HUMAN, *TOLLS)
        return template | {name: template[name].set_to(edited[name]) for name in in_words if name in edited}

    def _fill_happened(self, chain: int) -> Filling:
        filling = fill_happened(self._chains[chain], self._published)
        edited = self.source.said(chain).given.get(Field.HAPPENED, "")
        return filling.set_to(edited) if edited in _STATUSES else filling

    def _evidence(self, mentions: Iterable[MentionTemplate]) -> Iterator[Evidence]:
        for mention in mentions:
            for filler in mention.fillers:
                weight = _ADDED if filler.is_added else filler.confidence
                shown = self._placed(self._named(filler))
                yield Evidence(mention.mention.doc, shown, weight, filler.is_own, mention.mention.id)

    def _placed(self, filler: Filler) -> Filler:
        town = filler.town
        place = self.source.placed.get(town.name) if town else None
        return (
            filler._replace(town=town._replace(place=place, extent=place.extent))
            if town and place
            else filler
        )

    def _named(self, filler: Filler) -> Filler:
        named, who = self.source.named, filler.participant
        if not named or who is None:
            return filler
        keys = (filler.key,) if who.name else (filler.key, *who.mentions)
        known = next(filter(None, map(named.get, keys)), None)
        return filler._replace(text=known.text, participant=known) if known else filler

    def _by_centrality(self, evidence: Evidence) -> Evidence:
        """A main event's long chain has strays, so a participant counts by how central its mention is."""
        if evidence.phrase.participant is None or evidence.phrase.is_added:
            return evidence
        slots = self._slots[evidence.doc]
        weight = _FAR_DOWN + (1 - _FAR_DOWN) * _weight(slots.templates[evidence.action], slots)
        return evidence._replace(weight=evidence.weight * weight)

    def _is_aftercare(self, evidence: Evidence) -> bool:
        """A hospital is where the victims were taken or died, unless the harm itself was done there."""
        if (
            evidence.phrase.slot is not Slot.LOCATION
            or evidence.phrase.is_added
            or not names_hospital(evidence.phrase.text)
        ):
            return False
        mention = self._slots[evidence.doc].templates.get(evidence.action)
        return not (mention and mention.is_harm and mention.family != "die" and evidence.phrase.is_own)

    def _from_the_story(self, mentions: Sequence[MentionTemplate], status: Happened) -> Iterator[Evidence]:
        """What the articles say of their main event in mentions that its chain has missed.

        Any slot may come from the same verb, or from an article's main mention in the same sentence. A noun
        such as "the attack" also takes the harm that the articles lead with. Other central mentions and the
        setting give the day and the place alone. What a person dropped does not come back this way.
        """
        families = {one.family for one in mentions if not one.is_light}
        is_incident = 2 * sum(one.is_noun for one in mentions) > len(mentions)
        # A person may have made a later event the main one, and the incident's day is not its day.
        is_led_with = any(self._slots[one.mention.doc].leads_with(one) for one in mentions)
        tells_the_incident = status is Happened.YES and (is_led_with or self.source.main is None)
        sentences = {(one.mention.doc, one.sentence) for one in mentions}
        dropped = {key for one in mentions for key in one.mention.dropped_fillers}
        for slots in map(self._slots.__getitem__, self.source.members):
            found = [
                Evidence(slots.document.name, self._placed(one), one.confidence / _FROM_THE_STORY)
                for one in slots.settings
            ]
            found += _incident_day(slots) if tells_the_incident else []
            for other in slots.templates.values():
                if other.sentence in slots.incident.recalled:
                    continue
                is_near = (other.mention.doc, other.sentence) in sentences
                is_beside, weight = is_near and slots.leads_with(other), _weight(other, slots)
                is_harm = is_incident and other.is_harm and (is_near or weight > _LENDING_FROM[Slot.LOCATION])
                is_kin = (other.family in families or is_beside or is_harm) and other.happened is status
                if is_kin or other.happened is Happened.YES:
                    found += (
                        one._replace(weight=one.phrase.confidence * weight)
                        for one in self._evidence([other])
                        if one.is_own and (is_kin or weight > _LENDING_FROM.get(one.phrase.slot, 1))
                    )
            for one in found:
                who = one.phrase.participant
                if dropped.isdisjoint((one.phrase.key, *(who.mentions if who else ()))):
                    yield one._replace(weight=one.weight * (1 if who else _FROM_THE_STORY), is_own=False)


def _town_name(typed: str) -> str:
    return typed.rpartition(",")[2].strip()


def _incident_day(slots: DocumentSlots) -> list[Evidence]:
    """Nothing from a follow-up whose main mention is still its own news, which has another day."""
    incident, time = slots.incident, slots.incident.time
    if time is None or (incident.is_follow_up and not (slots.main and slots.main.sentence == time.sentence)):
        return []
    is_sure = incident.is_day_firm or incident.is_follow_up
    return [Evidence(slots.document.name, time, _INCIDENT_DAY if is_sure else 1)]


def _weight(mention: MentionTemplate, slots: DocumentSlots) -> float:
    """From 0 to 1, for one that is as central as its document's main mention."""
    return min(1, math.sqrt(mention.centrality / (slots.main or mention).centrality))


def _once_each(evidence: Iterable[Evidence]) -> Iterable[Evidence]:
    """Words count once, however many of the chain's mentions they belong to."""
    claims: dict[tuple[str, tuple[int, ...], str], list[Evidence]] = defaultdict(list)
    for one in evidence:
        claims[one.doc, one.phrase.tokens, one.phrase.text].append(one)
    return map(_best_claim, claims.values())


def _best_claim(claims: Sequence[Evidence]) -> Evidence:
    """In "a fire killed two workers" the verb is surer of them than the noun is, and lends it that."""
    best = max(claims, key=lambda one: (one.is_own, one.weight))
    phrase = best.phrase
    if not (best.is_own and phrase.participant and phrase.confidence):
        return best
    surest = max(one.phrase.confidence for one in claims if one.phrase.role is phrase.role)
    return best._replace(weight=best.weight * surest / phrase.confidence)
