"""CSV and TSV as spreadsheets save them: any common separator, empty rows, a title above the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from boe_gui.corpus import InputError

from . import limits

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = ",;\t|"
_ROWS_SEARCHED = 50
_CHARACTERS_SEARCHED = 2 * limits.DOCUMENT_CHARACTERS
_LONGEST_NAME = 150

csv.field_size_limit(limits.FILE_BYTES)  # the default is less than a long article


class Row(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at the end


class Table(NamedTuple):
    header: list[str]
    rows: list[Row]


def column_key(name: str) -> str:
    """`Sentence Number`, `sentence_number` and `SentenceNumber` are one name."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def read_table(path: str, text: str, known: Set[str]) -> Table:
    """The header is the row with most `known` column keys, or else the first of the usual width."""
    start = text[:_CHARACTERS_SEARCHED]
    separator, header = max(
        ((separator, _header(start, separator, known)) for separator in _SEPARATORS),
        key=lambda choice: choice[1].merit,
    )
    if not header.row.cells:
        raise InputError(f"{path}: there is no text.")
    if not _reads_like_names(header.row.cells):
        raise InputError(
            f"{path}, line {header.row.line}: a header row should name the columns, such as “text”."
        )
    rows = _all_rows(path, text, separator)
    keys = list(map(column_key, header.row.cells))
    below = (row for row in rows if row.line > header.row.line)
    # Tables that were joined end to end repeat their header.
    body = [
        row for row in below if any(column_key(c[:200]) != k for c, k in zip(row.cells, keys, strict=False))
    ]
    return Table(header.row.cells, body)


class _Header(NamedTuple):
    row: Row
    merit: tuple[bool, int, int, int]


def _header(text: str, separator: str, known: Set[str]) -> _Header:
    def recognised(row: Row) -> int:
        return len(known & set(map(column_key, row.cells))) if _reads_like_names(row.cells) else 0

    rows = list(islice(_rows(_reader(text, separator)), _ROWS_SEARCHED))
    if not rows:
        return _Header(Row(0, []), (False, 0, 0, 0))
    header = max(rows, key=lambda row: (recognised(row), len(row.cells)))
    if not recognised(header):
        widths = Counter(len(row.cells) for row in rows)
        usual = max(widths, key=lambda width: (widths[width], width))
        header = next(row for row in rows if len(row.cells) >= usual)
    too_wide = sum(len(row.cells) > len(header.cells) for row in rows if row.line > header.line)
    return _Header(
        header, (_reads_like_names(header.cells), recognised(header), len(header.cells), -too_wide)
    )


def _reads_like_names(cells: Sequence[str]) -> bool:
    """Tells a header from a row of data that holds a word such as “article”."""
    return not any(len(cell) > _LONGEST_NAME or re.search(r"\s.*\s.*[.!]$", cell) for cell in cells)


def _all_rows(path: str, text: str, separator: str) -> list[Row]:
    if separator == "\t" and _is_unquoted(path, text):
        reader = csv.reader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE)
    else:
        reader = _reader(text, separator, strict=True)
    rows: list[Row] = []
    try:
        for row in _rows(reader):
            rows.append(row)
            limits.check_rows(path, len(rows))
    except csv.Error as error:
        line = rows[-1].line + 1 if rows else 1
        raise InputError(
            f"{path}, line {line} or below: a quotation mark is out of place ({error}). "
            "Put the whole cell in quotes, and double those inside it."
        ) from error
    return rows


def _is_unquoted(path: str, text: str) -> bool:
    """Scripts write TSV with no quoting, and a cell may then begin with a quotation of its own."""
    if '"' not in text or len({line.count("\t") for line in io.StringIO(text) if "\t" in line}) > 1:
        return False
    try:
        for row in _rows(_reader(text, "\t", strict=True)):
            if any(re.search(r"\n[^\t\n]+\t", cell) for cell in row.cells):
                raise InputError(
                    f"{path}, line {row.line}: a quotation mark opens a cell that seems to swallow the next "
                    "row. Save the table as CSV or JSON Lines, where that is never in doubt."
                )
    except csv.Error:
        return True
    return False


def _reader(text: str, separator: str, *, strict: bool = False) -> "Reader":
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(reader: "Reader") -> Iterator[Row]:
    line = 1
    for written in reader:
        cells = [cell.strip() for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells)
        line = reader.line_num + 1
