"""The source with the edits applied."""

from collections.abc import Mapping
from dataclasses import dataclass

from boe_gui.corpus import Constraints, Corpus, Layer

from .marks import Marks


@dataclass(frozen=True)
class WorkingCopy:
    corpus: Corpus
    constraints_by_layer: Mapping[Layer, Constraints]
    marks: Marks

    @property
    def constraints(self) -> Constraints:
        """Those of the corpus's layer."""
        return self.constraints_by_layer[self.corpus.layer]
