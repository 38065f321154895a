"""Reads a person's version out of their project."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace

from boe_gui.corpus import Confirmed, Layer, Mention, doc_of
from boe_gui.project.edits.edit import Edit
from boe_gui.project.edits.history import History
from boe_gui.project.edits.operations import CollectWork
from boe_gui.project.edits.versions import Claim, Packet, Version


def own_edits(history: History, packet: Packet | None) -> list[Edit]:
    """Those in force that were made in this project, apart from collecting others' work."""
    made = history.entries[packet.inherited if packet else 0 : history.position]
    return [edit for edit in made if not any(isinstance(each, CollectWork) for each in edit.operations[:1])]


def version_of(
    history: History, packet: Packet | None, unnamed: str, only: Container[str] | None = None
) -> Version | None:
    """None if nobody has edited it. The person is the packet's, the last edit's author, or else `unnamed`.

    What was confirmed by collecting is other people's, and is left out. With `only`, the version is all
    that stands confirmed in those documents.
    """
    edits, work = own_edits(history, packet), history.work
    if not edits:
        return None
    author = edits[-1].author
    person = packet.person if packet else author or unnamed
    first = next(edit.id for edit in edits if edit.author == author)

    def is_own(name: str) -> bool:
        return name in work.corpus.document and (only is None or name in only)

    def own_groups(groups: Iterable[Confirmed]) -> list[tuple[str, ...]]:
        collected = work.marks.team.collecting_edits if only is None else ()
        return [group.members for group in groups if group.edit not in collected]

    chains = {}
    for layer in Layer:
        corpus = work.corpus.in_layer(layer)
        groups = own_groups(work.constraints_by_layer[layer].confirmed_chains)
        standing = (tuple(sorted(filter(corpus.is_in_layer, group))) for group in groups)
        chains[layer] = tuple(
            sorted(chain for chain in standing if chain and all(is_own(doc_of(key)) for key in chain))
        )
    stories = (
        tuple(sorted(filter(is_own, story))) for story in own_groups(work.constraints.confirmed_stories)
    )
    touched = [edit.touches() for edit in edits]
    confirmed_documents = sorted(
        filter(is_own, work.marks.reviewed_documents & {n for t in touched for n in t.documents})
    )
    chained = {key for groups in chains.values() for chain in groups for key in chain}
    changed = {key for each in touched for key in each.mentions if is_own(doc_of(key))}
    return Version(
        line=packet.id if packet else f"{person}:{first}",
        person=person,
        changed=max((edit.time for edit in history.entries if edit.time), default=None),
        documents=tuple(document.name for document in history.base.documents),
        actions=sum(len(document.actions) for document in work.corpus.documents),
        confirmed_documents=tuple(confirmed_documents),
        claims=_claims(history, confirmed_documents, chained, changed),
        chains=chains,
        stories=tuple(sorted(filter(None, stories))),
    )


def _claims(
    history: History, documents: Sequence[str], chained: set[str], touched: set[str]
) -> dict[str, tuple[Claim, ...]]:
    corpus = history.work.corpus
    whole = chained.union(*(corpus.document[name].mention for name in documents))
    claims: dict[str, list[Claim]] = {name: [] for name in documents}
    for key in sorted(whole | touched):
        now, before = _claim(corpus.mention(key)), _claim(history.base.mention(key))
        if now and (key in whole or now != before):
            claims.setdefault(doc_of(key), []).append(now)
        elif before and not now:
            claims.setdefault(doc_of(key), []).append(before._replace(is_mention=False))
    return {name: tuple(claims[name]) for name in sorted(claims)}


def _claim(mention: Mention | None) -> Claim | None:
    return Claim(mention.id, mention.tokens, mention.slot, mention.tag) if mention else None


def restricted(version: Version, documents: Container[str]) -> Version:
    """What it says of these documents."""
    return replace(
        version,
        confirmed_documents=tuple(name for name in version.confirmed_documents if name in documents),
        claims={name: claims for name, claims in version.claims.items() if name in documents},
        chains={
            layer: tuple(
                kept for chain in chains if (kept := tuple(k for k in chain if doc_of(k) in documents))
            )
            for layer, chains in version.chains.items()
        },
        stories=tuple(
            kept for story in version.stories if (kept := tuple(n for n in story if n in documents))
        ),
    )


def joined(first: Version, second: Version) -> Version:
    """One person's work on two sets of documents."""
    documents = tuple(dict.fromkeys((*first.documents, *second.documents)))
    return replace(
        second,
        documents=documents,
        actions=second.actions + first.actions * (len(documents) > len(second.documents)),
        confirmed_documents=tuple(sorted((*first.confirmed_documents, *second.confirmed_documents))),
        claims=dict(sorted({**first.claims, **second.claims}.items())),
        chains={layer: tuple(sorted((*first.chains[layer], *second.chains[layer]))) for layer in Layer},
        stories=tuple(sorted((*first.stories, *second.stories))),
    )


def by_person(versions: Iterable[Version]) -> Mapping[str, Version]:
    """In the order of the names. Two projects in which one person did the same document stay apart."""
    people: dict[str, Version] = {}
    for version in versions:
        name, copies = version.person, 1
        while name in people and not people[name].claims.keys().isdisjoint(version.claims):
            name = f"{version.person} ({(copies := copies + 1)})"
        people[name] = joined(people[name], version) if name in people else version
    return dict(sorted(people.items()))
