"""Feature E: the entity chains that two templates share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..bags import Bags
from ..judgement import Evidence
from ..templates import Template
from .base import Block, Feature


@dataclass(frozen=True)
class EntityCoreference(Feature):
    """E: the cosine of how often each template mentions each entity chain."""

    @property
    def name(self) -> str:
        return f"{self.part.name}_entity"

    def _chains(self, template: Template) -> dict[int, list[str]]:
        chains: dict[int, list[str]] = {}
        for filler in self.part.fillers(template):
            if filler.entity is not None:
                chains.setdefault(filler.entity, []).append(filler.text)
        return chains

    def prepare(self, templates: Sequence[Template]) -> Block:
        bags = Bags(
            Counter(f.entity for f in self.part.fillers(t) if f.entity is not None) for t in templates
        )
        return lambda rows, columns: (
            bags.shared(rows, columns) / np.sqrt(bags.size[rows, None] * bags.size[columns])
        )

    def evidence(self, first: Template, second: Template) -> Evidence:
        ours, theirs = self._chains(first), self._chains(second)
        return self._marked(
            first,
            second,
            (" = ".join(dict.fromkeys(ours[chain] + theirs[chain])) for chain in ours if chain in theirs),
            (texts[0] for chain, texts in ours.items() if chain not in theirs),
            (texts[0] for chain, texts in theirs.items() if chain not in ours),
            () if ours or theirs else ["No entity chains are known here, so feature E is inactive."],
        )

    def question(self, least: float) -> str:
        return f"Are the {self.part.words} the same entities (a match of at least {least:.0%})?"
