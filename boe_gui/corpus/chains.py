"""Which action mentions are the same event."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from .document import Document, Span

Chains = Mapping[Span, Hashable]
"""Each action mention's chain label, singletons included. Only equality of labels means anything."""

Member = TypeVar("Member")
Label = TypeVar("Label")


def grouped(labels: Mapping[Member, Label]) -> dict[Label, list[Member]]:
    """The members under each label, both in the mapping's order."""
    groups: dict[Label, list[Member]] = {}
    for member, label in labels.items():
        groups.setdefault(label, []).append(member)
    return groups


def without_singletons(labels: Mapping[Member, Label]) -> dict[Member, Label]:
    groups = grouped(labels)
    return {member: label for member, label in labels.items() if len(groups[label]) > 1}


@dataclass(frozen=True)
class Gold:
    """The source's own event chains. Training and scoring read them; prediction never does."""

    chain_of: Mapping[Span, str]  # every action mention of the source, in any sentence
    names: Mapping[str, str] = field(default_factory=dict)  # readable, for the chains that have one

    def chains(self, documents: Iterable[Document]) -> dict[Span, str]:
        """The key for these documents: their gold actions in the sentences that count."""
        by_name = {document.name: document for document in documents}
        return {
            span: label
            for span, label in self.chain_of.items()
            if (document := by_name.get(span.doc)) and document.uses(document.sentence_of(span))
        }
