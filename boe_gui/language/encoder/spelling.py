"""Word vectors from spelling alone, by feature hashing. They need no pretrained encoder."""

import functools
import zlib
from collections.abc import Iterator, Sequence

import numpy as np

from boe_gui.corpus import Progress

from .vectors import Floats, Text, WordEncoder

_WIDTH = 512
_LETTERS = 4  # in a piece
_LONGEST = 30


@functools.lru_cache(maxsize=20_000)
def _vector(word: str) -> Floats:
    """Each run of four letters adds +1 or -1 to one dimension, so forms of one word lie close together."""
    padded = f"<{word[:_LONGEST]}>"
    vector = np.zeros(_WIDTH, np.float32)
    for start in range(max(1, len(padded) - _LETTERS + 1)):
        code = zlib.crc32(padded[start : start + _LETTERS].encode(errors="replace"))
        vector[code % _WIDTH] += 1 if code >> 31 else -1
    vector /= max(float(np.linalg.norm(vector)), 1)
    return vector


def _encode(texts: Sequence[Text], progress: Progress) -> Iterator[tuple[int, Floats]]:
    return enumerate(np.array([_vector(word.lower()) for word in text]) for text in texts)


SPELLING = WordEncoder("spelling-1", _WIDTH, _encode, is_cached=False)
