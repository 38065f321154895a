"""What an operation touches, and the shapes that most operations have."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from boe_gui.corpus import doc_of


class Touched(NamedTuple):
    mentions: frozenset[str]
    documents: frozenset[str]  # those of the mentions too


def touching(mentions: Iterable[str] = (), documents: Iterable[str] = ()) -> Touched:
    ids = frozenset(mentions)
    return Touched(ids, frozenset((*documents, *map(doc_of, ids))))


@dataclass(frozen=True)
class OnMention:
    mention: str

    def touches(self) -> Touched:
        return touching([self.mention])


@dataclass(frozen=True)
class OnMentions:
    members: tuple[str, ...]

    def touches(self) -> Touched:
        return touching(self.members)


@dataclass(frozen=True)
class OnDocument:
    doc: str

    def touches(self) -> Touched:
        return touching(documents=[self.doc])


@dataclass(frozen=True)
class OnDocuments:
    documents: tuple[str, ...]

    def touches(self) -> Touched:
        return touching(documents=self.documents)
