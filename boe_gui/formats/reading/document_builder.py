"""A document as it grows while a file is read."""

import datetime
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from boe_gui.corpus import Document, InputError, Layer, Mention, Slot, Span, Token, Tokens
from boe_gui.formats.source import limits

from .parsed import ParsedDocument
from .report import Report

# Where a format says that a mention is an entity but not of which kind, it is a non-human participant.
PLAIN_SLOT = {Layer.EVENTS: Slot.ACTION, Layer.ENTITIES: Slot.NON_HUMAN}
COREFERENCE = re.compile(r"(?i)co-?_?ref|ident|equiv|same|anaphor|alias")
_SLOT_BY_TYPE = {
    Slot.ACTION: r"action.*|event.*|trigger|neg_action.*",
    Slot.TIME: r"time.*|date",
    Slot.LOCATION: r"loc.*|place|gpe|fac(ility)?",
    Slot.HUMAN: r"human.*|per(son)?|org(ani[sz]ation)?",
    Slot.NON_HUMAN: r"non.?human.*",
}


def slot_named(kind: str) -> Slot | None:
    """The slot of a type that annotators chose for themselves, if it is a usual one."""
    return next((slot for slot, types in _SLOT_BY_TYPE.items() if re.fullmatch(types, kind.lower())), None)


def letters(text: str) -> str:
    """For comparing words: tokenizers differ in all else, and Barhom et al. drop what is not ASCII."""
    return "".join(letter for letter in text.lower() if letter.isascii() and letter.isalnum())


@dataclass(eq=False)
class DocumentBuilder:
    path: str
    name: str
    topic: str
    report: Report
    tokens: list[Token] = field(default_factory=list)
    used: frozenset[int] | None = None
    text: str | None = None
    title: str = ""
    date: datetime.date | None = None
    fields: tuple[tuple[str, str], ...] = ()
    chain_names: dict[str, str] = field(default_factory=dict)
    _mentions: dict[Span, tuple[Mention, str | None]] = field(default_factory=dict)
    _ranks: dict[str, int] = field(default_factory=dict)
    _covered: int = 0

    def add_token(self, token: Token, where: str) -> None:
        if self.tokens and (token.id <= self.tokens[-1].id or token.sentence < self.tokens[-1].sentence):
            raise InputError(f"{where}: token {token.id} of “{self.name}” is repeated or out of order.")
        self.tokens.append(token)
        limits.check_tokens(where, len(self.tokens))

    def add_sentences(self, sentences: Iterable[Sequence[str]], where: str) -> None:
        """The tokens are numbered from 1, so that a token's place is one less than its id."""
        for number, words in enumerate(sentences):
            for word in words:
                self.add_token(Token(len(self.tokens) + 1, number, word), where)

    def ids_between(self, start: int, end: int, where: str) -> list[int]:
        """The ids of the tokens at these places, which a pair of brackets has marked."""
        self._covered += max(end - start, 0)
        if self._covered > limits.MENTION_DEPTH * len(self.tokens):
            raise InputError(f"{where}: mentions lie more than {limits.MENTION_DEPTH} deep.")
        return [token.id for token in self.tokens[start:end]]

    def words(self, token_ids: Sequence[int]) -> str:
        return " ".join(token.text for token in map(self.token, token_ids) if token)

    def token(self, token_id: int) -> Token | None:
        place = bisect_left(self.tokens, token_id, key=lambda token: token.id)
        return next((token for token in self.tokens[place : place + 1] if token.id == token_id), None)

    def add_mention(
        self,
        where: str,
        token_ids: Iterable[int],
        slot: Slot,
        label: str | None,
        *,
        source_id: str = "",
        rank: int | None = None,
    ) -> None:
        """A second mention on the same words is reported as lost, unless it is a mere repeat."""
        span = Span(self.name, tuple(sorted(set(token_ids))))
        mention = Mention(span.first_id, self.name, span.tokens, slot, source_id=source_id)
        kept, its_label = self._mentions.setdefault(span, (mention, label))
        if (kept.slot, its_label) != (slot, label):
            self.report.lose_mention(where, "another mention has the same words")
        elif rank is not None:
            self._ranks.setdefault(mention.id, rank)

    def finished(self) -> ParsedDocument:
        marked = [self._mentions[span] for span in sorted(self._mentions)]
        document = Document(
            self.name,
            Tokens.of(self.tokens),
            tuple(mention for mention, _ in marked),
            used=self.used,
            text=self.text,
            title=self.title,
            date=self.date,
            fields=self.fields,
        )
        labels = {mention.id: label for mention, label in marked if label}
        return ParsedDocument(self.path, document, self.topic, labels, self.chain_names, ranks=self._ranks)
