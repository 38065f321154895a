"""Operations on the chains of one layer."""

from dataclasses import dataclass, replace
from typing import Literal

from boe_gui.corpus import Apart, Layer, Together
from boe_gui.project.edits.builder import WorkingCopyBuilder

from .base import OnMentions, Touched, touching


@dataclass(frozen=True)
class Link(OnMentions):
    layer: Layer = Layer.EVENTS
    kind: Literal["link"] = "link"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.layers[self.layer].pairwise.setdefault(copy.edit_id, []).append(
            Together(self.members, copy.number)
        )


@dataclass(frozen=True)
class Unlink:
    kept: tuple[str, ...]
    moved: tuple[str, ...]
    layer: Layer = Layer.EVENTS
    kind: Literal["unlink"] = "unlink"

    def touches(self) -> Touched:
        return touching((*self.kept, *self.moved))

    def apply(self, copy: WorkingCopyBuilder) -> None:
        apart = Apart(self.kept, self.moved, copy.number)
        copy.layers[self.layer].pairwise.setdefault(copy.edit_id, []).append(apart)


@dataclass(frozen=True)
class Withdraw(OnMentions):
    """Takes some mentions out of an earlier link or unlink. What it says of the others still holds."""

    edit: str  # its id
    kind: Literal["withdraw"] = "withdraw"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        for layer in copy.layers.values():
            if decisions := layer.pairwise.get(self.edit):
                decisions[:] = filter(None, map(self.remainder, decisions))

    def remainder(self, decision: Together | Apart) -> Together | Apart | None:
        def rest(keys: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(key for key in keys if key not in self.members)

        if isinstance(decision, Together):
            members = rest(decision.members)
            return replace(decision, members=members) if len(members) > 1 else None
        kept, moved = rest(decision.kept), rest(decision.moved)
        return replace(decision, kept=kept, moved=moved) if kept and moved else None


@dataclass(frozen=True)
class MoveMentions(OnMentions):
    beside: tuple[str, ...]  # members of the chain that they join; with none, they start one
    layer: Layer = Layer.EVENTS
    kind: Literal["move-mentions"] = "move-mentions"

    def touches(self) -> Touched:
        return touching((*self.members, *self.beside))

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.move(self.layer, self.members, self.beside)


@dataclass(frozen=True)
class ConfirmChain(OnMentions):
    layer: Layer = Layer.EVENTS
    added: int = 0  # how many documents had been added to the project by then
    kind: Literal["confirm"] = "confirm"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.layers[self.layer].confirmed.confirm(self.members, copy.added_after(self.added), copy.number)


@dataclass(frozen=True)
class ReopenChain(OnMentions):
    """Hands the confirmed chains that hold these mentions back to the model."""

    layer: Layer = Layer.EVENTS
    kind: Literal["reopen"] = "reopen"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.layers[self.layer].confirmed.reopen(self.members)
