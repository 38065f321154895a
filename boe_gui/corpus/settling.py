"""Lays a person's moves and confirmations over the groups that a model proposes."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence

from .constraints import Confirmed, Constraints
from .document import doc_of
from .labels import renumbered

Labels = Mapping[str, Hashable]


def decided(proposed: Labels, constraints: Constraints) -> dict[str, int]:
    """Each mention's chain number after the moves and the confirmed chains."""
    labels = with_latecomers(proposed, constraints.confirmed_chains, doc_of)
    for number, move in enumerate(constraints.moves):
        target = next((labels[key] for key in move.beside if key in labels), ("moved", number))
        labels.update((key, target) for key in move.members if key in labels)
    return with_confirmed(labels, constraints.confirmed_chains)


def with_latecomers(
    proposed: Labels, groups: Sequence[Confirmed], document_of: Callable[[str], str]
) -> dict[str, Hashable]:
    """Proposes members from later documents for the confirmed group with which the model mostly puts them."""
    votes: dict[Hashable, Counter[int]] = {}
    for number, group in enumerate(groups):
        for key in filter(proposed.__contains__, group.founders if group.later else ()):
            votes.setdefault(proposed[key], Counter())[number] += 1
    labels = dict(proposed)
    for key, label in proposed.items() if votes else ():
        for number, _ in votes[label].most_common() if label in votes else ():
            if document_of(key) in groups[number].later:
                labels[key] = ("confirmed", number)
                break
    return labels


def with_confirmed(labels: Labels, groups: Sequence[Confirmed]) -> dict[str, int]:
    """Renumbers the labels, giving each confirmed group a label of its own."""
    confirmed = {key: ("confirmed", number) for number, group in enumerate(groups) for key in group.members}
    return renumbered({key: confirmed.get(key, label) for key, label in labels.items()})
