"""Contextual vectors of marked words, kept on disk by content and encoder."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress, silent
from boe_gui.corpus.labels import grouped
from boe_gui.system.blas import one_thread
from boe_gui.system.caches import cache_database

from .loading import IDENTITY, load_encoder
from .mpnet import WIDTH

_REACH = 3  # words: a neighbour's weight falls by e over this distance
_TEXTS_A_SAVE = 64  # a cancelled run keeps what it has saved
_KEYS_GIVEN = "key IN (SELECT value FROM json_each(?))"
_database = partial(cache_database, f"vectors-{IDENTITY}", "vectors (key TEXT PRIMARY KEY, value BLOB)")


class Passage(NamedTuple):
    words: tuple[str, ...]
    marked: tuple[int, ...]  # positions in `words`

    @staticmethod
    def whole(words: Sequence[str]) -> "Passage":
        return Passage(tuple(words), tuple(range(len(words))))

    @property
    def key(self) -> str:
        return hashlib.sha256(json.dumps(self).encode()).hexdigest()[:32]


class Vectors(NamedTuple):
    """A row for each passage."""

    marked: NDArray[np.float32]
    around: NDArray[np.float32]  # the other words, the nearest counting most
    whole: NDArray[np.float32]


def vectors_of(passages: Sequence[Passage], progress: Progress = silent) -> Vectors:
    prepare(passages, progress)
    keys = [passage.key for passage in passages]
    with _database() as database:
        found = dict(database.execute(f"SELECT * FROM vectors WHERE {_KEYS_GIVEN}", (json.dumps(keys),)))
    stored = np.frombuffer(b"".join(found[key] for key in keys), "<f2").reshape(len(keys), 3, WIDTH)
    return Vectors(*(stored[:, part].astype(np.float32) for part in range(3)))


def unknown(passages: Iterable[Passage]) -> list[Passage]:
    by_key = {passage.key: passage for passage in passages}
    with _database() as database:
        rows = database.execute(f"SELECT key FROM vectors WHERE {_KEYS_GIVEN}", (json.dumps(list(by_key)),))
        known = {key for (key,) in rows}
    return [passage for key, passage in by_key.items() if key not in known]


def prepare(passages: Iterable[Passage], progress: Progress = silent) -> None:
    """Encodes what is not yet on disk. Many passages at once go quicker than a few at a time."""
    by_text = grouped({passage: passage.words for passage in unknown(passages)})
    if not by_text:
        return
    texts = list(by_text)
    rows: list[tuple[str, bytes]] = []
    with one_thread():
        for done, (at, words) in enumerate(load_encoder(progress).encode(texts), start=1):
            rows += [(passage.key, _pooled(words, passage.marked)) for passage in by_text[texts[at]]]
            if done % _TEXTS_A_SAVE == 0 or done == len(texts):
                with _database() as database:
                    database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
                rows = []
            progress("Encoding sentences", done, len(texts))


def _pooled(words: NDArray[np.float32], marked: Sequence[int]) -> bytes:
    distance = np.abs(np.arange(len(words))[:, None] - marked).min(axis=1)
    weights = np.array([distance == 0, np.exp(-distance / _REACH) * (distance > 0), np.ones(len(words))])
    means = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9) @ words
    return bytes(means.astype("<f2").tobytes())
