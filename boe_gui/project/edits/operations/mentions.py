"""Operations on mentions and their templates."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from boe_gui.corpus import Layer, Mention, Origin, Slot, TypedFiller, doc_of
from boe_gui.project.edits.builder import WorkingCopyBuilder

from .base import OnMention, Touched, touching


@dataclass(frozen=True)
class AddMention(OnMention):
    doc: str
    tokens: tuple[int, ...]
    slot: Slot
    kind: Literal["add"] = "add"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.mentions(self.doc)[self.mention] = Mention(
            self.mention, self.doc, self.tokens, self.slot, origin=Origin.CORRECTED
        )


@dataclass(frozen=True)
class DeleteMention(OnMention):
    kind: Literal["delete"] = "delete"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.mentions(doc_of(self.mention)).pop(self.mention, None)


@dataclass(frozen=True)
class AcceptMention(OnMention):
    kind: Literal["accept"] = "accept"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.revise(self.mention)


@dataclass(frozen=True)
class SetSpan(OnMention):
    tokens: tuple[int, ...]
    kind: Literal["span"] = "span"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.revise(self.mention, tokens=self.tokens)


@dataclass(frozen=True)
class SetSlot(OnMention):
    slot: Slot
    kind: Literal["slot"] = "slot"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        source = copy.base.mention(self.mention)
        copy.revise(
            self.mention, slot=self.slot, tag=source.tag if source and source.slot is self.slot else ""
        )


@dataclass(frozen=True)
class SetSubtype(OnMention):
    tag: str
    kind: Literal["subtype"] = "subtype"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.revise(self.mention, tag=self.tag)


@dataclass(frozen=True)
class SetLemma(OnMention):
    lemma: str | None
    kind: Literal["lemma"] = "lemma"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.revise(self.mention, lemma=self.lemma)


@dataclass(frozen=True)
class SetEntity(OnMention):
    like: str | None  # a member of the entity chain to join; None starts a chain of its own
    kind: Literal["entity"] = "entity"

    def touches(self) -> Touched:
        return touching(filter(None, (self.mention, self.like)))

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.move(Layer.ENTITIES, (self.mention,), (self.like,) if self.like else ())
        copy.revise(self.mention)


@dataclass(frozen=True)
class SetFillers(OnMention):
    dropped: tuple[str, ...]
    borrowed: tuple[str, ...]
    typed: tuple[TypedFiller, ...]
    kind: Literal["fillers"] = "fillers"

    def touches(self) -> Touched:
        return touching((self.mention, *self.dropped, *self.borrowed))

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.revise(
            self.mention,
            dropped_fillers=self.dropped,
            borrowed_fillers=self.borrowed,
            typed_fillers=self.typed,
        )


class KeptMention(NamedTuple):
    id: str
    tokens: tuple[int, ...]
    slot: Slot


@dataclass(frozen=True)
class KeepMentions:
    """Accepts mentions of one document as they stand, so that they outlive any change of tagger."""

    doc: str
    mentions: tuple[KeptMention, ...]
    only: bool = False  # the document has no others
    kind: Literal["keep"] = "keep"

    def touches(self) -> Touched:
        return touching((kept.id for kept in self.mentions), [self.doc])

    def apply(self, copy: WorkingCopyBuilder) -> None:
        present = copy.mentions(self.doc)
        for key in present.keys() - {kept.id for kept in self.mentions} if self.only else ():
            del present[key]
        for key, tokens, slot in self.mentions:
            now = present.get(key)
            if now is None:
                present[key] = Mention(key, self.doc, tokens, slot, origin=Origin.CORRECTED)
            elif now.origin is Origin.DETECTED or (now.tokens, now.slot) != (tokens, slot):
                copy.revise(key, tokens=tokens, slot=slot)
