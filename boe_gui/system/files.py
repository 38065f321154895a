"""Writes a file whole or not at all."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from boe_gui.corpus import InputError

from .drafts import draft_beside


def write_whole(path: Path, content: bytes | str) -> None:
    """Text is written as UTF-8, with its line ends as they are. A failure is an `InputError`."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device must not be replaced; a folder fails here
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise not_written(path, error) from error


def not_written(path: Path, error: OSError) -> InputError:
    cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror or error
    return InputError(f"{path}: cannot be written ({cause}).")


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError("the file is read-only")  # a rename would not ask
    with draft_beside(path) as draft:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no earlier file, or a disk without modes
            shutil.copymode(path, draft)
        draft.replace(path)
