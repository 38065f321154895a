"""What several people's versions agree on, and the conflicts between them."""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from typing import Generic, TypeVar

from boe_gui.corpus import Layer, Span
from boe_gui.corpus.topics import natural_key
from boe_gui.project.edits.versions import Version

from .sites import Site, is_added, sites_of
from .snapshots import by_person

Member = TypeVar("Member", bound=Hashable)


class Kind(StrEnum):
    """In the order in which conflicts are best settled: chains are made of mentions."""

    MENTION = "mention"
    EVENT_CHAIN = "event_chain"
    ENTITY_CHAIN = "entity_chain"
    STORY = "story"


CHAIN_KINDS = {Layer.EVENTS: Kind.EVENT_CHAIN, Layer.ENTITIES: Kind.ENTITY_CHAIN}


@dataclass(frozen=True)
class Overlap(Generic[Member]):
    """Confirmed groups that are connected by their shared members."""

    groups: Mapping[str, Sequence[Sequence[Member]]]  # by person
    is_agreed: bool

    @cached_property
    def members(self) -> list[Member]:
        return list(
            dict.fromkeys(key for groups in self.groups.values() for group in groups for key in group)
        )


@dataclass(frozen=True, eq=False)
class Conflict:
    kind: Kind
    key: str  # stays the same for as long as the same people say the same
    sites: Sequence[Site] = ()  # the mention, or the members of the chains
    chains: Overlap[Site] | None = None
    stories: Overlap[str] | None = None

    @property
    def documents(self) -> list[str]:
        return self.stories.members if self.stories else list(dict.fromkeys(site.doc for site in self.sites))

    @property
    def people(self) -> list[str]:
        overlap = self.chains or self.stories
        return list(overlap.groups) if overlap else sorted({*self.sites[0].claims, *self.sites[0].lacking})

    def to_json(self) -> dict[str, object]:
        versions: Mapping[str, object]
        if self.stories:
            versions = self.stories.groups
        elif self.chains:
            versions = {
                person: [[str(span_of(site, person)) for site in chain] for chain in chains]
                for person, chains in self.chains.groups.items()
            }
        else:
            site = self.sites[0]
            versions = dict.fromkeys(self.people) | {
                person: {"mention": str(span_of(site, person)), "slot": claim.slot, "subtype": claim.subtype}
                for person, claim in site.claims.items()
            }
        difference = {"difference": self.sites[0].difference} if self.kind is Kind.MENTION else {}
        return {
            "id": self.key,
            "kind": self.kind,
            **difference,
            "documents": self.documents,
            "versions": versions,
        }


def span_of(site: Site, person: str) -> Span:
    return Span(site.doc, site.claims[person].tokens)


class Comparison:
    def __init__(self, versions: Iterable[Version]) -> None:
        self.people = people = by_person(versions)
        self._documents = {person: set(version.documents) for person, version in people.items()}
        confirmed = {person: set(version.confirmed_documents) for person, version in people.items()}
        names = sorted({name for version in people.values() for name in version.claims}, key=natural_key)
        self.confirmed_by = {
            name: [person for person in people if name in confirmed[person]] for name in names
        }
        self.sites = {name: sites_of(name, people, self.confirmed_by[name]) for name in names}

    @cached_property
    def chains(self) -> Mapping[Layer, list[Overlap[Site]]]:
        site_of = {
            (p, c.id): site for sites in self.sites.values() for site in sites for p, c in site.claims.items()
        }

        def in_layer(layer: Layer) -> list[Overlap[Site]]:
            groups = {
                person: [[site_of[person, key] for key in chain] for chain in version.chains[layer]]
                for person, version in self.people.items()
            }
            return list(overlaps(groups, lambda person, site: self.has(person, site, layer)))

        return {layer: in_layer(layer) for layer in Layer}

    @cached_property
    def stories(self) -> list[Overlap[str]]:
        groups = {person: version.stories for person, version in self.people.items()}
        return list(overlaps(groups, lambda person, name: name in self._documents[person]))

    def has(self, person: str, site: Site, layer: Layer) -> bool:
        """Whether the person had this mention in this layer, and so could have put it in a chain."""
        if person in site.claims:
            return site.claims[person].slot.layer is layer
        return (
            site.doc in self._documents[person] and person not in site.lacking and not is_added(site.forms[0])
        )

    @cached_property
    def conflicts(self) -> list[Conflict]:
        sites = (site for sites in self.sites.values() for site in sites if site.difference)
        found = [Conflict(Kind.MENTION, _key(site.content), [site]) for site in sites]
        for layer, kind in CHAIN_KINDS.items():
            for each in (each for each in self.chains[layer] if not each.is_agreed):
                said = [
                    (p, [[span_of(s, p) for s in chain] for chain in own]) for p, own in each.groups.items()
                ]
                found.append(Conflict(kind, _key((kind.value, said)), each.members, chains=each))
        found += [
            Conflict(Kind.STORY, _key(each.groups), stories=each)
            for each in self.stories
            if not each.is_agreed
        ]
        return sorted(
            found, key=lambda one: (list(Kind).index(one.kind), min(map(natural_key, one.documents)))
        )


def overlaps(
    groups: Mapping[str, Sequence[Sequence[Member]]], has: Callable[[str, Member], bool]
) -> Iterator[Overlap[Member]]:
    """People agree where their groups are the same among the members that both had."""
    listed = [(person, group) for person, own in groups.items() for group in own]
    holders: dict[Member, list[int]] = {}
    for number, (_, group) in enumerate(listed):
        for member in group:
            holders.setdefault(member, []).append(number)
    seen: set[int] = set()
    for start in (start for start in range(len(listed)) if start not in seen):
        connected = [start]
        seen.add(start)
        for number in connected:
            fresh = {other for member in listed[number][1] for other in holders[member]} - seen
            connected += fresh
            seen |= fresh
        together = [listed[number] for number in sorted(connected)]
        own: dict[str, list[Sequence[Member]]] = {}
        for person, group in together:
            own.setdefault(person, []).append(group)
        agreed = len(own) == len(together) and all(
            {key for key in ours if has(them, key)} == {key for key in theirs if has(us, key)}
            for (us, ours), (them, theirs) in combinations(together, 2)
        )
        yield Overlap(own, agreed)


def _key(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]
