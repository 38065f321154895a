"""The records of a user's corrections. Projects store them by `kind` and field name: never rename either."""

from dataclasses import dataclass, replace
from typing import Literal

from boe_gui.corpus import Apart, Mention, Origin, Placement, Slot, Together, TypedFiller, doc_of

from .working_copy import WorkingCopyBuilder


@dataclass(frozen=True)
class AddMention:
    mention: str
    doc: str
    tokens: tuple[int, ...]
    slot: Slot
    kind: Literal["add"] = "add"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.mentions(self.doc)[self.mention] = Mention(
            self.mention, self.doc, self.tokens, self.slot, origin=Origin.CORRECTED
        )


@dataclass(frozen=True)
class DeleteMention:
    mention: str
    kind: Literal["delete"] = "delete"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.mentions(doc_of(self.mention)).pop(self.mention, None)


@dataclass(frozen=True)
class AcceptMention:
    mention: str
    kind: Literal["accept"] = "accept"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.revise(self.mention)


@dataclass(frozen=True)
class SetSpan:
    mention: str
    tokens: tuple[int, ...]
    kind: Literal["span"] = "span"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.revise(self.mention, tokens=self.tokens)


@dataclass(frozen=True)
class SetSlot:
    mention: str
    slot: Slot
    kind: Literal["slot"] = "slot"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        source = draft.base.mention(self.mention)
        draft.revise(
            self.mention, slot=self.slot, tag=source.tag if source and source.slot is self.slot else ""
        )


@dataclass(frozen=True)
class SetLemma:
    mention: str
    lemma: str | None
    kind: Literal["lemma"] = "lemma"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.revise(self.mention, lemma=self.lemma)


@dataclass(frozen=True)
class SetEntity:
    mention: str
    like: str | None  # a member of the entity chain to join; None starts a chain of its own
    kind: Literal["entity"] = "entity"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.join_entity(self.mention, self.like)
        draft.revise(self.mention)


@dataclass(frozen=True)
class SetFillers:
    mention: str
    dropped: tuple[str, ...]
    borrowed: tuple[str, ...]
    typed: tuple[TypedFiller, ...]
    kind: Literal["fillers"] = "fillers"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.revise(
            self.mention,
            dropped_fillers=self.dropped,
            borrowed_fillers=self.borrowed,
            typed_fillers=self.typed,
        )


@dataclass(frozen=True)
class UseSentence:
    doc: str
    sentence: int
    used: bool
    kind: Literal["sentence"] = "sentence"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.use_sentence(self.doc, self.sentence, self.used)


@dataclass(frozen=True)
class RemoveDocument:
    doc: str
    kind: Literal["remove"] = "remove"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.removed.add(self.doc)


@dataclass(frozen=True)
class RestoreDocument:
    doc: str
    kind: Literal["restore"] = "restore"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.removed.discard(self.doc)


@dataclass(frozen=True)
class Link:
    members: tuple[str, ...]
    kind: Literal["link"] = "link"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.decisions.setdefault(draft.number, []).append(Together(self.members, draft.number))


@dataclass(frozen=True)
class Unlink:
    kept: tuple[str, ...]
    moved: tuple[str, ...]
    kind: Literal["unlink"] = "unlink"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.decisions.setdefault(draft.number, []).append(Apart(self.kept, self.moved, draft.number))


@dataclass(frozen=True)
class Withdraw:
    """Takes some mentions out of an earlier decision. What it says of the others still holds."""

    edit: int
    members: tuple[str, ...]
    kind: Literal["withdraw"] = "withdraw"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        remaining = (self.remainder(decision) for decision in draft.decisions.get(self.edit, ()))
        draft.decisions[self.edit] = [decision for decision in remaining if decision]

    def remainder(self, decision: Together | Apart) -> Together | Apart | None:
        def rest(keys: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(key for key in keys if key not in self.members)

        if isinstance(decision, Together):
            members = rest(decision.members)
            return replace(decision, members=members) if len(members) > 1 else None
        kept, moved = rest(decision.kept), rest(decision.moved)
        return replace(decision, kept=kept, moved=moved) if kept and moved else None


@dataclass(frozen=True)
class MoveDocument:
    doc: str
    beside: tuple[str, ...]
    kind: Literal["move"] = "move"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.placements.pop(self.doc, None)
        draft.placements[self.doc] = Placement(self.doc, self.beside, draft.number)


@dataclass(frozen=True)
class NameChain:
    members: tuple[str, ...]
    name: str
    kind: Literal["name"] = "name"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.chain_names.pop(frozenset(self.members), None)
        draft.chain_names[frozenset(self.members)] = self.name


@dataclass(frozen=True)
class Note:
    about: str  # a mention id or a document name
    text: str
    kind: Literal["note"] = "note"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        draft.notes[self.about] = self.text
        if not self.text:
            del draft.notes[self.about]


@dataclass(frozen=True)
class ReviewDocument:
    doc: str
    reviewed: bool
    kind: Literal["review-document"] = "review-document"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        (draft.reviewed_documents.add if self.reviewed else draft.reviewed_documents.discard)(self.doc)


@dataclass(frozen=True)
class ReviewChain:
    members: tuple[str, ...]
    reviewed: bool
    kind: Literal["review-chain"] = "review-chain"

    def apply(self, draft: WorkingCopyBuilder) -> None:
        (draft.reviewed_chains.add if self.reviewed else draft.reviewed_chains.discard)(
            frozenset(self.members)
        )


Remark = NameChain | Note | ReviewDocument | ReviewChain
MentionOperation = (
    AddMention | DeleteMention | AcceptMention | SetSpan | SetSlot | SetLemma | SetEntity | SetFillers
)
DocumentOperation = UseSentence | RemoveDocument | RestoreDocument | MoveDocument
Operation = MentionOperation | DocumentOperation | Link | Unlink | Withdraw | Remark


@dataclass(frozen=True)
class Edit:
    """One undoable step."""

    words: str
    edits: tuple[Operation, ...]
    about: tuple[str, ...]  # the mention ids or document names that the history jumps to

    @property
    def is_correction(self) -> bool:
        return not all(isinstance(edit, Remark) for edit in self.edits)
