"""Barhom et al.'s `*_corpus.txt`: the words that their mention JSON points into, one a row."""

import re
from collections.abc import Iterable, Mapping

from boe_gui.corpus import InputError
from boe_gui.formats.reading.parsed import FileBatch, document_name
from boe_gui.formats.source.decoding import decoded

Sentences = Mapping[int, Mapping[int, str]]
"""A document's words, by sentence number and place in the sentence."""

_START = re.compile(rb"(\xef\xbb\xbf)?\s*+([^\t\r\n]+)\t\d+\t0\t[^\t\r\n]*\t[^\t\r\n]*[\r\n]+\2\t\d+\t\d+\t")
_ROW = re.compile(r"([^\t]+)\t(\d{1,6})\t(\d{1,6})\t([^\t]*)\t.*")


def recognises(content: bytes) -> bool:
    return bool(_START.match(content))


def read(path: str, content: bytes, batch: FileBatch) -> Iterable[tuple[str, Sentences]]:
    documents: dict[str, dict[int, dict[int, str]]] = {}
    for number, line in enumerate(decoded(path, content).split("\n"), start=1):
        if row := _ROW.fullmatch(line):
            documents.setdefault(document_name(row[1]), {}).setdefault(int(row[2]), {})[int(row[3])] = row[4]
        elif line.strip():
            raise InputError(f"{path}, line {number}: expected a document, sentence, number, word and chain.")
        else:
            batch.progress("Reading words", 0, 0)
    return documents.items()
