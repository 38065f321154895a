"""A project's finished work: its confirmed chains as a corpus with gold. No model has a say in it."""

from collections.abc import Hashable
from dataclasses import replace

from boe_gui.corpus import Corpus, Document, Gold, InputError, Layer, Mention, Origin, Span
from boe_gui.corpus.chains import gold_clusters
from boe_gui.corpus.labels import renumbered
from boe_gui.corpus.settling import with_confirmed
from boe_gui.model.resolution import Prediction

from .edits.marks import followed
from .edits.working_copy import WorkingCopy


def confirmed_chains(corpus: Corpus, work: WorkingCopy, layer: Layer) -> dict[Mention, str]:
    """A label for each confirmed mention of these documents, in the sentences that count."""
    chains = work.constraints_by_layer[layer].confirmed_chains
    label_of = {
        key: f"{layer.noun}-{number}" for number, chain in enumerate(chains, 1) for key in chain.members
    }
    mentions = (mention for document in corpus.documents for mention in document.mentions_in(layer))
    return {mention: label_of[mention.id] for mention in mentions if mention.id in label_of}


def with_other_layer(corpus: Corpus, work: WorkingCopy) -> Corpus:
    """The corpus with its other layer's confirmed chains in place of the source's, for formats with both."""
    other = next(layer for layer in Layer if layer is not corpus.layer)
    if not (chains := confirmed_chains(corpus, work, other)):
        return corpus
    source = corpus.gold_by_layer.get(other, Gold({}))
    names = followed(work.marks.chain_names, {mention.id: label for mention, label in chains.items()})
    gold = Gold(
        {**source.chain_of, **{m.span: label for m, label in chains.items()}}, {**source.names, **names}
    )
    entities: dict[str, Hashable] = {m.id: label for m, label in chains.items() if other is Layer.ENTITIES}
    return replace(
        corpus, gold_by_layer={**corpus.gold_by_layer, other: gold}, entities={**corpus.entities, **entities}
    )


def confirmed_corpus(corpus: Corpus, work: WorkingCopy) -> tuple[Corpus, Prediction]:
    """The documents with confirmed work, less what is only proposed in them, and their chains and stories.

    In the corpus's layer only confirmed mentions stay. In the other, those that no tagger merely proposes.
    """
    layer, constraints = corpus.layer, work.constraints_by_layer[corpus.layer]
    chains = confirmed_chains(corpus, work, layer)
    if not chains:
        raise InputError(
            f"Nothing is confirmed in the {layer} of the chosen topics. Confirm chains or a story first, "
            "or export the predicted chains."
        )
    names = {mention.doc for mention in chains} | constraints.confirmed_story_of.keys()

    def is_finished(mention: Mention) -> bool:
        return mention in chains if mention.slot.layer is layer else mention.origin is not Origin.DETECTED

    def finished(document: Document) -> Document:
        return replace(document, mentions=tuple(filter(is_finished, document.mentions)))

    by_span: dict[Span, str] = {mention.span: label for mention, label in chains.items()}
    corpus = with_other_layer(corpus.only(names), work)
    corpus = replace(
        corpus,
        documents=tuple(map(finished, corpus.documents)),
        gold_by_layer={**corpus.gold_by_layer, layer: Gold(by_span)},
    )
    connected = gold_clusters(by_span)
    prediction = Prediction(
        model="confirmed",
        cluster_of=with_confirmed(
            {name: connected.get(name, name) for name in corpus.document}, constraints.confirmed_stories
        ),
        chain_of=renumbered({mention.id: label for mention, label in chains.items()}),
        span_of={mention.id: mention.span for mention in chains},
        read_entities=False,
        trained_on=0,
        layer=layer,
    )
    return corpus, prediction
