"""A project that has come back from someone, read and checked for collecting."""

from dataclasses import dataclass
from pathlib import Path

from boe_gui.corpus import Corpus, InputError, Progress, silent
from boe_gui.project.edits.edit import Edit
from boe_gui.project.edits.versions import PastEdit, Version
from boe_gui.project.project import Project
from boe_gui.project.storage.store import SUFFIX, is_project

from .snapshots import own_edits, version_of


@dataclass(frozen=True, eq=False)
class Returned:
    path: Path
    project: Project  # a copy in memory
    own: Version | None
    edits: list[Edit]  # its own

    @property
    def versions(self) -> list[Version]:
        """Its own, and those that it has collected."""
        return [*self.project.work.marks.team.versions, *filter(None, [self.own])]

    @property
    def history(self) -> list[PastEdit]:
        person = self.own.person if self.own else ""
        own = (PastEdit(e.id, e.words, e.author or person, e.time, e.about) for e in self.edits)
        return [*self.project.work.marks.team.history, *own]


def read_returned(path: Path, progress: Progress = silent) -> Returned:
    if not is_project(path):
        raise InputError(f"{path}: not a project ({SUFFIX}). Only projects can be collected.")
    project = Project.read(path, progress)
    history, packet = project.history, project.packet
    return Returned(path, project, version_of(history, packet, path.stem), own_edits(history, packet))


def check_documents(corpus: Corpus, returned: Returned, *, may_be_apart: bool = False) -> None:
    """Edits cite tokens by number, so they mean nothing in other words."""
    theirs = returned.project.source
    shared = [name for name in theirs.document if name in corpus.document]
    if not (shared or may_be_apart):
        raise InputError(
            f"{returned.path}: it is made from other documents ({theirs.name}), so it cannot be merged."
        )
    for name in shared:
        if theirs.document[name].tokens != corpus.document[name].tokens:
            raise InputError(f"{returned.path}: its document {name} has other words, so it cannot be merged.")
