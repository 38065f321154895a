"""Gathers the bytes of a source: a folder, a zip or one file. A project stores these as they are."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from boe_gui.corpus import InputError, Progress, silent

from . import limits

SENTENCE_LIST = "ECBplus_coreference_sentences.csv"
_LEVELS_ABOVE = 3  # file → topic → ECB+ → the release folder


@dataclass(frozen=True)
class Source:
    name: str
    files: Mapping[str, bytes]  # by relative path
    sentence_list: bytes | None = None
    problems: tuple[str, ...] = ()


class _Entry(NamedTuple):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


def gather(path: Path, progress: Progress = silent) -> Source:
    path = Path(os.path.abspath(path))  # noqa: PTH100 - resolve() would leave the folder that the user named
    if not path.exists():
        raise InputError(f"{path}: no such file or folder.")
    if path.is_dir():
        entries = list(_folder_entries(path, progress))
    else:
        entries = [_Entry(PurePosixPath(path.parent.name, path.name), path.stat().st_size, path.read_bytes)]
    # The release is a folder around ECB+.zip, and people zip that folder again.
    for _ in range(2):
        if not _with_suffix(entries, ".xml"):
            entries = [inner for entry in entries for inner in _unpacked(entry)]
    documents = _with_suffix(entries, ".xml")
    if sum(entry.size for entry in documents) > limits.SOURCE_BYTES:
        raise InputError(f"{path}: more than {limits.SOURCE_BYTES // limits.MEGABYTE} MB of documents.")

    files, problems = {}, []
    for done, entry in enumerate(documents):
        progress("Finding documents", done, len(documents))
        try:
            files[str(entry.path)] = _content(entry)
        except InputError as error:
            problems.append(str(error))
    lists = [entry for entry in entries if _is_sentence_list(entry.path.name)] or _lists_above(path)
    return Source(path.name, files, _content(lists[0]) if lists else None, tuple(problems))


def _with_suffix(entries: list[_Entry], suffix: str) -> list[_Entry]:
    return sorted((entry for entry in entries if entry.path.suffix.lower() == suffix), key=lambda e: e.path)


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _is_sentence_list(name: str) -> bool:
    return name.casefold() == SENTENCE_LIST.casefold()


def _folder_entries(folder: Path, progress: Progress) -> Iterator[_Entry]:
    count = 0
    for parent, folders, names in os.walk(folder):
        progress("Finding documents", 0, 0)
        folders[:] = [name for name in folders if not _is_clutter(name)]
        count += len(names)
        if count > limits.SOURCE_FILES:
            raise InputError(
                f"{folder}: more than {limits.SOURCE_FILES:,} files. Choose the corpus's own folder."
            )
        for file in (Path(parent, name) for name in names if not _is_clutter(name)):
            if file.is_file():
                inner = PurePosixPath(folder.name, file.relative_to(folder).as_posix())
                yield _Entry(inner, file.stat().st_size, file.read_bytes)


def _unpacked(entry: _Entry) -> list[_Entry]:
    """A zip's members, read in memory and never written anywhere; any other file as it is."""
    if entry.path.suffix.lower() != ".zip":
        return [entry]
    try:
        archive = zipfile.ZipFile(io.BytesIO(_content(entry)))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{entry.path.name}: not a readable zip file ({error}).") from error
    if len(archive.infolist()) > limits.SOURCE_FILES:
        raise InputError(f"{entry.path.name}: more than {limits.SOURCE_FILES:,} files.")
    members = []
    for member in archive.infolist():
        inner = PurePosixPath(entry.path.stem, member.filename.replace("\\", "/").lstrip("/"))
        if not member.is_dir() and not any(_is_clutter(part) and part != ".." for part in inner.parts[1:]):
            members.append(_Entry(inner, member.file_size, partial(archive.read, member)))
    return members


def _content(entry: _Entry) -> bytes:
    if entry.size > limits.FILE_BYTES:
        raise InputError(f"{entry.path}: larger than {limits.FILE_BYTES // limits.MEGABYTE} MB.")
    try:
        return entry.read()
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(
            f"{entry.path}: cannot be read ({getattr(error, 'strerror', None) or error})."
        ) from error


def _lists_above(path: Path) -> list[_Entry]:
    return [
        _Entry(PurePosixPath(file.name), file.stat().st_size, file.read_bytes)
        for folder in list(path.parents)[:_LEVELS_ABOVE]
        for file in folder.glob("*.[cC][sS][vV]")
        if _is_sentence_list(file.name)
    ]
