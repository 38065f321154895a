"""`boe edit`"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from boe_gui.corpus import InputError, Slot
from boe_gui.project.edits import corrections, decisions
from boe_gui.project.edits.operations import Edit
from boe_gui.project.project import Project
from boe_gui.project.storage.store import SUFFIX, is_project

_USAGE = "slot MENTION SLOT | link MENTION MENTION | unlink MENTION MENTION | undo | redo"
_OPERANDS = {"slot": 2, "link": 2, "unlink": 2, "undo": 0, "redo": 0}


def edit(
    path: Annotated[Path, typer.Argument(metavar="PROJECT.boe", readable=False)],
    words: Annotated[list[str], typer.Argument(metavar="EDIT", help=_USAGE)],
    replace: Annotated[
        bool, typer.Option("--replace", help="Withdraw the edits that this contradicts.")
    ] = False,
) -> None:
    """Correct a project. A MENTION is DOC:T_ID[,T_ID…], such as 36_1ecb:21."""
    verb, operands = words[0].lower(), words[1:]
    if _OPERANDS.get(verb) != len(operands):
        raise typer.BadParameter(f"write one of: {_USAGE}")
    slot = _slot(operands[1]) if verb == "slot" else None
    if not is_project(path):
        raise InputError(
            f"{path}: not a project ({SUFFIX}). Sources are never changed: make one with `boe new`."
        )
    with closing(Project.open(path)) as project:
        if verb == "undo":
            print(f"Undone: {project.undo().words}")
        elif verb == "redo":
            print(f"Redone: {project.redo().words}")
        else:
            try:
                entry = _entry(project, verb, operands, slot)
            except decisions.Contradiction as contradiction:
                if not replace:
                    raise InputError(f"{path}: {contradiction} Add --replace to make it anyway.") from None
                entry = contradiction.replacement
            project.do(entry)
            print(f"Edit {project.history.position}: {entry.words}")


def _slot(name: str) -> Slot:
    try:
        return Slot(name.lower().replace("-", "_"))
    except ValueError:
        raise typer.BadParameter(f"“{name}” is not a slot. The slots are {', '.join(Slot)}.") from None


def _entry(project: Project, verb: str, operands: list[str], slot: Slot | None) -> Edit:
    corpus = project.work.corpus
    if slot:
        return corrections.mark(project.history, [corpus.find(operands[0]).span], slot)
    first, second = ([corpus.find(operand).id] for operand in operands)
    return (decisions.join if verb == "link" else decisions.separate)(project.history, first, second)
