"""The counted words of a collection.

It has millions, too many for the dictionary of `BagRows`. So they go by numbers, and are spelt on demand.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus.packing import folded, unfolded

Key = tuple[int, str]  # where in a document a word was read, and the word
_SOURCES = 16  # at most; a code's last bits hold the source


class WordCounts(NamedTuple):
    """Of one document."""

    codes: NDArray[np.int64]
    counts: NDArray[np.float32]
    keys: bytes  # folded

    @staticmethod
    def of(counts: Mapping[Key, int]) -> "WordCounts":
        return WordCounts(_codes(counts), np.fromiter(counts.values(), np.float32), folded(list(counts)))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A column for each key, in the order of first appearance, so that sums never depend on the codes."""

    sources: NDArray[np.int8]  # by column
    _codes: NDArray[np.int64]  # rising
    _column: NDArray[np.int32]  # by the place in `_codes`
    _first: NDArray[np.intp]  # by column: where it first stands among all the documents' keys
    _starts: NDArray[np.int32]  # where each document's keys begin among those
    _keys: Sequence[bytes]  # by document

    @staticmethod
    def with_counts(documents: Sequence[WordCounts]) -> tuple["Vocabulary", Any]:
        """The vocabulary of these documents, and a sparse row of counts for each."""
        codes, first, place = np.unique(_joined(documents), return_index=True, return_inverse=True)
        order = first.argsort()
        sources, column = (codes[order] % _SOURCES).astype(np.int8), order.argsort().astype(np.int32)
        keys = [one.keys for one in documents]
        vocabulary = Vocabulary(sources, codes, column, first[order], _starts(documents), keys)
        return vocabulary, _matrix(documents, column[place], len(codes))

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, column: int) -> Key:
        place = int(self._first[column])
        document = int(self._starts.searchsorted(place, "right")) - 1
        return _unfolded(self._keys[document])[place - int(self._starts[document])]

    def __contains__(self, key: Key) -> bool:
        return bool(self._columns(_codes([key]))[0] < len(self))

    def looked_up(self, by_word: Mapping[str, float]) -> NDArray[np.float64]:
        """For each column, its word's value, or else 0."""
        codes, values = _codes((0, word) for word in by_word), list(by_word.values())
        found = np.zeros(len(self) + 1)
        for source in np.unique(self.sources).tolist():
            found[self._columns(codes + source)] = values
        return found[:-1]

    def counts_of(self, others: Sequence[WordCounts]) -> Any:
        """Rows for other documents. Words that the collection lacks are left out."""
        return _matrix(others, self._columns(_joined(others)), len(self) + 1)[:, : len(self)]

    def _columns(self, codes: NDArray[np.int64]) -> NDArray[np.int32]:
        """One past the last for a code that is unknown."""
        columns = np.full(len(codes), len(self), np.int32)
        start, stop = (self._codes.searchsorted(codes, side) for side in ("left", "right"))
        columns[start < stop] = self._column[start[start < stop]]
        return columns


def _matrix(documents: Sequence[WordCounts], columns: NDArray[np.int32], width: int) -> Any:
    from scipy import sparse

    counts = np.concatenate([np.empty(0, np.float32), *(one.counts for one in documents)])
    return sparse.csr_array((counts, columns, _starts(documents)), shape=(len(documents), max(width, 1)))


def _codes(keys: Iterable[Key]) -> NDArray[np.int64]:
    """Hashes of 56 bits. Among a million words, two share one in about one collection of 100,000."""
    return np.fromiter((_hash(word) * _SOURCES + source for source, word in keys), np.int64)


def _hash(word: str) -> int:
    return int.from_bytes(hashlib.blake2b(word.encode(), digest_size=7).digest())


def _starts(documents: Sequence[WordCounts]) -> NDArray[np.int32]:
    return np.cumsum([0, *(len(one.codes) for one in documents)], dtype=np.int32)


def _joined(documents: Sequence[WordCounts]) -> NDArray[np.int64]:
    return np.concatenate([np.empty(0, np.int64), *(one.codes for one in documents)])


@lru_cache(maxsize=64)
def _unfolded(keys: bytes) -> list[Key]:
    return unfolded(list[Key], keys)
