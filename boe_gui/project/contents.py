"""Everything that a project holds, and its stored form."""

import functools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from boe_gui.corpus import Slot
from boe_gui.formats.source import Source
from boe_gui.model.result import Outcome

from .edits import Entry
from .settings import Settings

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Value = TypeVar("Value")


class Found(NamedTuple):
    """A detected mention."""

    tokens: tuple[int, ...]
    slot: Slot
    confidence: float


@dataclass(frozen=True)
class Tagged:
    """What a tagger made of one document."""

    sentences: frozenset[int]
    mentions: tuple[Found, ...]
    tagger: str


@dataclass(frozen=True)
class About:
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
    entries: list[Entry] = field(default_factory=list)
    position: int = 0
    lemmas: Lemmas = field(default_factory=dict)
    tagged: dict[str, Tagged] = field(default_factory=dict)
    tagger: bytes | None = None  # only a retrained one is stored
    outcome: Outcome | None = None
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
