"""One person's work as a project keeps it after collecting it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from boe_gui.corpus import Layer, Slot


class Claim(NamedTuple):
    """What a person says of one mention: that it stands so, or that it is none."""

    id: str
    tokens: tuple[int, ...]
    slot: Slot
    subtype: str
    is_mention: bool = True


@dataclass(frozen=True, kw_only=True)
class Version:
    """What a person had confirmed or corrected when their project was collected."""

    line: str  # shared by the earlier and later versions of one project
    person: str
    changed: datetime | None  # of two versions in one line, the later one counts
    documents: tuple[str, ...]  # all that they had
    actions: int  # in those documents
    confirmed_documents: tuple[str, ...]  # these have no mentions but the claimed ones
    claims: Mapping[str, tuple[Claim, ...]]  # by document
    chains: Mapping[Layer, tuple[tuple[str, ...], ...]]
    stories: tuple[tuple[str, ...], ...]


class PastEdit(NamedTuple):
    """An edit that was made in another project."""

    id: str
    words: str
    author: str
    time: datetime | None
    about: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class TeamRecord:
    guidelines: str = ""
    versions: tuple[Version, ...] = ()  # the latest of each line
    history: tuple[PastEdit, ...] = ()
    collecting_edits: frozenset[int] = frozenset()  # the numbers of the edits that collected them


@dataclass(frozen=True, kw_only=True)
class Packet:
    """Says that a project was handed out from another."""

    id: str
    origin: str  # identifies the documents of the project that it came from
    person: str
    blind: bool
    inherited: int  # how many of its first edits came with it
