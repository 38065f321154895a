"""A document's tokens. They are held in columns, since a row for each would take four times the memory."""

import hashlib
import sys
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat
from typing import Any, NamedTuple, overload

from .packing import digest


class Token(NamedTuple):
    id: int
    sentence: int
    text: str
    offset: int | None = None  # into Document.text, for sources that keep the text as written


@dataclass(frozen=True, repr=False)
class Tokens(Sequence[Token]):
    """In reading order: ids rise, and sentence numbers never fall."""

    ids: Sequence[int]
    sentences: Sequence[int]
    words: tuple[str, ...]
    offsets: Sequence[int | None]

    @staticmethod
    def from_columns(
        ids: Sequence[int], sentences: Sequence[int], words: Sequence[str], offsets: Sequence[int | None]
    ) -> "Tokens":
        """Equal words become one object. Raises ValueError if the columns are unsound."""
        if not len(ids) == len(sentences) == len(words) == len(offsets):
            raise ValueError("the tokens' columns differ in length")
        consecutive = range(ids[0], ids[0] + len(ids)) if ids else range(0)
        ids = consecutive if list(ids) == list(consecutive) else tuple(ids)
        if (ids is not consecutive and list(ids) != sorted(set(ids))) or list(sentences) != sorted(sentences):
            raise ValueError("the tokens are out of order")
        return Tokens(ids, _compact(sentences), tuple(map(sys.intern, words)), _compact(offsets))

    @staticmethod
    def of(tokens: Iterable[Token]) -> "Tokens":
        return Tokens.from_columns(*(list(zip(*tokens, strict=True)) or [()] * len(Token._fields)))

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Token]:
        return self._rows(slice(None))

    @overload
    def __getitem__(self, at: int) -> Token: ...

    @overload
    def __getitem__(self, at: slice) -> tuple[Token, ...]: ...

    def __getitem__(self, at: int | slice) -> Token | tuple[Token, ...]:
        if isinstance(at, slice):
            return tuple(self._rows(at))
        return tuple.__new__(Token, (self.ids[at], self.sentences[at], self.words[at], self.offsets[at]))

    def __hash__(self) -> int:
        return hash(self.digest)

    def _rows(self, part: slice) -> Iterator[Token]:
        rows = zip(self.ids[part], self.sentences[part], self.words[part], self.offsets[part], strict=True)
        return map(tuple.__new__, repeat(Token), rows)  # as `Token(...)`, without a Python call for each

    @cached_property
    def digest(self) -> str:
        """A hash of the words alone."""
        return hashlib.sha256("\0".join(self.words).encode(errors="replace")).hexdigest()[:16]

    @cached_property
    def fingerprint(self) -> str:
        ids = self.ids.start if isinstance(self.ids, range) else self.ids
        return digest(ids, self.sentences, self.words, self.offsets)

    def place_of(self, id: int) -> int:
        """Raises KeyError if no token has this id."""
        ids = self.ids
        at = id - ids.start if isinstance(ids, range) else bisect_left(ids, id)
        if 0 <= at < len(ids) and ids[at] == id:
            return at
        raise KeyError(id)

    def sentences_with(self, ids: Sequence[int]) -> list[int]:
        """The numbers of the sentences that hold any of these tokens, rising."""
        if isinstance(self.ids, range) and min(ids, default=0) >= self.ids.start:
            sentences, first = self.sentences, self.ids.start
            return sorted({sentences[id - first] for id in ids})
        return sorted({self.sentences[self.place_of(id)] for id in ids})

    def words_by_sentence(self) -> dict[int, tuple[str, ...]]:
        """Quicker than reading the sentences' tokens."""
        return {number: self.words[part] for number, part in self._parts()}

    def _parts(self) -> Iterator[tuple[int, slice]]:
        start = 0
        while start < len(self.sentences):
            stop = bisect_right(self.sentences, self.sentences[start], start)
            yield self.sentences[start], slice(start, stop)
            start = stop


def _compact(numbers: Sequence[Any]) -> Sequence[Any]:
    try:
        return array("I", numbers)
    except (TypeError, OverflowError):  # there are no offsets, or a source numbers its sentences oddly
        return tuple(numbers)


class TokensById(Mapping[int, Token]):
    __slots__ = ("_tokens",)

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens

    def __getitem__(self, id: int) -> Token:
        return self._tokens[self._tokens.place_of(id)]

    def __iter__(self) -> Iterator[int]:
        return iter(self._tokens.ids)

    def __len__(self) -> int:
        return len(self._tokens)


class TokensBySentence(Mapping[int, tuple[Token, ...]]):
    __slots__ = ("_tokens",)

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens

    def __getitem__(self, number: int) -> tuple[Token, ...]:
        return _sentence(self._tokens, number)

    def __iter__(self) -> Iterator[int]:
        return (number for number, _ in self._tokens._parts())

    def __len__(self) -> int:
        return sum(1 for _ in self)


@lru_cache(maxsize=4_000)
def _sentence(tokens: Tokens, number: int) -> tuple[Token, ...]:
    """The few that are being worked on are read again and again."""
    if found := tokens[bisect_left(tokens.sentences, number) : bisect_right(tokens.sentences, number)]:
        return found
    raise KeyError(number)
