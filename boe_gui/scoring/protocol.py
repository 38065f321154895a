"""What a score was measured on. Scores under different protocols are not comparable."""

from dataclasses import dataclass
from enum import StrEnum

from boe_gui.corpus import Layer
from boe_gui.corpus.wording import counted

_BRIEF_LENGTH = 70


class Unit(StrEnum):
    """Links are scored only inside one unit."""

    CORPUS = "corpus"
    TOPIC = "topic"
    DOCUMENT = "document"


@dataclass(frozen=True, kw_only=True)
class Protocol:
    """The conditions of a score. A field is None if unknown, as when two files are scored."""

    source: str
    documents: tuple[str, ...] = ()  # the set that was resolved together
    layer: Layer = Layer.EVENTS
    topics: str = ""  # as `--topics` takes them
    validated: bool | None = None  # only the validated sentences, or all
    detected: bool | None = None  # detected mentions, or gold ones
    singletons: bool = True
    unit: Unit = Unit.CORPUS
    entity_chains: bool | None = None  # whether the model read gold entity chains
    trained_on: int = 0  # how many of the documents the model was trained on
    corrections: int = 0
    caution: str = ""  # that much of the corpus could not be read

    def describe(self) -> str:
        parts = [
            self.source,
            "entity chains" if self.layer is Layer.ENTITIES else "",
            self._topics(),
            counted(len(self.documents), "document") if self.documents else "",
            _either(self.validated, "validated sentences", "all sentences"),
            _either(self.detected, "detected mentions", "gold mentions"),
            _either(self.singletons, "with singletons", "without singletons"),
            "scored as one unit" if self.unit is Unit.CORPUS else f"scored within each {self.unit}",
            _either(self.entity_chains, "gold entity chains read", "no gold entity chains"),
            f"after {counted(self.corrections, 'correction')}" if self.corrections else "",
            f"TRAINING DATA: the model was trained on {self.trained_on:,} of these documents"
            if self.trained_on
            else "",
            self.caution,
        ]
        return " · ".join(filter(None, parts))

    def brief(self) -> str:
        """For a status bar: the flags first, then what is unusual, then the rest, as far as they fit."""
        topics = self._topics()
        documents = counted(len(self.documents), "doc") if self.documents else ""
        parts = [
            "TRAINING DATA" if self.trained_on else "",
            "INCOMPLETE" if self.caution else "",
            "entities" if self.layer is Layer.ENTITIES else "",
            counted(self.corrections, "correction") if self.corrections else "",
            topics if 0 < len(topics) <= 16 else documents,
            "detected" if self.detected else "",
            "" if self.singletons else "no singletons",
            "" if self.unit is Unit.CORPUS else f"per {self.unit}",
            "all sentences" if self.validated is False else "",
            "gold mentions" if self.detected is False else "",
            "singletons" if self.singletons else "",
            "gold entities" if self.entity_chains else "",
        ]
        shown = [part for part in parts if part]
        lines = (" · ".join(shown[:count]) for count in range(len(shown) - 1, 0, -1))
        choices = [" · ".join(shown), *(f"{line} …" for line in lines)]
        return next(line for line in choices if len(line) <= _BRIEF_LENGTH)

    def to_json(self) -> dict[str, object]:
        return {
            "source": self.source,
            "layer": self.layer.value,
            "topics": self.topics,
            "documents": len(self.documents) or None,
            "document_names": list(self.documents),
            "sentences": _either(self.validated, "validated", "all") or None,
            "mentions": _either(self.detected, "detected", "gold") or None,
            "singletons": self.singletons,
            "unit": self.unit.value,
            "entity_chains": self.entity_chains,
            "trained_on": self.trained_on,
            "corrections": self.corrections,
            "caution": self.caution or None,
            "description": self.describe(),
        }

    def _topics(self) -> str:
        return self.topics and f"{'topics' if set(self.topics) & set(',-') else 'topic'} {self.topics}"


def _either(flag: bool | None, yes: str, no: str) -> str:
    return "" if flag is None else yes if flag else no
