"""Operations that record a team's work. What follows from it is done by other operations in the same edit."""

from dataclasses import dataclass, replace
from typing import Literal

from boe_gui.project.edits.builder import WorkingCopyBuilder
from boe_gui.project.edits.versions import PastEdit, Version

from .base import Touched, touching


@dataclass(frozen=True)
class SetGuidelines:
    text: str
    kind: Literal["guidelines"] = "guidelines"

    def touches(self) -> Touched:
        return touching()

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.team = replace(copy.team, guidelines=self.text)


@dataclass(frozen=True)
class CollectWork:
    versions: tuple[Version, ...]  # each takes the place of the earlier one of its line
    history: tuple[PastEdit, ...]  # those that the project did not have
    kind: Literal["collect"] = "collect"

    def touches(self) -> Touched:
        return touching(documents=(name for version in self.versions for name in version.claims))

    def apply(self, copy: WorkingCopyBuilder) -> None:
        team = copy.team
        by_line = {version.line: version for version in (*team.versions, *self.versions)}
        copy.team = replace(
            team,
            versions=tuple(by_line[line] for line in sorted(by_line)),
            history=(*team.history, *self.history),
            collecting_edits=team.collecting_edits | {copy.number},
        )


@dataclass(frozen=True)
class SettleConflict:
    conflict: str  # its key
    note: str
    kind: Literal["settle"] = "settle"

    def touches(self) -> Touched:
        return touching()

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.settled[self.conflict] = self.note
