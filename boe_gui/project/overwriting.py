"""Keeps an output from replacing what the user gave as input."""

import os
from collections.abc import Iterable
from pathlib import Path

from boe_gui.corpus import InputError
from boe_gui.corpus.wording import storable
from boe_gui.formats.source.gathering import SENTENCE_LIST
from boe_gui.model.model_file import is_model_file

from .storage.store import is_project


def refuse_overwriting(out: Path, origins: Iterable[str] = (), *, writes_model: bool = False) -> None:
    """`origins` are those of a corpus. A model may be saved over another, but nothing else may."""
    if is_project(out):
        what = "a project"
    elif out.name.casefold() == SENTENCE_LIST.casefold() or _holds_origin(out, origins):
        what = "a source's file"
    elif not writes_model and is_model_file(out):
        what = "a model"
    else:
        return
    raise InputError(f"{out}: this would write over {what}. Choose another name.")


def _holds_origin(out: Path, origins: Iterable[str]) -> bool:
    if not out.exists():
        return False
    target = Path(storable(os.path.realpath(out)))
    for origin in map(Path, origins):
        if origin.is_relative_to(target):
            return True
        # A project may have moved with its source, and one of format 1 knows the source's name alone.
        is_namesake = origin.name.casefold() == target.name.casefold()
        if is_namesake and (not (origin.is_absolute() and origin.exists()) or origin.samefile(out)):
            return True
    return False
