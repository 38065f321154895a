"""What an export knows of its documents and brat has no place for. brat leaves the file alone."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping

from pydantic import ValidationError

from boe_gui.corpus import Document, InputError, Token
from boe_gui.formats.reading.heading import Heading, heading_of
from boe_gui.formats.source.decoding import decoded, invalid

SIDECAR = "bag-of-events.jsonl"

_FORMAT = "bag-of-events-brat"
_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{"format": "%b"' % _FORMAT.encode())


class Entry(Heading):
    file: str  # without its suffix
    name: str
    topic: str
    checksum: str  # of the text, whose tokens these are only as long as it is unchanged
    tokens: list[tuple[int, int, int, int]]  # id, sentence, start, end
    used: frozenset[int] | None

    def tokens_in(self, text: str) -> list[Token]:
        return [Token(id, sentence, text[start:end], start) for id, sentence, start, end in self.tokens]


def recognises(content: bytes) -> bool:
    return bool(_START.match(content))


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def entry_line(
    file: str, document: Document, topic: str, text: str, places: Mapping[int, tuple[int, int]]
) -> str:
    entry = {
        "format": _FORMAT,
        "version": 1,
        "file": file,
        "name": document.name,
        "topic": topic,
        **heading_of(document),
        "checksum": checksum(text),
        "used": None if document.used is None else sorted(document.used),
        "tokens": [(token.id, token.sentence, *places[token.id]) for token in document.tokens],
    }
    return json.dumps(entry) + "\n"


def read_entries(path: str, content: bytes) -> Iterator[Entry]:
    for number, line in enumerate(decoded(path, content).split("\n"), start=1):
        try:
            if line.strip() and '"version": 1,' not in line[:60]:
                raise InputError(f"{path}: written by another version of Bag of Events. Upgrade to read it.")
            if line.strip():
                yield Entry.model_validate_json(line)
        except ValidationError as error:
            raise invalid(f"{path}, line {number}", error) from error
