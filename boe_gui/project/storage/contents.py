"""Everything that a project holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from boe_gui.corpus import Corpus, Layer
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.resolution import Prediction
from boe_gui.project.detection import DocumentDetection
from boe_gui.project.edits.edit import Edit
from boe_gui.project.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Packet:
    """Says that a project was handed out from another."""

    id: str
    origin: str  # identifies the documents of the project that it came from
    person: str
    blind: bool
    inherited: frozenset[str]  # the ids of the edits there that its start was made from


@dataclass(kw_only=True)
class Contents:
    source: Corpus  # as read, before any detection or edit; with the documents that undone edits added
    settings: Settings
    model: bytes  # as chosen; an edit may adapt it
    model_choice: int = 0  # how often a model has been chosen, so that a new choice starts unadapted
    edits: list[Edit] = field(default_factory=list)
    position: int = 0  # how many of the edits are in force
    steps: list[str] = field(default_factory=list)  # a mark for every edit, undo and redo so far
    labels: Mapping[str, str] = field(default_factory=dict)
    # The pinned lemmas. It is never filled in place, so a request may share it.
    lexicon: Lexicon = field(default_factory=Lexicon)
    detections: dict[str, DocumentDetection] = field(default_factory=dict)
    tagger: bytes | None = None  # only a retrained one is stored
    predictions: dict[Layer, Prediction] = field(default_factory=dict)
    has_added_text: bool = False  # pasted or added, and so perhaps kept nowhere else
    packet: Packet | None = None
