"""A document as it grows while a file with one token a row is read."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from boe_gui.corpus import Document, InputError, Mention, Slot, Span, Token
from boe_gui.formats.source import limits

from .parsed import ParsedDocument


@dataclass(eq=False)
class DocumentBuilder:
    path: str
    name: str
    topic: str
    tokens: list[Token] = field(default_factory=list)
    _mentions: dict[Span, tuple[Slot, str]] = field(default_factory=dict)
    _covered: int = 0

    def add_token(self, token: Token, where: str) -> None:
        if self.tokens and (token.id <= self.tokens[-1].id or token.sentence < self.tokens[-1].sentence):
            raise InputError(f"{where}: token {token.id} of “{self.name}” is repeated or out of order.")
        self.tokens.append(token)
        limits.check_tokens(where, len(self.tokens))

    def ids_between(self, start: int, end: int, where: str) -> list[int]:
        """The ids of the tokens at these places, which a pair of brackets has marked."""
        self._covered += end - start
        if self._covered > limits.MENTION_DEPTH * len(self.tokens):
            raise InputError(f"{where}: mentions lie more than {limits.MENTION_DEPTH} deep.")
        return [token.id for token in self.tokens[start:end]]

    def add_mention(self, token_ids: Iterable[int], slot: Slot, label: str) -> bool:
        """False if a different mention has those words already."""
        span = Span(self.name, tuple(sorted(set(token_ids))))
        return self._mentions.setdefault(span, (slot, label)) == (slot, label)

    def finished(self) -> ParsedDocument:
        marked = sorted(self._mentions.items())
        mentions = tuple(Mention(span.first_id, self.name, span.tokens, slot) for span, (slot, _) in marked)
        labels = {span.first_id: label for span, (_, label) in marked}
        return ParsedDocument(
            self.path, Document(self.name, tuple(self.tokens), mentions), self.topic, labels
        )
