"""What the user has said that changes no result."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from boe_gui.model.resolution import Prediction


@dataclass(frozen=True)
class Marks:
    chain_names: Mapping[frozenset[str], str] = field(default_factory=dict)  # by members, the newest last
    notes: Mapping[str, str] = field(default_factory=dict)  # by mention id or document name
    reviewed_documents: frozenset[str] = frozenset()
    reviewed_chains: frozenset[frozenset[str]] = frozenset()  # a chain that changes is unreviewed again

    def names_in(self, prediction: Prediction) -> dict[int, str]:
        """A name follows the chain that now holds most of the members it was given to."""
        names = {}
        for members, name in self.chain_names.items():
            votes = Counter(prediction.chain_of[key] for key in sorted(members) if key in prediction.chain_of)
            if votes:
                names[votes.most_common(1)[0][0]] = name
        return {chain: name for chain, name in names.items() if name}
