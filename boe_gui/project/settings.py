"""What to resolve and how to score it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from boe_gui.corpus import Layer
from boe_gui.scoring.protocol import Unit


class Detection(StrEnum):
    """Where the tagger fills the slots. A document with no mentions of its own is always tagged."""

    OFF = "off"  # not even in those: a person marks them from nothing
    NONE = "none"
    ENTITIES = "entities"  # the source's actions stay, and the other four slots are detected
    ALL = "all"


@dataclass(frozen=True)
class Settings:
    topics: str | None = None  # as for `--topics`; None is everything
    all_sentences: bool = False
    detection: Detection = Detection.NONE
    singletons: bool = True
    unit: Unit = Unit.CORPUS
    threshold: float | None = None  # None is the model's own
    layer: Layer = Layer.EVENTS
    suggestions: bool = True  # without them, each mention stands alone until a person moves it

    def overridden(self, **options: Any) -> "Settings":
        """An option that was left out, and so is None, keeps its setting."""
        return replace(self, **{name: value for name, value in options.items() if value is not None})
