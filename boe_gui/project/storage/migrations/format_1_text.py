"""Reads a raw text with its sentences and tokens, as a project of format 1 keeps it."""

import re
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from boe_gui.corpus import Document, InputError, Token, Tokens
from boe_gui.formats.reading.parsed import FileBatch, ParsedDocument
from boe_gui.formats.source import limits
from boe_gui.formats.source.decoding import decoded, invalid

_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"bag-of-events-text"')


class _StoredText(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: Literal["bag-of-events-text"] = "bag-of-events-text"
    version: Literal[1]
    name: str = Field(min_length=1)
    topic: str
    text: str
    sentences: list[list[tuple[int, int]]]  # each token's start and end in the text


def _read_file(path: str, content: bytes, batch: FileBatch) -> Iterator[ParsedDocument]:
    try:
        stored = _StoredText.model_validate_json(decoded(path, content))
    except ValidationError as error:
        if error.errors()[0]["loc"] == ("version",):
            raise InputError(
                f"{path}: written by another version of Bag of Events. Upgrade to read it."
            ) from error
        raise invalid(path, error) from error
    limits.check_tokens(path, sum(map(len, stored.sentences)))
    tokens: list[Token] = []
    reached = 0
    for number, sentence in enumerate(stored.sentences):
        for start, end in sentence:
            if not reached <= start < end <= len(stored.text):
                raise InputError(f"{path}: the token at {start}-{end} is out of order or outside the text.")
            tokens.append(Token(len(tokens) + 1, number, stored.text[start:end], start))
            reached = end
    if not tokens:
        raise InputError(f"{path}: there is no text.")
    yield ParsedDocument(path, Document(stored.name, Tokens.of(tokens), (), text=stored.text), stored.topic)


def recognises(content: bytes) -> bool:
    return bool(_START.match(content))


def read(batch: FileBatch) -> Iterator[ParsedDocument]:
    return batch.each(_read_file)
