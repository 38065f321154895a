"""Lines up the mentions of several people. A site is one mention, as each of them has it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from boe_gui.corpus import Document
from boe_gui.project.edits.versions import Claim, Version


@dataclass(eq=False)
class Site:
    doc: str
    claims: dict[str, Claim] = field(default_factory=dict)  # by person, of those who have the mention
    lacking: set[str] = field(default_factory=set)  # those who say that there is none
    deleted: Claim | None = None  # as it stood before they deleted it

    @property
    def forms(self) -> list[Claim]:
        """The ways in which it is marked, the first person's first."""
        return [self.claims[person] for person in sorted(self.claims)] or [*filter(None, [self.deleted])]

    @property
    def difference(self) -> str | None:
        """What people disagree on, if anything."""
        claims = self.claims.values()
        if claims and self.lacking:
            return "missing"
        parts = {"ends": "tokens", "slot": "slot", "subtype": "subtype"}
        return next(
            (name for name, part in parts.items() if len({getattr(c, part) for c in claims}) > 1), None
        )

    @property
    def content(self) -> tuple[object, ...]:
        """Equal for two sites about which the same people say the same."""
        return (
            self.doc,
            tuple((person, *self.claims[person][1:]) for person in sorted(self.claims)),
            tuple(sorted(self.lacking)),
            self.deleted and self.deleted.tokens,
        )


def sites_of(doc: str, people: Mapping[str, Version], confirmed_by: Iterable[str]) -> list[Site]:
    """Mentions are one if they have the same words; or else the same id; or else overlap, one being added."""
    said = [(person, claim) for person, version in people.items() for claim in version.claims.get(doc, ())]
    by_span: dict[tuple[int, ...], Site] = {}
    for person, claim in said:
        if claim.is_mention:
            by_span.setdefault(claim.tokens, Site(doc)).claims[person] = claim
    sites = [by_span[span] for span in sorted(by_span)]
    speakers = len({person for person, _ in said})
    for are_one in (_share_an_id, _overlap) if speakers > 1 else ():
        _merge(sites, [site for site in sites if len(site.claims) < speakers], are_one)

    by_id = {claim.id: site for site in sites for claim in site.claims.values()}
    for person, claim in said:
        if not claim.is_mention:
            if claim.id not in by_id:
                sites.append(by_id.setdefault(claim.id, Site(doc, deleted=claim)))
            by_id[claim.id].lacking |= {person} - by_id[claim.id].claims.keys()
    for site in sites:
        site.lacking |= set(confirmed_by) - site.claims.keys()
    return sorted(sites, key=lambda site: site.forms[0].tokens)


def _merge(sites: list[Site], partial: Sequence[Site], are_one: Callable[[Claim, Claim], bool]) -> None:
    for at, site in enumerate(partial):
        for other in partial[at + 1 :] if site.claims else ():
            pairs = ((a, b) for a in site.claims.values() for b in other.claims.values())
            if site.claims.keys().isdisjoint(other.claims) and any(are_one(*pair) for pair in pairs):
                site.claims, other.claims = site.claims | other.claims, {}
                sites.remove(other)


def _share_an_id(first: Claim, second: Claim) -> bool:
    return first.id == second.id


def _overlap(first: Claim, second: Claim) -> bool:
    return (is_added(first) or is_added(second)) and not set(first.tokens).isdisjoint(second.tokens)


def is_added(claim: Claim) -> bool:
    """Whether a person made the mention, rather than the source or the tagger."""
    return claim.id.endswith("+")


def ids_in(document: Document, sites: Sequence[Site]) -> dict[Site, str]:
    """Each site's mention in the collecting project, or a free id where that has none."""
    at_span = {mention.tokens: mention.id for mention in document.mentions}
    ways: tuple[Callable[[Claim], str | None], ...] = (
        lambda claim: claim.id if at_span.get(claim.tokens) == claim.id else None,
        lambda claim: claim.id if claim.id in document.mention else None,
        lambda claim: at_span.get(claim.tokens) if claim.is_mention else None,
    )
    ids: dict[Site, str] = {}
    taken: set[str] = set()
    for way in ways:
        for site in (site for site in sites if site not in ids):
            if found := next((key for key in map(way, site.forms) if key and key not in taken), None):
                taken.add(ids.setdefault(site, found))
    for site in (site for site in sites if site not in ids):
        ids[site] = min(claim.id for claim in site.forms)
        while ids[site] in taken or ids[site] in document.mention:
            ids[site] += "+"
        taken.add(ids[site])
    return ids
