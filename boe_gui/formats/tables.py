"""CSV and TSV as spreadsheets save them: any common separator, empty rows, a title above the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from boe_gui.corpus import InputError

from . import limits

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = ",;\t|"
_ROWS_SEARCHED = 50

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


def read_table(path: str, text: str, is_header: Callable[[set[str]], bool]) -> Table:
    """`is_header` is given a row's column keys. If none passes, the first row of the usual width heads it."""
    separator, header = max(
        ((separator, _header(text, separator, is_header)) for separator in _SEPARATORS),
        key=lambda choice: choice[1].merit,
    )
    if not header.row.cells:
        raise InputError(f"{path}: there is no text.")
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
    merit: tuple[bool, bool, int, int]


def _header(text: str, separator: str, is_header: Callable[[set[str]], bool]) -> _Header:
    rows = list(islice(_rows(_reader(text, separator)), _ROWS_SEARCHED))
    if not rows:
        return _Header(Row(0, []), (False, False, 0, 0))
    named = [row for row in rows if is_header({column_key(cell) for cell in row.cells})]
    if named:
        # A title may be a column's name too, so a first match of one cell gives way to a wider one.
        header = named[0] if len(named[0].cells) > 1 else max(named, key=lambda row: len(row.cells))
    else:
        widths = Counter(len(row.cells) for row in rows)
        usual = max(widths, key=lambda width: (widths[width], width))
        header = next(row for row in rows if len(row.cells) >= usual)
    too_wide = sum(len(row.cells) > len(header.cells) for row in rows if row.line > header.line)
    plausible = bool(named) or _reads_like_names(header.cells)
    return _Header(header, (bool(named), plausible, len(header.cells), -too_wide))


def _reads_like_names(cells: Sequence[str]) -> bool:
    return all(len(cell.split()) <= 4 and not cell.endswith(".") for cell in cells)


def _all_rows(path: str, text: str, separator: str) -> list[Row]:
    if separator == "\t" and _is_unquoted(text):
        return list(_rows(csv.reader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE)))
    rows: list[Row] = []
    try:
        rows.extend(_rows(_reader(text, separator, strict=True)))
    except csv.Error as error:
        line = rows[-1].line + 1 if rows else 1
        raise InputError(
            f"{path}, line {line} or below: a quotation mark is out of place ({error}). "
            "Put the whole cell in quotes, and double those inside it."
        ) from error
    return rows


def _is_unquoted(text: str) -> bool:
    """Scripts write TSV with no quoting, and a cell may then begin with a quotation of its own."""
    try:
        cells = [cell for row in _reader(text, "\t", strict=True) for cell in row]
    except csv.Error:
        cells = ["\t\n"]
    widths = {line.count("\t") for line in text.split("\n") if "\t" in line}
    return len(widths) <= 1 and any("\t" in cell and "\n" in cell for cell in cells)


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
