"""ECB+'s list of validated sentences: `Topic,File,Sentence Number`, one sentence a row."""

import csv
import io
import re
from collections.abc import Iterable

from boe_gui.corpus import Document, InputError
from boe_gui.corpus.topics import ECB_NAME

from .source import SENTENCE_LIST

_COLUMNS = ("topic", "file", "sentence number")


def read(content: bytes) -> dict[str, frozenset[int]]:
    """The listed sentences, by document name in lower case."""
    try:
        lines = content.decode("utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise InputError(f"{SENTENCE_LIST}: not UTF-8 text. Save it as “CSV UTF-8”.") from error
    header_row, delimiter, columns = _find_header(lines)
    listed: dict[str, set[int]] = {}
    for number, line in enumerate(lines[header_row + 1 :], start=header_row + 2):
        cells = _cells(line, delimiter)
        if not any(cells):
            continue
        topic, file, sentence = (cells[column] if column < len(cells) else "" for column in columns)
        if not file or not re.fullmatch(r"\d{1,9}", sentence):
            raise InputError(
                f"{SENTENCE_LIST}, line {number}: “{line[:80]}” is not a topic, a file and a sentence."
            )
        listed.setdefault(f"{topic}_{file}" if topic else file, set()).add(int(sentence))
    return {name: frozenset(sentences) for name, sentences in listed.items()}


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(f"{SENTENCE_LIST}: {error}.") from error
    return [cell.strip().casefold() for cell in cells]


def _find_header(lines: list[str]) -> tuple[int, str, list[int]]:
    for row, line in enumerate(lines[:50]):
        for delimiter in ",;\t|":
            cells = [cell.replace("_", " ") for cell in _cells(line, delimiter)]
            if set(_COLUMNS) <= set(cells):
                return row, delimiter, [cells.index(column) for column in _COLUMNS]
    raise InputError(f"{SENTENCE_LIST}: no header row with Topic, File and Sentence Number.")


def write(documents: Iterable[Document]) -> str:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(column.title() for column in _COLUMNS)
    for document in documents:
        parts = ECB_NAME.fullmatch(document.name)
        name = (parts["topic"], parts["file"]) if parts else ("", document.name)
        rows.writerows((*name, sentence) for sentence in document.sentences if document.uses(sentence))
    return text.getvalue()
