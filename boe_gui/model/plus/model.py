"""The model plus as the pipeline and the catalog see it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from boe_gui.corpus import InputError, Layer
from boe_gui.model.interface import Training
from boe_gui.model.paper.step import TreeStep

from .document_step import DocumentStep
from .forest import Forest
from .mention_step import FEATURES, MentionStep
from .trigger_pairs import TriggerPairCounts


@dataclass(frozen=True, eq=False)
class PlusModel:
    name: str
    training: Training
    threshold: float
    forest: Forest
    experience: TriggerPairCounts

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise InputError(f"The threshold must be from 0 to 1, not {self.threshold}.")
        columns = tuple(column for feature in self.sentence_step.features for column in feature.columns)
        if columns != self.forest.columns:
            unknown = set(self.forest.columns).difference(*(feature.columns for feature in FEATURES))
            raise ValueError(
                f"it tests the unknown “{min(unknown)}”" if unknown else "its columns are out of order"
            )

    def __repr__(self) -> str:
        return f"<Model {self.name}: boosted trees, threshold {self.threshold}>"

    @property
    def layers(self) -> frozenset[Layer]:
        return frozenset({Layer.EVENTS})

    @property
    def trees(self) -> dict[int, TreeStep]:
        return {}

    @property
    def reads_entities(self) -> bool:
        return False

    def without_entities(self) -> "PlusModel":
        return self

    @property
    def document_step(self) -> DocumentStep:
        return DocumentStep()

    @cached_property
    def sentence_step(self) -> MentionStep:
        return MentionStep(self.forest, self.experience, self.threshold)

    def with_threshold(self, threshold: float) -> "PlusModel":
        return replace(self, threshold=threshold)

    def to_json(self) -> dict[str, Any]:
        from pydantic import TypeAdapter

        return {"kind": "plus", **TypeAdapter(PlusModel).dump_python(self, mode="json")}

    @staticmethod
    def from_json(content: dict[str, Any]) -> "PlusModel":
        from pydantic import TypeAdapter

        return TypeAdapter(PlusModel).validate_python(content)
