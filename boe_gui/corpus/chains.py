"""Which mentions are the same event, or the same entity."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from .document import Document, Layer, Span
from .labels import Label, cell_components, numbered

Chains = Mapping[Span, Hashable]
"""Each mention's chain label, singletons included. Only equality of labels means anything."""


@dataclass(frozen=True)
class Gold:
    """The source's own chains in one layer. Training and scoring read them; prediction never does."""

    chain_of: Mapping[Span, str]  # every mention of the layer, in any sentence
    names: Mapping[str, str] = field(default_factory=dict)  # readable, for the chains that have one

    def chains(self, documents: Iterable[Document]) -> dict[Span, str]:
        """The key for these documents: their gold mentions in the sentences that count."""
        return in_use(documents, self.chain_of)


def in_use(documents: Iterable[Document], chains: Mapping[Span, Label]) -> dict[Span, Label]:
    """The part of `chains` that lies in these documents, in the sentences that count."""
    by_name = {document.name: document for document in documents}
    return {
        span: label
        for span, label in chains.items()
        if (document := by_name.get(span.doc)) and document.uses(document.sentence_of(span))
    }


def entity_input(documents: Iterable[Document], gold: Mapping[Layer, Gold]) -> dict[str, Hashable]:
    """The entity chains that feature E reads before any edit: gold's labels, by mention id."""
    chain_of = gold[Layer.ENTITIES].chain_of if Layer.ENTITIES in gold else {}
    labels = ((m.id, chain_of.get(m.span)) for document in documents for m in document.mentions)
    return {key: label for key, label in labels if label is not None}


def gold_clusters(key: Chains) -> dict[str, int]:
    """Groups the documents that share an event chain. One with no action in the key is left out."""
    names = [span.doc for span in key]
    return dict(zip(names, cell_components(numbered(names), numbered(key.values())).tolist(), strict=True))
