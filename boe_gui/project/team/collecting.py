"""Collects other people's projects as one edit: what they agree on is confirmed, and the rest is open."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from boe_gui.corpus import Confirmed, Layer, doc_of
from boe_gui.corpus.wording import counted
from boe_gui.project.edits import operations
from boe_gui.project.edits.edit import Edit
from boe_gui.project.edits.history import History
from boe_gui.project.edits.operations import KeepMentions, KeptMention, Operation
from boe_gui.project.edits.versions import Claim, Packet, PastEdit, Version
from boe_gui.project.edits.working_copy import WorkingCopy

from .comparison import Comparison
from .returned import Returned
from .sites import Site
from .snapshots import joined, restricted, version_of
from .standing import Standing
from .unconfirmed_work import carried_over


def collect(
    history: History, packet: Packet | None, returned: Sequence[Returned], own_name: str
) -> Edit | None:
    """None if they hold nothing new. `own_name` stands for this project's own work if that has no author."""
    work = history.work
    held = {version.line: version for version in work.marks.team.versions}
    own = version_of(history, packet, own_name, only=())
    offered = sorted((version for each in returned for version in each.versions), key=_age)
    latest = {version.line: version for version in offered if not own or version.line != own.line}
    news = [
        v
        for line, v in latest.items()
        if line not in held or (v != held[line] and _age(v) >= _age(held[line]))
    ]
    if not news:
        return None

    worked = {
        name for line, version in held.items() if not own or line != own.line for name in version.claims
    }
    untouched = work.corpus.document.keys() - worked
    if own := version_of(history, packet, own_name, only=untouched):
        own = joined(restricted(held[own.line], worked), own) if own.line in held else own
    versions = sorted(
        [*news, *([own] if own and (own.claims or own.line in held) else [])], key=lambda v: v.line
    )
    known = {edit.id for edit in history.entries} | {edit.id for edit in work.marks.team.history}
    past = {edit.id: edit for each in returned for edit in each.history if edit.id not in known}

    everyone = held | {version.line: version for version in versions}
    standing = Standing(work, Comparison(everyone[line] for line in sorted(everyone)))
    before = Comparison(work.marks.team.versions)
    rulings = _Rulings(standing, worked)
    made = (
        operations.CollectWork(tuple(versions), tuple(sorted(past.values(), key=_order))),
        *_mention_operations(standing, before, rulings),
        *carried_over([each for each in returned if each.own in news], past.keys(), standing),
        *_group_operations(standing, rulings),
    )
    people = ", ".join(sorted({version.person for version in news}))
    return Edit(f"Collect {counted(len(past), 'edit')} by {people}", made, ())


def _age(version: Version) -> datetime:
    return version.changed or datetime.min.replace(tzinfo=UTC)


def _order(edit: PastEdit) -> tuple[datetime, str]:
    return edit.time or datetime.min.replace(tzinfo=UTC), edit.author


class _Rulings:
    """What was decided here after a collection stands, whatever arrives later."""

    def __init__(self, standing: Standing, worked: set[str]) -> None:
        work = standing.work
        chains = (chain for each in work.constraints_by_layer.values() for chain in each.confirmed_chains)
        self.mentions = self._members(filter(standing.is_ruling, chains), lambda key: doc_of(key) in worked)
        self.documents = self._members(
            filter(standing.is_ruling, work.constraints.confirmed_stories), worked.__contains__
        )

    @staticmethod
    def _members(groups: Iterable[Confirmed], was_collected: Callable[[str], bool]) -> set[str]:
        return {key for group in groups if any(map(was_collected, group.members)) for key in group.members}


def _mention_operations(standing: Standing, before: Comparison, rulings: _Rulings) -> Iterator[Operation]:
    """A mention in dispute stands as the first person has it, until it is settled."""
    work, comparison = standing.work, standing.comparison
    unsettled = {
        c.sites[0]
        for c in comparison.conflicts
        if not (c.chains or c.stories) and c.key not in work.marks.settled
    }
    for name, sites in comparison.sites.items():
        unchanged = {site.content for site in before.sites.get(name, ())}
        changed = [site for site in sites if site.content not in unchanged]
        is_confirmed = bool(comparison.confirmed_by[name])
        if (document := work.corpus.document.get(name)) is None or not (
            changed or is_confirmed != bool(before.confirmed_by.get(name))
        ):
            continue
        forms = {standing.id_of(site): site.forms[0] for site in changed}
        if is_confirmed:
            unclaimed = document.mention.keys() - {standing.id_of(site) for site in sites}
            yield from map(operations.DeleteMention, sorted(unclaimed - rulings.mentions))
        yield from taking(
            work, name, {key: form for key, form in forms.items() if key not in rulings.mentions}
        )
        if (is_done := is_confirmed and unsettled.isdisjoint(sites)) != (
            name in work.marks.reviewed_documents
        ):
            yield operations.ReviewDocument(name, is_done)


def taking(work: WorkingCopy, doc: str, forms: Mapping[str, Claim | None]) -> Iterator[Operation]:
    """Makes the mentions of these ids stand as claimed."""
    kept = {key: form for key, form in forms.items() if form and form.is_mention}
    yield from (operations.DeleteMention(key) for key in forms if key not in kept)
    if kept:
        yield KeepMentions(doc, tuple(KeptMention(key, form.tokens, form.slot) for key, form in kept.items()))
    for key, form in kept.items():
        if form.subtype != (now.tag if (now := work.corpus.mention(key)) else ""):
            yield operations.SetSubtype(key, form.subtype)


def _group_operations(standing: Standing, rulings: _Rulings) -> Iterator[Operation]:
    """Confirms the agreed chains and stories, and reopens those that are no longer agreed."""
    work, comparison, added = standing.work, standing.comparison, len(standing.work.corpus.added)

    def is_agreed(site: Site) -> bool:
        return site.doc in work.corpus.document and not site.difference

    for layer in Layer:
        chains = (
            [standing.id_of(site) for site in each.members if is_agreed(site)]
            for each in comparison.chains[layer]
            if each.is_agreed
        )
        stale, fresh = _changes(
            standing, work.constraints_by_layer[layer].confirmed_chains, chains, rulings.mentions
        )
        yield from [operations.ReopenChain(stale, layer)] if stale else []
        yield from (operations.ConfirmChain(chain, layer, added) for chain in fresh)
    stories = (each.members for each in comparison.stories if each.is_agreed)
    stale, fresh = _changes(standing, work.constraints.confirmed_stories, stories, rulings.documents)
    yield from [operations.ReopenStory(stale)] if stale else []
    yield from (operations.ConfirmStory(story, added) for story in fresh)


def _changes(
    standing: Standing, now: Sequence[Confirmed], agreed: Iterable[Sequence[str]], ruled: set[str]
) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """A member of each group to reopen, and the groups to confirm."""
    wanted = dict.fromkeys(tuple(sorted(group)) for group in agreed if group and ruled.isdisjoint(group))
    stale = []
    for group in (group for group in now if group.members and ruled.isdisjoint(group.members)):
        if not standing.is_ruling(group) and tuple(sorted(group.members)) in wanted:
            del wanted[tuple(sorted(group.members))]
        else:
            stale.append(group.members[0])
    return tuple(stale), list(wanted)
