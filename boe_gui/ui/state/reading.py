"""How the user likes the text shown, and what they have selected in it."""

from dataclasses import dataclass
from typing import Protocol

from boe_gui.corpus import Slot, Span

from .preferences import preferences

TEXT_SIZES = range(-2, 13)


@dataclass(frozen=True)
class TextOptions:
    larger_by: int = 0  # points
    hidden_slots: frozenset[Slot] = frozenset()

    @classmethod
    def stored(cls) -> "TextOptions":
        size, hidden = (str(preferences().value(name, "")) for name in ("text size", "hidden slots"))
        larger_by = next((each for each in TEXT_SIZES if str(each) == size), 0)
        return cls(larger_by, frozenset(slot for slot in Slot if slot in hidden.split()))

    def store(self) -> None:
        preferences().setValue("text size", self.larger_by)
        preferences().setValue("hidden slots", " ".join(sorted(self.hidden_slots)))


class TextView(Protocol):
    """A view in which words can be selected. Each has a caret of its own."""

    @property
    def words(self) -> Span | None:
        """Those that are selected."""

    @property
    def caret(self) -> Span | None:
        """The word that the caret is at."""
