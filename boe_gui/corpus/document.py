"""A document, its tokens and its mentions. None of them knows its event chain or its topic."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, structs

from .packing import digest
from .tokens import Token, Tokens, TokensById, TokensBySentence
from .wording import counted

Item = TypeVar("Item")


class Slot(StrEnum):
    ACTION = "action"
    TIME = "time"
    LOCATION = "location"
    HUMAN = "human"
    NON_HUMAN = "non_human"

    @property
    def label(self) -> str:
        return self.value.replace("_", "-")

    @property
    def layer(self) -> "Layer":
        return Layer.EVENTS if self is Slot.ACTION else Layer.ENTITIES


class Layer(StrEnum):
    """Chains come in two layers: of actions, and of the mentions in the other four slots."""

    EVENTS = "events"
    ENTITIES = "entities"

    @property
    def noun(self) -> str:
        """The word for what a chain of this layer refers to."""
        return "event" if self is Layer.EVENTS else "entity"

    @property
    def mention_noun(self) -> str:
        return "action" if self is Layer.EVENTS else "entity mention"


class Origin(StrEnum):
    SOURCE = "source"
    DETECTED = "detected"
    CONFIRMED = "confirmed"  # detected, and a person has vouched for it as it is
    CORRECTED = "corrected"


class Span(NamedTuple):
    """Where a mention stands. Scores and files match mentions by this."""

    doc: str
    tokens: tuple[int, ...]  # token ids in reading order, with gaps if discontinuous

    def __str__(self) -> str:
        return f"{self.doc}:{','.join(map(str, self.tokens))}"

    @property
    def first_id(self) -> str:
        """The permanent id of a mention that is first seen at this span."""
        return f"{self.doc}#{','.join(map(str, self.tokens))}"


def doc_of(mention_id: str) -> str:
    """The name of the document that a mention id belongs to: the reverse of `Span.first_id`."""
    return mention_id.rpartition("#")[0]


class TypedFiller(NamedTuple):
    slot: Slot
    text: str


# A collection has millions, and a dataclass would take ten times as long to make each.
class Mention(Struct, frozen=True, gc=False, array_like=True):
    id: str  # permanent: it survives a change of span
    doc: str
    tokens: tuple[int, ...]
    slot: Slot
    tag: str = ""  # the source's subtype, kept for export only
    source_id: str = ""  # the source's `m_id`, by which other systems' files name it
    origin: Origin = Origin.SOURCE
    confidence: float | None = None  # of a detected mention
    lemma: str | None = None  # the user's, in place of the computed ones
    # The user's changes to this action's sentence template.
    dropped_fillers: tuple[str, ...] = ()
    borrowed_fillers: tuple[str, ...] = ()
    typed_fillers: tuple[TypedFiller, ...] = ()

    @property
    def has_own_fillers(self) -> bool:
        """Whether a person changed this action's template, which otherwise holds its sentence's mentions."""
        return bool(self.dropped_fillers or self.borrowed_fillers or self.typed_fillers)

    @property
    def span(self) -> Span:
        return Span(self.doc, self.tokens)

    def changed(self, **fields: Any) -> "Mention":
        return structs.replace(self, **fields)

    def with_filler(self, filler: str | TypedFiller) -> "Mention":
        """This action with another mention of its document, or some typed words, in its template."""
        if isinstance(filler, TypedFiller):
            return self.changed(typed_fillers=(*_without(self.typed_fillers, filler), filler))
        if filler in self.dropped_fillers:
            return self.changed(dropped_fillers=_without(self.dropped_fillers, filler))
        return self.changed(borrowed_fillers=(*_without(self.borrowed_fillers, filler), filler))

    def without_filler(self, filler: str | TypedFiller) -> "Mention":
        if isinstance(filler, TypedFiller):
            return self.changed(typed_fillers=_without(self.typed_fillers, filler))
        return self.changed(dropped_fillers=(*_without(self.dropped_fillers, filler), filler))


def _without(items: tuple[Item, ...], unwanted: Item) -> tuple[Item, ...]:
    return tuple(item for item in items if item != unwanted)


@dataclass(frozen=True)
class Document:
    name: str
    tokens: Tokens
    mentions: tuple[Mention, ...]  # no two share a span
    used: frozenset[int] | None = None  # the sentences that count; None means all
    text: str | None = None  # as written, where the source has more than tokens
    source_id: str = ""  # the source's `doc_id`, by which other systems' files name it
    title: str = ""
    date: datetime.date | None = None  # of publication
    fields: tuple[tuple[str, str], ...] = ()  # the source's other columns, by name; no model reads them

    def __repr__(self) -> str:
        tokens, mentions = counted(len(self.tokens), "token"), counted(len(self.mentions), "mention")
        return f"<Document {self.name}: {tokens}, {mentions}>"

    def __getstate__(self) -> dict[str, Any]:
        """Without what it has cached, which is larger than all that it holds."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def token(self) -> Mapping[int, Token]:
        return TokensById(self.tokens)

    @cached_property
    def mention(self) -> Mapping[str, Mention]:
        return {mention.id: mention for mention in self.mentions}

    @cached_property
    def sentences(self) -> Mapping[int, tuple[Token, ...]]:
        return TokensBySentence(self.tokens)

    @property
    def digest(self) -> str:
        """A hash of the words. It breaks ties, so that no result depends on a file's name."""
        return self.tokens.digest

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that it holds. Work that is kept for later is filed under it."""
        packable = {"tokens": self.tokens.fingerprint, "used": self.used and sorted(self.used)}
        return digest(self.__getstate__() | packable)

    @cached_property
    def used_mentions(self) -> tuple[Mention, ...]:
        """The mentions in the sentences that count, in reading order."""
        used = self.used
        kept = self.mentions if used is None else (m for m in self.mentions if self.sentence_of(m) in used)
        ordered = tuple(sorted(kept, key=attrgetter("tokens")))
        return self.mentions if ordered == self.mentions else ordered

    @property
    def mentions_read(self) -> list[Mention]:
        """Those that count, and any others that a person put in an action's template."""
        borrowed = (key for action in self.actions for key in action.borrowed_fillers)
        return [*self.used_mentions, *(self.mention[key] for key in borrowed if key in self.mention)]

    @cached_property
    def used_by_sentence(self) -> Mapping[int, list[Mention]]:
        return dict(self.sentence_mentions())

    def sentence_mentions(self) -> Iterator[tuple[int, list[Mention]]]:
        """The items of `used_by_sentence`, for a single pass that should leave nothing in memory."""
        return ((number, list(found)) for number, found in groupby(self.used_mentions, self.sentence_of))

    @cached_property
    def actions(self) -> tuple[Mention, ...]:
        action = Slot.ACTION  # looking it up takes longer than all the rest
        return tuple([mention for mention in self.used_mentions if mention.slot is action])

    @cached_property
    def entity_mentions(self) -> tuple[Mention, ...]:
        return tuple(mention for mention in self.used_mentions if mention.slot is not Slot.ACTION)

    def mentions_in(self, layer: Layer) -> tuple[Mention, ...]:
        """The mentions that this layer's chains are made of, in the sentences that count."""
        return self.actions if layer is Layer.EVENTS else self.entity_mentions

    def uses(self, sentence: int) -> bool:
        return self.used is None or sentence in self.used

    def sentence_of(self, mention: Mention | Span) -> int:
        return self.tokens.sentences[self.tokens.place_of(mention.tokens[0])]
