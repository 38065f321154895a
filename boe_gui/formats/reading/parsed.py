"""What a reader is given, and what it returns for one document."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from boe_gui.corpus import Document, InputError, Progress
from boe_gui.corpus.topics import ECB_NAME

Part = TypeVar("Part")


@dataclass(frozen=True)
class ParsedDocument:
    path: str
    document: Document
    topic: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)  # corpus-wide chain labels, by mention id
    names: Mapping[str, str] = field(default_factory=dict)  # readable names, by chain label
    takes_sentence_list: bool = False  # whether its sentences are numbered as in ECB+'s list


@dataclass(frozen=True)
class FileBatch:
    """The files of one format, and where their reader reports."""

    files: Mapping[str, bytes]
    progress: Progress
    problems: list[str]

    def each(self, read: Callable[[str, bytes, "FileBatch"], Iterable[Part]]) -> Iterator[Part]:
        """What `read` finds in each file. A file that it refuses is left out whole, as a problem."""
        for done, (path, content) in enumerate(self.files.items()):
            self.progress("Reading documents", done, len(self.files))
            try:
                parts = list(read(path, content, self))
            except InputError as error:
                self.problems.append(str(error))
            else:
                yield from parts


class InputFormat(NamedTuple):
    recognises: Callable[[bytes], bool]  # given a file's bytes, or only their start
    read: Callable[[FileBatch], Iterable[ParsedDocument]]


def document_name(written: str) -> str:
    """A name that fits in one cell of a table, and is the same whichever system spelt its accents."""
    return " ".join(unicodedata.normalize("NFC", written).split())


def ecb_topic(name: str) -> str:
    """The topic in a name like `36_1ecb`; "" for any other name."""
    numbered = ECB_NAME.fullmatch(name)
    return numbered["topic"] if numbered else ""
