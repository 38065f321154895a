"""What one run may hold. Each limit is far above real use; docs/formats.md lists them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boe_gui.corpus import Document, InputError

SENTENCE_MENTIONS = 2_000  # each of its actions has them all in its template
CLUSTER_ACTIONS = 100_000
CLUSTER_LINKS = 50_000_000  # about 3 GB


class CrowdedSentence(NamedTuple):
    doc: str
    number: int
    mentions: int

    def describe(self) -> str:
        return (
            f"{self.doc}: sentence {self.number} holds {self.mentions:,} mentions, and the limit is "
            f"{SENTENCE_MENTIONS:,}."
        )


def crowded_sentences(documents: Iterable[Document]) -> Iterator[CrowdedSentence]:
    for document in (one for one in documents if len(one.mentions) > SENTENCE_MENTIONS):
        for number, mentions in document.sentence_mentions():
            if len(mentions) > SENTENCE_MENTIONS:
                yield CrowdedSentence(document.name, number, len(mentions))


def check_sentences(documents: Iterable[Document]) -> None:
    if crowded := next(crowded_sentences(documents), None):
        raise InputError(
            f"{crowded.describe()} Split it in the source, or exclude it in the window. "
            "`boe new` makes a project that excludes it."
        )


def check_cluster(documents: Iterable[Document]) -> None:
    if (actions := sum(len(document.actions) for document in documents)) > CLUSTER_ACTIONS:
        raise InputError(
            f"A document cluster holds {actions:,} actions, and the limit is {CLUSTER_ACTIONS:,}. "
            "Resolve fewer documents at once."
        )


def check_links(count: int) -> None:
    if count > CLUSTER_LINKS:
        raise InputError(
            f"This model keeps more than {CLUSTER_LINKS:,} pairs in one cluster, which is the limit. "
            "Resolve fewer documents at once, or use the model “plus-small”."
        )
