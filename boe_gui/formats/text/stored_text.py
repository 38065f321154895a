"""A raw text with its sentences and tokens, as a project keeps it: no later tokenizer can move them."""

import hashlib
import re
from collections.abc import Callable, Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from boe_gui.corpus import Document, InputError, Token
from boe_gui.formats.reading.parsed import FileBatch, InputFormat, ParsedDocument
from boe_gui.formats.source import limits
from boe_gui.formats.source.decoding import decoded, invalid
from boe_gui.language.tokenizing import tokenize

_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"bag-of-events-text"')


class _Pinned(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: Literal["bag-of-events-text"] = "bag-of-events-text"
    version: Literal[1]
    name: str = Field(min_length=1)
    topic: str
    text: str
    sentences: list[list[tuple[int, int]]]  # each token's start and end in the text


def pin(
    where: str, name: str, topic: str, text: str, tick: Callable[[], None] = lambda: None
) -> tuple[str, bytes]:
    """A path and its bytes. The path follows from them, so files of several sources never collide."""
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise InputError(f"{where}: more than {limits.DOCUMENT_CHARACTERS:,} characters in one document.")
    limits.check_tokens(where, len(text.split()))
    sentences = []
    count = 0
    for sentence in tokenize(text):
        tick()
        sentences.append(sentence)
        count += len(sentence)
        limits.check_tokens(where, count)
    if not sentences:
        raise InputError(f"{where}: there is no text.")
    content = _Pinned(version=1, name=name, topic=topic, text=text, sentences=sentences).model_dump_json()
    digest = hashlib.sha256(content.encode()).hexdigest()[:16]
    return f"texts/{digest}.json", content.encode()


def _read_file(path: str, content: bytes, batch: FileBatch) -> Iterator[ParsedDocument]:
    try:
        pinned = _Pinned.model_validate_json(decoded(path, content))
    except ValidationError as error:
        if error.errors()[0]["loc"] == ("version",):
            raise InputError(
                f"{path}: written by another version of Bag of Events. Upgrade to read it."
            ) from error
        raise invalid(path, error) from error
    limits.check_tokens(path, sum(map(len, pinned.sentences)))
    tokens: list[Token] = []
    reached = 0
    for number, sentence in enumerate(pinned.sentences):
        for start, end in sentence:
            if not reached <= start < end <= len(pinned.text):
                raise InputError(f"{path}: the token at {start}-{end} is out of order or outside the text.")
            tokens.append(Token(len(tokens) + 1, number, pinned.text[start:end], start))
            reached = end
    if not tokens:
        raise InputError(f"{path}: there is no text.")
    yield ParsedDocument(path, Document(pinned.name, tuple(tokens), (), text=pinned.text), pinned.topic)


FORMAT = InputFormat(lambda content: bool(_START.match(content)), lambda batch: batch.each(_read_file))
