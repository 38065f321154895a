"""The source with the edits applied. Edits change the builder; all else reads the frozen copy."""

from collections import ChainMap
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, cast

from boe_gui.corpus import Apart, Constraints, Corpus, Document, Mention, Origin, Placement, Together, doc_of

from .marks import Marks


@dataclass(frozen=True)
class WorkingCopy:
    corpus: Corpus
    constraints: Constraints
    marks: Marks


class WorkingCopyBuilder:
    def __init__(self, base: Corpus) -> None:
        self.base = base
        self.number = 0  # of the edit being applied
        self._entities = base.entities
        self._moved: dict[str, Hashable] = {}  # to another entity chain, since the last `work`
        self.removed: set[str] = set()
        self.decisions: dict[int, list[Together | Apart]] = {}
        self.placements: dict[str, Placement] = {}
        self.chain_names: dict[frozenset[str], str] = {}
        self.notes: dict[str, str] = {}
        self.reviewed_documents: set[str] = set()
        self.reviewed_chains: set[frozenset[str]] = set()
        self._mentions: dict[str, dict[str, Mention]] = {}
        self._used: dict[str, frozenset[int]] = {}
        self._stale: set[str] = set()
        self._documents: dict[str, Document] = {}
        self._last_entity = 0  # the source's labels are strings, so a number is never taken

    def mentions(self, doc: str) -> dict[str, Mention]:
        """A document's mentions, to be changed in place."""
        self._stale.add(doc)
        if doc not in self._mentions:
            source = self.base.document.get(doc)
            self._mentions[doc] = dict(source.mention) if source else {}
        return self._mentions[doc]

    def revise(self, mention_id: str, **changes: Any) -> None:
        """Does nothing to a mention that is not there, as when detection has been switched off."""
        mentions = self.mentions(doc_of(mention_id))
        if mention := mentions.pop(mention_id, None):
            mentions[mention_id] = replace(mention, origin=Origin.CORRECTED, **changes)

    def use_sentence(self, doc: str, sentence: int, used: bool) -> None:
        if source := self.base.document.get(doc):
            now = self._used.get(doc, frozenset(filter(source.uses, source.sentences)))
            self._used[doc] = now | {sentence} if used else now - {sentence}
            self._stale.add(doc)

    def join_entity(self, mention_id: str, like: str | None) -> None:
        """With None, it starts an entity chain of its own."""
        entities = ChainMap(self._moved, cast(dict[str, Hashable], self._entities))
        if like is not None and like not in entities:
            entities[like] = self._new_entity()
        entities[mention_id] = self._new_entity() if like is None else entities[like]

    def _new_entity(self) -> int:
        self._last_entity += 1
        return self._last_entity

    def work(self, before: WorkingCopy | None) -> WorkingCopy:
        """Documents equal to those in `before` stay the same objects, with all that they have cached."""
        for name in self._stale & self.base.document.keys():
            built, old = (
                self._build(self.base.document[name]),
                before.corpus.document.get(name) if before else None,
            )
            self._documents[name] = old if old is not None and old == built else built
        self._stale.clear()
        documents = (
            self._documents.get(d.name, d) for d in self.base.documents if d.name not in self.removed
        )
        if self._moved:
            self._entities, self._moved = {**self._entities, **self._moved}, {}
        decisions = [decision for made in self.decisions.values() for decision in made]
        return WorkingCopy(
            replace(self.base, documents=tuple(documents), entities=self._entities),
            Constraints(
                tuple(decision for decision in decisions if isinstance(decision, Together)),
                tuple(decision for decision in decisions if isinstance(decision, Apart)),
                tuple(self.placements.values()),
            ),
            Marks(
                dict(self.chain_names),
                dict(self.notes),
                frozenset(self.reviewed_documents),
                frozenset(self.reviewed_chains),
            ),
        )

    def _build(self, source: Document) -> Document:
        # A later detection may land on a span that an edit holds. Edited mentions come last, and win.
        by_span = {
            mention.tokens: mention for mention in self._mentions.get(source.name, source.mention).values()
        }
        return replace(
            source, mentions=tuple(by_span.values()), used=self._used.get(source.name, source.used)
        )
