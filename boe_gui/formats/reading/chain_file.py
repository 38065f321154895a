"""A key or a response, apart from any corpus: rows, and the mentions that stand on them."""

import re
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from boe_gui.corpus.topics import ECB_NAME

from .parsed import document_name


class Naming(Enum):
    """How a file says which mention it means. The values complete “its rows name …”."""

    TOKENS = "a document and each token's id"
    TOKEN_ENDS = "a document and a token id"
    SENTENCE_PLACES = "a document, a sentence and places in it"
    SOURCE_IDS = "a doc_id and an m_id"
    OTHER_IDS = "mentions by ids of their own"
    PUBLISHED_ORDER = "nothing, and hold one mention each"
    POSITION = "no token id"


class Row(NamedTuple):
    line: int
    block: int = 0
    name: str = ""  # the columns before the chain, or what stands for them in a message
    doc: str = ""
    topic: str = ""
    sentence: int | None = None
    tokens: tuple[int, ...] = ()  # token ids, or the first and last place in the sentence
    word: str = ""
    source_id: str = ""


class Listed(NamedTuple):
    """A mention."""

    first: int  # index of a row
    last: int
    chain: tuple[int, str]  # the block and the label: labels are local to their block


class Block(NamedTuple):
    name: str
    line: int


@dataclass(frozen=True)
class ChainFile:
    path: str
    naming: Naming
    blocks: tuple[Block, ...]
    rows: tuple[Row, ...]
    mentions: tuple[Listed, ...]
    warnings: tuple[str, ...] = ()

    def tokens(self, mention: Listed) -> tuple[int, ...]:
        """All of a mention's tokens under `Naming.TOKENS`, else just its first and last."""
        first, last = self.rows[mention.first].tokens, self.rows[mention.last].tokens
        return first if self.naming is Naming.TOKENS else first[:1] + last[-1:]

    def all_warnings(self) -> list[str]:
        local = (
            f"{self.path}: chain labels are local to each of its {len(self.blocks):,} blocks. "
            "Chains across documents need one block."
        )
        return [*self.warnings, local] if len(self.blocks) > 1 else [*self.warnings]

    def by_seniority(self) -> list[Listed]:
        """Of a repeated mention the reference scorer keeps the copy whose chain was opened first."""
        seniority: dict[tuple[int, str], int] = {}
        for mention in self.mentions:
            seniority.setdefault(mention.chain, len(seniority))
        return sorted(self.mentions, key=lambda mention: seniority[mention.chain])


def named_document(written: str) -> str:
    """Some systems name an ECB+ document by its file."""
    stem = re.sub(r"(\.xml)+$", "", written, flags=re.IGNORECASE)
    return stem.lower() if ECB_NAME.fullmatch(stem) else document_name(written)


def quoted(text: str) -> str:
    """A piece of the user's file, short and harmless enough for a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f"“{shown}{'…' if len(text) > 60 else ''}”"
