"""Reads raw text: `.txt` files, tables and JSON Lines with a text column, and pasted articles."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from boe_gui.corpus import InputError, Progress, silent
from boe_gui.corpus.wording import storable
from boe_gui.formats.reading import registry
from boe_gui.formats.reading.parsed import FileBatch, document_name
from boe_gui.formats.source.decoding import decoded, json_records, with_line_feeds
from boe_gui.formats.source.gathering import JSON_SUFFIXES, TABLE_SUFFIXES, Source
from boe_gui.formats.source.tables import column_key, read_table

from .stored_text import pin

# As `column_key` writes them. The first of each list wins over the others.
_TEXT = ("text", "body", "content", "article", "story", "fulltext", "maintext", "articletext", "bodytext")
_ID = ("id", "docid", "documentid", "articleid")
_TITLE = ("title", "headline")
_DATE = ("date", "published")
_EXPORT_KEYS = {"doc", "tokens", "text", "chain"}


class TextColumnNeeded(InputError):
    """The header does not say which column holds the text. `candidates` has the wordiest first."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


class _Text(NamedTuple):
    where: str
    name: str
    topic: str
    text: str


_Record = tuple[str, Mapping[str, object]]  # a place in a file, and the cells there by column


def pasted(name: str, text: str) -> Source:
    """A source of one article, already pinned."""
    name = document_name(storable(name)) or "pasted"
    path, content = pin(name, name, "", with_line_feeds(storable(text)))
    return Source(name, {path: content})


def pinned(source: Source, progress: Progress = silent, *, taken: Collection[str] = ()) -> Source:
    """What a project stores: annotated files as they are, and each raw text with its tokens fixed.

    No raw text is given a name in `taken`, so it can be added to the documents that have those names.
    """
    raw = {path: content for path, content in source.files.items() if not registry.format_of(path, content)}
    problems = list(source.problems)
    unclear: list[TextColumnNeeded] = []
    texts = list(
        FileBatch(raw, progress, problems).each(partial(_read_file, source.options.text_column, unclear))
    )
    if unclear and not texts:  # beside articles, such a table is more likely their index
        raise unclear[0]

    files = {path: content for path, content in source.files.items() if path not in raw}
    for done, (text, name) in enumerate(zip(texts, _distinct_names(texts, taken), strict=True)):
        tick = partial(progress, "Splitting into sentences", done, len(texts))
        try:
            path, content = pin(text.where, name, text.topic, text.text, tick)
        except InputError as error:
            problems.append(str(error))
        else:
            files[path] = content
    return replace(source, files=files, problems=tuple(problems))


def _distinct_names(texts: Sequence[_Text], taken: Collection[str]) -> list[str]:
    """Namesakes are told apart by their folders, and failing that by number."""
    uses = Counter(text.name for text in texts)
    wanted = [
        document_name(f"{text.topic.replace('/', '_')}_{text.name}")
        if uses[text.name] > 1 and text.topic
        else text.name
        for text in texts
    ]
    return distinct(wanted, taken)


def distinct(names: Sequence[str], taken: Collection[str] = ()) -> list[str]:
    """The names in order, a repeated or taken one as `name-2`, `name-3` and so on."""
    given = set(taken)
    reserved = given | set(names)
    last: Counter[str] = Counter()
    result = []
    for name in names:
        free = name
        while free in given or (free != name and free in reserved):
            last[name] += 1
            free = f"{name}-{last[name] + 1}"
        given.add(free)
        result.append(free)
    return result


def _read_file(
    text_column: str | None, unclear: list[TextColumnNeeded], path: str, content: bytes, batch: FileBatch
) -> Iterator[_Text]:
    file = PurePosixPath(path)
    stem, topic = document_name(file.stem) or "text", "/".join(file.parts[1:-1])
    if file.suffix.lower() in TABLE_SUFFIXES:
        columns, records = _table_records(path, content, text_column, batch.problems)
    elif file.suffix.lower() in JSON_SUFFIXES:
        columns, records = _json_records(path, content)
    else:
        yield _Text(path, stem, topic, decoded(path, content))
        return
    if not records:
        raise InputError(f"{path}: there is no text.")
    try:
        body = _text_column(path, columns, records, text_column)
    except TextColumnNeeded as error:
        unclear.append(error)
        raise
    others = [column for column in columns if column != body]
    name, title, date = (next(iter(_named(others, keys)), None) for keys in (_ID, _TITLE, _DATE))
    for number, (where, cells) in enumerate(records, start=1):
        text = cells.get(body)
        if not isinstance(text, str) or not text.strip():
            batch.problems.append(f"{where}: there is no text under “{body}”.")
            continue
        heading = [line for column in (title, date) if (line := _cell(cells, column))]
        if heading and text.partition("\n")[0].strip() == heading[0]:
            heading = heading[1:]
        whole = with_line_feeds("\n\n".join([*heading, text]))
        yield _Text(where, document_name(_cell(cells, name)) or f"{stem}_{number}", topic, whole)


def _cell(cells: Mapping[str, object], column: str | None) -> str:
    value = None if column is None else cells.get(column)
    return str(value).strip() if isinstance(value, str | int | float) else ""


def _table_records(
    path: str, content: bytes, text_column: str | None, problems: list[str]
) -> tuple[list[str], list[_Record]]:
    known = {*_TEXT, *_ID, *_TITLE, column_key(text_column or "text")}
    table = read_table(path, decoded(path, content), known)
    columns = distinct([name or f"column {place}" for place, name in enumerate(table.header, start=1)])
    if text_column is None and sum(column_key(name) == "text" for name in table.header) > 1:
        raise InputError(f"{path}: two columns are called “text”. Rename one.")
    records: list[_Record] = []
    for row in table.rows:
        where = f"{path}, line {row.line}"
        if len(row.cells) > len(columns):
            problems.append(
                f"{where}: {len(row.cells)} cells under a header of {len(columns)}, so the row was left out. "
                "A text that holds the separator needs quotes around it."
            )
        else:
            records.append((where, dict(zip(columns, row.cells, strict=False))))
    return columns, records


def _json_records(path: str, content: bytes) -> tuple[list[str], list[_Record]]:
    records: list[_Record] = list(json_records(path, content))
    columns = list(dict.fromkeys(key for _, cells in records for key in cells))
    if set(columns) >= _EXPORT_KEYS:
        raise InputError(f"{path}: a `jsonl` export holds mentions, not texts. Export `conll` to reopen it.")
    return columns, records


def _named(columns: Iterable[str], keys: Sequence[str]) -> list[str]:
    found = [column for column in columns if column_key(column) in keys]
    return sorted(found, key=lambda column: keys.index(column_key(column)))


def _text_column(path: str, columns: Sequence[str], records: Sequence[_Record], asked: str | None) -> str:
    def words(column: str) -> int:
        return sum(
            len(cell.split()) for _, cells in records[:200] if isinstance(cell := cells.get(column), str)
        )

    found = (
        _named(columns, [column_key(asked)]) if asked else _named(columns, ["text"]) or _named(columns, _TEXT)
    )
    if asked in found:
        return str(asked)
    if len(found) == 1:
        return found[0]
    candidates = sorted(filter(words, columns), key=words, reverse=True)
    if not candidates:
        raise InputError(f"{path}: no column holds text.")
    cause = (
        f"no column is called “{asked}”" if asked else "the header does not say which column holds the text"
    )
    listed = ", ".join(f"“{column[:40]}”" for column in candidates[:20])
    raise TextColumnNeeded(f"{path}: {cause}. Name one with --text-column: {listed}.", candidates)
