"""What a reader returns for one document."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from boe_gui.corpus import Document


@dataclass(frozen=True)
class Annotated:
    document: Document
    topic: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)  # corpus-wide chain labels, by mention id
    names: Mapping[str, str] = field(default_factory=dict)  # readable names, by chain label
    problems: tuple[str, ...] = ()  # parts that were left out
