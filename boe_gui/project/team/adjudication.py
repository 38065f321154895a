"""Edits that settle a conflict: by taking one person's version, or by confirming what now stands."""

from collections import Counter
from collections.abc import Iterator, Sequence

from boe_gui.corpus import InputError, Layer
from boe_gui.model.resolution import Prediction
from boe_gui.project.edits import operations
from boe_gui.project.edits.confirmations import confirming, keeping
from boe_gui.project.edits.corrections import checked_text
from boe_gui.project.edits.edit import Edit
from boe_gui.project.edits.operations import Operation

from .collecting import taking
from .comparison import CHAIN_KINDS, Conflict, Kind, Overlap
from .sites import Site
from .standing import Standing

_LAYERS = {kind: layer for layer, kind in CHAIN_KINDS.items()}


def layer_of(conflict: Conflict) -> Layer | None:
    return _LAYERS.get(conflict.kind)


def take(standing: Standing, conflict: Conflict, person: str, note: str = "") -> Edit:
    work, added = standing.work, len(standing.work.corpus.added)
    made: list[Operation]
    if conflict.stories:
        made = [operations.ConfirmStory(tuple(story), added) for story in conflict.stories.groups[person]]
    elif conflict.chains:
        layer = _LAYERS[conflict.kind]
        chains = (
            standing.present(chain, layer) for chain in _completed(standing, conflict.chains, person, layer)
        )
        made = [operations.ConfirmChain(tuple(chain), layer, added) for chain in chains if chain]
    else:
        site = conflict.sites[0]
        claim = site.claims.get(person)
        made = [*taking(work, site.doc, {standing.id_of(site): claim})]
        made += _joining_its_chain(standing, site, claim.slot.layer, person) if claim else []
    return _settling(standing, conflict, f"Take the version of {person}", made, note)


def keep_own(standing: Standing, conflict: Conflict, prediction: Prediction | None, note: str = "") -> Edit:
    """Confirms the mention, the chains or the stories as they stand in the project now."""
    work = standing.work
    made: list[Operation] = []
    if conflict.kind is Kind.MENTION:
        if mention := standing.mention(conflict.sites[0]):
            made += keeping(work, [mention.id])
            made += _joining_its_chain(standing, conflict.sites[0], mention.slot.layer, None)
    elif (
        prediction is None
        or not prediction.cluster_of.keys() >= set(conflict.documents) & work.corpus.document.keys()
    ):
        raise InputError("Some of these documents are not resolved. Choose all topics and run again.")
    elif conflict.stories:
        stories = dict.fromkeys(tuple(prediction.cluster_with(name)) for name in conflict.documents)
        made += (operations.ConfirmStory(story, len(work.corpus.added)) for story in stories if story)
    else:
        keys = standing.present(conflict.sites, _LAYERS[conflict.kind])
        chains = dict.fromkeys(
            tuple(filter(work.corpus.mention, prediction.chain_with(key))) or (key,) for key in keys
        )
        made += (*keeping(work, [key for chain in chains for key in chain]), *confirming(work, chains))
    return _settling(standing, conflict, "Confirm an own version", made, note)


def _settling(standing: Standing, conflict: Conflict, words: str, made: list[Operation], note: str) -> Edit:
    note, doc = checked_text(note), conflict.documents[0]
    if conflict.kind is Kind.MENTION and standing.comparison.confirmed_by[doc]:
        others = standing.disputed_sites - {conflict.sites[0]}
        made += [] if any(site.doc == doc for site in others) else [operations.ReviewDocument(doc, True)]
    mention = next(filter(None, map(standing.mention, conflict.sites)), None)
    what = f"“{standing.work.corpus.text_of(mention)}” in {mention.doc}" if mention else doc
    words = (
        f"{words} for the {conflict.kind.replace('_', ' ')} of {what}"
        + f": {' '.join(note.split())}" * bool(note)
    )
    return Edit(
        words, (operations.SettleConflict(conflict.key, note), *made), (mention.id if mention else doc,)
    )


def _completed(standing: Standing, overlap: Overlap[Site], person: str, layer: Layer) -> list[list[Site]]:
    """The person's chains. A mention that they did not have goes where another person's chain mostly went."""
    chains = [list(chain) for chain in overlap.groups[person]]
    home = {site: number for number, chain in enumerate(chains) for site in chain}
    for theirs in (chain for other, own in overlap.groups.items() if other != person for chain in own):
        if unseen := [s for s in theirs if s not in home and not standing.comparison.has(person, s, layer)]:
            votes = Counter(home[site] for site in theirs if site in home)
            if not votes:
                chains.append([])
            number = votes.most_common(1)[0][0] if votes else len(chains) - 1
            chains[number] += unseen
            home |= dict.fromkeys(unseen, number)
    return chains


def _joining_its_chain(
    standing: Standing, site: Site, layer: Layer, person: str | None
) -> Iterator[Operation]:
    """A mention in dispute was kept out of its chain. It joins now, unless that chain is in dispute too."""
    overlap = next((each for each in standing.comparison.chains[layer] if site in each.members), None)
    key, confirmed = standing.id_of(site), standing.work.constraints_by_layer[layer].confirmed_chain_of
    if overlap is None or key in confirmed or any(each.chains is overlap for each in standing.open_conflicts):
        return
    people = sorted(overlap.groups, key=lambda each: each != person)
    chain: Sequence[Site] = next(chain for each in people for chain in overlap.groups[each] if site in chain)
    if mates := [
        mate
        for mate in standing.present(overlap.members if overlap.is_agreed else chain, layer)
        if mate in confirmed
    ]:
        yield operations.MoveMentions((key,), (mates[0],), layer)
    else:
        yield operations.ConfirmChain((key,), layer, len(standing.work.corpus.added))
