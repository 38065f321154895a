"""Writes a folder whole or not at all, and replaces only one that it wrote itself."""

import hashlib
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from boe_gui.corpus import InputError

from .files import draft_beside, not_written

_MANIFEST = ".boe-export"  # what `sha256sum` would print for the files written
_LEFT_BY_FILE_MANAGERS = {".DS_Store", "Thumbs.db", "desktop.ini"}


def write_folder(path: Path, files: Mapping[str, bytes]) -> None:
    try:
        folder = Path(os.path.realpath(path))
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{path}: is a file, and this format is a folder. Choose another name.")
        if stranger := _first_stranger(folder):
            raise InputError(
                f"{path}: already holds “{stranger}”, which would be lost. Choose a new or empty folder."
            )
        if folder == Path.cwd():
            raise InputError(f"{path}: is the current folder, which cannot be replaced. Name a new one.")
        _replace(folder, files)
    except OSError as error:
        raise not_written(path, error) from error


def _entry(name: str, content: bytes) -> bytes:
    return f"{hashlib.sha256(content).hexdigest()}  {name}\n".encode(errors="replace")


def _first_stranger(folder: Path) -> str | None:
    """A file that no export wrote, or that was changed since."""
    manifest = folder / _MANIFEST
    entries = set(manifest.read_bytes().splitlines(keepends=True)) if manifest.is_file() else set()
    for file in folder.rglob("*"):
        name = file.relative_to(folder).as_posix()
        if file == manifest or file.name in _LEFT_BY_FILE_MANAGERS:
            continue
        if not entries or file.is_symlink():
            return name
        if not file.is_dir() and not (file.is_file() and _entry(name, file.read_bytes()) in entries):
            return name
    return None


def _replace(folder: Path, files: Mapping[str, bytes]) -> None:
    draft, earlier = draft_beside(folder), draft_beside(folder)
    draft.mkdir()
    try:
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        (draft / _MANIFEST).write_bytes(b"".join(_entry(*file) for file in files.items()))
        if folder.exists():
            folder.rename(earlier)
        draft.rename(folder)
    finally:
        if earlier.exists() and not folder.exists():
            earlier.rename(folder)
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(earlier, ignore_errors=True)
