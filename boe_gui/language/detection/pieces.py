"""Words as the encoder's input, the same in training and in use."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from boe_gui.corpus import InputError

from .features import UNCHECKED, traits
from .tags import Integers
from .words import Word

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# 96 words of 5 pieces, with the two markers, fit the encoder's 512 positions.
_WINDOW = 96
_PIECES_A_WORD = 5
_MARGIN = 16
NO_TRAIT = 0


class Pieces(NamedTuple):
    ids: Integers
    traits: Integers  # a row a piece
    firsts: Integers  # the piece whose vector stands for each word


def windows(length: int) -> Iterator[tuple[slice, slice]]:
    """The words to read at once, and which of those to keep. The kept parts make up the sentence."""
    done = 0
    while done < length:
        start = max(done - _MARGIN, 0)
        stop = min(start + _WINDOW, length)
        kept = stop if stop == length else stop - _MARGIN
        yield slice(start, stop), slice(done - start, kept - start)
        done = kept


def marker(tokenizer: "Tokenizer", name: str) -> int:
    number: int | None = tokenizer.token_to_id(name)
    if number is None:
        raise InputError(f"The encoder's vocabulary has no {name}, as a BERT model's does.")
    return number


@lru_cache(maxsize=50_000)
def _split(text: str, tokenizer: "Tokenizer") -> list[int]:
    ids: list[int] = tokenizer.encode(text, add_special_tokens=False).ids
    return ids[:_PIECES_A_WORD] or [marker(tokenizer, "[UNK]")]


def pieces_of(
    words: Sequence[Word], tokenizer: "Tokenizer", trait_ids: Mapping[str, int], *, checked: bool = True
) -> Pieces:
    """For one window."""
    split = [[marker(tokenizer, "[CLS]")], *(_split(word.text, tokenizer) for word in words)]
    split.append([marker(tokenizer, "[SEP]")])
    sizes = np.array([len(ids) for ids in split])
    source = NO_TRAIT if checked else trait_ids[UNCHECKED]
    rows = [[source, *map(trait_ids.get, names, repeat(NO_TRAIT))] for names in traits(words)]
    of_marker = [NO_TRAIT] * len(rows[0])
    return Pieces(
        np.fromiter(chain.from_iterable(split), np.int64),
        np.array([of_marker, *rows, of_marker], np.int64).repeat(sizes, axis=0),
        sizes.cumsum()[:-2],
    )
