"""The corrected data, as something to train on. The source's own gold stays as it is."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from boe_gui.corpus import Corpus, Gold, InputError, Origin, Span
from boe_gui.corpus.labels import components, renumbered
from boe_gui.corpus.settling import decided
from boe_gui.model.resolution import Prediction

from .edits.working_copy import WorkingCopy


def corrected_corpus(work: WorkingCopy, source: Corpus, prediction: Prediction | None) -> Corpus:
    """Labels are gold, or else the confirmed documents' chains, under the user's decisions."""
    corpus = work.corpus
    labels: Mapping[Span, object]
    if corpus.gold:
        labels = gold_of_corrected(corpus, source)
    else:
        corpus = corpus.only(work.marks.reviewed_documents & set(prediction.cluster_of if prediction else ()))
        if prediction is None or not corpus.documents:
            raise InputError(
                f"{corpus.name} has no gold chains. Confirm some stories in Annotate: "
                "their chains are then what the model learns from."
            )
        labels = prediction.chains

    actions = [action for document in corpus.documents for action in document.mentions_in(corpus.layer)]
    chain_of: dict[str, tuple[object, ...]] = {a.id: (labels.get(a.span, a.id),) for a in actions}
    for apart in work.constraints.apart:
        kept = {chain_of[key] for key in apart.kept if key in chain_of}
        chain_of |= {key: (*chain_of[key], apart.edit) for key in apart.moved if chain_of.get(key) in kept}

    number = renumbered(chain_of)
    groups = ([number[key] for key in link.members if key in number] for link in work.constraints.together)
    pairs = np.array([(group[0], other) for group in groups for other in group], np.int32).reshape(-1, 2)
    merged = components(len(number), pairs[:, 0], pairs[:, 1])
    chains = decided({action.id: merged[number[action.id]] for action in actions}, work.constraints)
    gold = Gold({action.span: str(chains[action.id]) for action in actions})
    return replace(corpus, gold_by_layer={**corpus.gold_by_layer, corpus.layer: gold})


def checked_sentences(work: WorkingCopy, base: Corpus) -> dict[str, set[int]]:
    """Where the tagger can learn: confirmed documents, and sentences whose mentions the user has changed."""
    found = {}
    for document in work.corpus.documents:
        before = base.document[document.name]
        if document.name in work.marks.reviewed_documents:
            found[document.name] = set(filter(document.uses, document.sentences))
        elif document is not before:
            deleted = [mention for mention in before.mentions if mention.id not in document.mention]
            changed = [mention for mention in document.mentions if mention.origin is Origin.CORRECTED]
            found[document.name] = {document.sentence_of(mention) for mention in deleted + changed}
    return {name: sentences for name, sentences in found.items() if sentences}


def gold_of_corrected(corpus: Corpus, source: Corpus) -> dict[Span, str]:
    """Gold carried over to the working actions: one keeps its chain when its ends move."""
    gold = corpus.gold.chain_of if corpus.gold else {}
    return {
        mention.span: gold.get((source.mention(mention.id) or mention).span, mention.id)
        for document in corpus.documents
        for mention in document.mentions
        if mention.slot.layer is corpus.layer
    }
