"""Gathers the bytes of a source: a folder, a zip or one file."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from boe_gui.corpus import InputError, Progress, silent
from boe_gui.corpus.errors import unreadable
from boe_gui.formats.reading import registry
from boe_gui.formats.reading.options import DEFAULTS, ReadingOptions

from . import limits
from .listing import SourceFile, file_entry, folder_entries, printable, zip_entries

SENTENCE_LIST = "ECBplus_coreference_sentences.csv"
TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
EXPECTED = (
    "Expected ECB+ or MEANTIME XML, mention JSON, CoNLL, CoNLL-U, or text as .txt, CSV, TSV or JSON Lines."
)

_TEXT_SUFFIXES = (".txt", ".text", *TABLE_SUFFIXES, *JSON_SUFFIXES)
_PAPERWORK = re.compile(r"(?i)(read_?me|licen[cs]e(data)?|copying(-\w+)?|notice|changelog|citation)(\..*)?")
_LEVELS_ABOVE = 3  # file → topic → ECB+ → the release folder
_ZIP_LEVELS = 2  # the release is a folder around ECB+.zip, and people zip that folder again
_START_BYTES = 32 * 1024


@dataclass(frozen=True)
class Source:
    name: str
    files: Mapping[str, bytes]  # by relative path
    sentence_list: bytes | None = None
    problems: tuple[str, ...] = ()
    options: ReadingOptions = DEFAULTS
    as_in_format_1: bool = False  # keeps the names and token ids that the edits of such a project cite


@dataclass
class _Found:
    annotated: list[SourceFile] = field(default_factory=list)
    doubtful: list[SourceFile] = field(
        default_factory=list
    )  # annotated by suffix only; their reader says why
    texts: list[SourceFile] = field(default_factory=list)
    paperwork: list[SourceFile] = field(default_factory=list)
    zips: list[SourceFile] = field(default_factory=list)
    lists: list[SourceFile] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def gather(path: Path, progress: Progress = silent, *, options: ReadingOptions = DEFAULTS) -> Source:
    path = Path(os.path.abspath(path))  # noqa: PTH100 - resolve() would leave the folder that the user named
    try:
        found = _find(path, progress)
    except OSError as error:
        raise unreadable(path, error) from error
    problems = found.problems
    if found.annotated and found.texts:
        problems.append(_left_out(found.texts, "lying beside an annotated corpus"))
    elif found.texts and found.paperwork:
        problems.append(_left_out(found.paperwork, "named like a README or a licence"))
    chosen = sorted((found.annotated or found.texts) + found.doubtful, key=lambda entry: entry.path)
    _check_total(str(path), chosen)

    files: dict[str, bytes] = {}
    for done, entry in enumerate(chosen):
        progress("Finding documents", done, len(chosen))
        try:
            content = entry.content()
            if files.setdefault(str(entry.path), content) != content:
                raise InputError(f"{entry.path}: two files have this path. The second was left out.")
        except InputError as error:
            problems.append(str(error))
    lists = (found.lists or _lists_above(path)) if found.annotated or found.doubtful else []
    sentence_list = min(lists, key=lambda entry: len(entry.path.parts)).content() if lists else None
    return Source(printable(path.name), files, sentence_list, tuple(problems), options)


def _find(path: Path, progress: Progress) -> _Found:
    found = _Found()
    if path.is_dir():
        _sort(list(folder_entries(path, progress, found.problems)), found, progress)
    elif not path.is_file():
        raise InputError(
            f"{path}: {'not a file or a folder' if path.exists() else 'no such file or folder'}."
        )
    elif (entry := file_entry(path, f"{path.parent.name}/{path.name}")).suffix == ".zip":
        _sort(zip_entries(entry, PurePosixPath()), found, progress)
    elif entry.suffix in ("", ".md", *_TEXT_SUFFIXES, *registry.BY_SUFFIX) or _is_annotated(entry):
        if _is_sentence_list(path.name):
            raise InputError(f"{path}: this lists ECB+'s validated sentences. Open the folder that holds it.")
        (found.annotated if entry.suffix == ".xml" or _is_annotated(entry) else found.texts).append(entry)
    else:
        raise InputError(f"{path}: not a kind of file that can be opened. {EXPECTED}")
    return _with_zips(found, progress, _ZIP_LEVELS)


def _with_zips(found: _Found, progress: Progress, levels: int) -> _Found:
    """Looks into zips where nothing better lies beside them, as they may be mere copies of that."""
    if found.annotated or not found.zips or not levels:
        return found
    _check_total(str(found.zips[0].path.parent), found.zips)
    inner = _Found()
    members: list[SourceFile] = []
    for entry in found.zips:
        try:
            members += zip_entries(entry, entry.path.parent)
        except InputError as error:
            inner.problems.append(str(error))
        if len(members) > limits.SOURCE_FILES:
            raise InputError(f"{entry.path.parent}: more than {limits.SOURCE_FILES:,} files.")
    _sort(members, inner, progress)
    inner = _with_zips(inner, progress, levels - 1)
    if found.texts and not inner.annotated:
        found.problems.append(_left_out(found.zips, "lying beside texts that are not zipped"))
        return found
    return _Found(
        inner.annotated,
        found.doubtful + inner.doubtful,
        found.texts + inner.texts,
        found.paperwork + inner.paperwork,
        lists=found.lists + inner.lists,
        problems=found.problems + inner.problems,
    )


def _sort(entries: Sequence[SourceFile], found: _Found, progress: Progress) -> None:
    for done, entry in enumerate(sorted(entries, key=lambda entry: entry.path)):
        progress("Finding documents", done, len(entries))
        try:
            if _is_sentence_list(entry.path.name):
                found.lists.append(entry)
            elif entry.suffix == ".zip":
                found.zips.append(entry)
            elif entry.path.name.endswith("_mentions.json") and entry.start(16).strip() == b"[]":
                continue  # the unified layout has a file for each layer, even for one that is not annotated
            elif _is_annotated(entry):
                found.annotated.append(entry)
            elif entry.suffix in registry.BY_SUFFIX:
                found.doubtful.append(entry)
            elif entry.suffix in _TEXT_SUFFIXES:
                (found.paperwork if _PAPERWORK.fullmatch(entry.path.name) else found.texts).append(entry)
        except InputError as error:
            found.problems.append(str(error))


def _is_annotated(entry: SourceFile) -> bool:
    return registry.recognise(entry.start(_START_BYTES)) is not None


def _is_sentence_list(name: str) -> bool:
    return name.casefold() == SENTENCE_LIST.casefold()


def _check_total(where: str, entries: Sequence[SourceFile]) -> None:
    if sum(entry.size for entry in entries) > limits.SOURCE_BYTES:
        raise InputError(f"{where}: more than {limits.SOURCE_BYTES // limits.MEGABYTE} MB of documents.")


def _left_out(entries: Sequence[SourceFile], reason: str) -> str:
    others = f" and {len(entries) - 1} more" if len(entries) > 1 else ""
    return f"{entries[0].path}{others}: left out, {reason}."


def _lists_above(path: Path) -> list[SourceFile]:
    return [
        file_entry(file, file.name)
        for folder in list(path.parents)[:_LEVELS_ABOVE]
        for file in folder.glob("*.[cC][sS][vV]")
        if _is_sentence_list(file.name) and file.is_file()
    ]
