"""Edits that confirm chains, documents and stories as they stand, or reopen them."""

from collections.abc import Iterable, Iterator, Sequence

from boe_gui.corpus import InputError, Layer, Mention
from boe_gui.corpus.labels import grouped
from boe_gui.corpus.wording import counted
from boe_gui.model.resolution import Prediction

from . import operations
from .edit import Edit
from .mention_groups import layer_of, mentions_of, named
from .operations import KeepMentions, KeptMention, Operation
from .working_copy import WorkingCopy


def keeping(work: WorkingCopy, keys: Sequence[str]) -> list[KeepMentions]:
    by_document = grouped({mention: mention.doc for mention in mentions_of(work, keys)})
    return [KeepMentions(doc, _kept(mentions)) for doc, mentions in by_document.items()]


def confirm_chains(work: WorkingCopy, chains: Sequence[Sequence[str]]) -> Edit:
    """Each chain is given by all its members."""
    if not (chains := unconfirmed(work, chains)):
        raise InputError("That is confirmed already.")
    what = f"the chain of {named(work, chains[0])}" if len(chains) == 1 else counted(len(chains), "chain")
    kept = keeping(work, [key for chain in chains for key in chain])
    return Edit(f"Confirm {what}", (*kept, *confirming(work, chains)), (chains[0][0],))


def confirm_revised(
    work: WorkingCopy, chain: Sequence[str], strays: Sequence[str], outsiders: Sequence[str]
) -> Edit:
    """In one step, the strays leave for a new chain, the outsiders join, and the chain is confirmed."""
    if not (strays or outsiders):
        return confirm_chains(work, [chain])
    if not (staying := [key for key in chain if key not in strays]):
        raise InputError("Every mention of the chain is ticked, so nothing would be left of it.")
    layer, members = layer_of(work, [*chain, *outsiders]), [*staying, *outsiders]
    confirmed = work.constraints_by_layer[layer].confirmed_chain_of
    earlier = next((confirmed[key].members for key in staying if key in confirmed), ())
    whole = tuple(key for key in dict.fromkeys((*earlier, *members)) if key not in strays)
    made: tuple[Operation, ...] = (
        *([operations.MoveMentions(tuple(strays), (), layer)] if strays else []),
        *([operations.MoveMentions(tuple(outsiders), (staying[0],), layer)] if outsiders else []),
        *keeping(work, members),
        operations.ConfirmChain(whole, layer, len(work.corpus.added)),
    )
    changes = [f"less {counted(len(strays), 'stray')}"] * bool(strays) + [
        f"with {counted(len(outsiders), 'outsider')}"
    ] * bool(outsiders)
    return Edit(
        f"Confirm the chain of {named(work, staying[:1])}, {' and '.join(changes)}", made, (staying[0],)
    )


def confirm_new_chain(work: WorkingCopy, members: Sequence[str]) -> Edit:
    layer = layer_of(work, members)
    made: tuple[Operation, ...] = (
        operations.MoveMentions(tuple(members), (), layer),
        *keeping(work, members),
        operations.ConfirmChain(tuple(members), layer, len(work.corpus.added)),
    )
    return Edit(f"Confirm {named(work, members)} as a chain", made, (members[0],))


def reopen_chain(work: WorkingCopy, key: str) -> Edit:
    layer = layer_of(work, [key])
    if key not in work.constraints_by_layer[layer].confirmed_chain_of:
        raise InputError(f"The chain of {named(work, [key])} is not confirmed, so it is open already.")
    return Edit(f"Reopen the chain of {named(work, [key])}", (operations.ReopenChain((key,), layer),), (key,))


def confirm_mentions(work: WorkingCopy, doc: str) -> Edit:
    """The document has just the mentions that it has now, the detected ones included."""
    return Edit(f"Confirm the mentions of {doc}", tuple(_confirming_mentions(work, [doc])), (doc,))


def confirm_story(work: WorkingCopy, prediction: Prediction, doc: str) -> Edit:
    """Its documents, their mentions, and every chain of the prediction's layer that has a mention in it."""
    documents = [name for name in prediction.cluster_with(doc) if name in work.corpus.document]
    if not documents:
        raise InputError(f"{doc} is not among the documents that were resolved.")
    keys = [m.id for name in documents for m in work.corpus.document[name].mentions_in(prediction.layer)]
    numbers = dict.fromkeys(prediction.chain_of[key] for key in keys if key in prediction.chain_of)
    corpus = work.corpus.in_layer(prediction.layer)
    standing = [list(filter(corpus.is_in_layer, prediction.chain_members[number])) for number in numbers]
    chains = unconfirmed(work, [*standing, *([key] for key in keys if key not in prediction.chain_of)])
    own = set(keys)
    made = (
        *_confirming_mentions(work, documents),
        *keeping(work, [key for chain in chains for key in chain if key not in own]),
        *confirming(work, chains),
        operations.ConfirmStory(tuple(documents), len(work.corpus.added)),
    )
    return Edit(f"Confirm the story of {doc} ({counted(len(documents), 'document')})", made, (doc,))


def reopen_story(work: WorkingCopy, doc: str, layer: Layer) -> Edit:
    """Its documents and mentions are open again, and so are its chains in this layer."""
    if (story := work.constraints.confirmed_story_of.get(doc)) is None:
        raise InputError(f"The story of {doc} is not confirmed, so it is open already.")
    documents = [work.corpus.document[name] for name in story.members if name in work.corpus.document]
    keys = (m.id for document in documents for m in document.mentions)
    made: tuple[Operation, ...] = (
        operations.ReopenStory((doc,)),
        operations.ReopenChain(
            tuple(filter(work.constraints_by_layer[layer].confirmed_chain_of.__contains__, keys)), layer
        ),
        *(operations.ReviewDocument(name, False) for name in story.members),
    )
    return Edit(f"Reopen the story of {doc}", made, (doc,))


def unconfirmed(work: WorkingCopy, chains: Iterable[Sequence[str]]) -> list[Sequence[str]]:
    def is_confirmed(chain: Sequence[str]) -> bool:
        confirmed = work.constraints_by_layer[layer_of(work, chain)].confirmed_chain_of
        return all(key in confirmed for key in chain)

    return [chain for chain in chains if chain and not is_confirmed(chain)]


def confirming(work: WorkingCopy, chains: Iterable[Sequence[str]]) -> Iterator[Operation]:
    """Confirmed members that are not being resolved now, as in another topic, stay in their chain."""
    for chain in chains:
        layer = layer_of(work, chain)
        confirmed = work.constraints_by_layer[layer].confirmed_chain_of
        earlier = next((confirmed[key].members for key in chain if key in confirmed), ())
        yield operations.ConfirmChain(tuple(dict.fromkeys((*earlier, *chain))), layer, len(work.corpus.added))


def _confirming_mentions(work: WorkingCopy, documents: Iterable[str]) -> Iterator[Operation]:
    for name in documents:
        yield KeepMentions(name, _kept(work.corpus.document[name].mentions), only=True)
        yield operations.ReviewDocument(name, True)


def _kept(mentions: Iterable[Mention]) -> tuple[KeptMention, ...]:
    return tuple(KeptMention(mention.id, mention.tokens, mention.slot) for mention in mentions)
