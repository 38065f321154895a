"""What the user has said that changes no result."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from boe_gui.model.resolution import Prediction

Names = Mapping[frozenset[str], str]
"""By the members that each name was given to, the newest last."""


@dataclass(frozen=True, kw_only=True)
class Marks:
    chain_names: Names = field(default_factory=dict)
    story_names: Names = field(default_factory=dict)
    notes: Mapping[str, str] = field(default_factory=dict)  # by mention id or document name
    reviewed_documents: frozenset[str] = frozenset()  # those whose mentions are confirmed
    reviewed_chains: frozenset[frozenset[str]] = frozenset()

    def names_in(self, prediction: Prediction) -> dict[int, str]:
        return _followed(self.chain_names, prediction.chain_of)

    def story_names_in(self, prediction: Prediction) -> dict[int, str]:
        return _followed(self.story_names, prediction.cluster_of)


def _followed(given: Names, group_of: Mapping[str, int]) -> dict[int, str]:
    """A name follows the group that now holds most of the members it was given to."""
    names = {}
    for members, name in given.items():
        if votes := Counter(group_of[key] for key in sorted(members) if key in group_of):
            names[votes.most_common(1)[0][0]] = name
    return {group: name for group, name in names.items() if name}
