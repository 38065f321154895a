"""Everything that a project holds, and its stored form."""

import functools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from boe_gui.corpus import Slot
from boe_gui.formats.source.gathering import Source
from boe_gui.model.resolution import Prediction
from boe_gui.project.edits.operations import Edit
from boe_gui.project.settings import Settings

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Value = TypeVar("Value")


class DetectedMention(NamedTuple):
    """A detected mention."""

    tokens: tuple[int, ...]
    slot: Slot
    confidence: float


@dataclass(frozen=True)
class DocumentDetection:
    """What a tagger made of one document."""

    sentences: frozenset[int]
    mentions: tuple[DetectedMention, ...]
    tagger: str


@dataclass(frozen=True)
class SourceDescription:
    """A source, less its bytes."""

    name: str
    problems: tuple[str, ...]
    has_added_text: bool  # pasted or added, and so perhaps kept nowhere else


Lemmas = dict[str, tuple[tuple[str, str], ...]]


@dataclass
class Contents:
    source: Source
    settings: Settings
    model: bytes
    entries: list[Edit] = field(default_factory=list)
    position: int = 0
    lemmas: Lemmas = field(default_factory=dict)
    tagged: dict[str, DocumentDetection] = field(default_factory=dict)
    tagger: bytes | None = None  # only a retrained one is stored
    prediction: Prediction | None = None
    has_added_text: bool = False


@functools.cache
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def encode(value: object) -> bytes:
    import pydantic_core

    return pydantic_core.to_json(value)


def decode(kind: type[Value], content: bytes) -> Value:
    """Raises ValueError where the content is not of that kind."""
    return cast(Value, _adapter(cast(Any, kind)).validate_json(content))
