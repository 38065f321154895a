"""Lays a person's moves and confirmations over the groups that a model proposes."""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Mapping, Sequence

from .constraints import Confirmed, Constraints
from .document import doc_of
from .labels import renumbered


def decided(proposed: Mapping[str, Hashable], constraints: Constraints) -> dict[str, int]:
    """Each mention's chain number after the moves and the confirmed chains."""
    labels = dict(proposed)
    for number, move in enumerate(constraints.moves):
        target = next((labels[key] for key in move.beside if key in labels), ("moved", number))
        labels.update((key, target) for key in move.members if key in labels)
    return renumbered(with_confirmed(labels, constraints.confirmed_chains, constraints.last_move_of, doc_of))


def with_confirmed(
    labels: Mapping[str, Hashable],
    groups: Sequence[Confirmed],
    placed: Container[str],
    document_of: Callable[[str], str],
) -> dict[str, Hashable]:
    """Gives each confirmed group a label of its own.

    A member of a document that was added later follows the confirmed group that holds most of the members
    it was proposed with, unless a person has `placed` it.
    """
    settled: dict[str, Hashable] = {}
    votes: dict[Hashable, Counter[int]] = {}
    for number, group in enumerate(groups):
        for key in filter(labels.__contains__, group.members):
            settled[key] = ("confirmed", number)
            if group.later:
                votes.setdefault(labels[key], Counter())[number] += 1
    for key, label in labels.items() if votes else ():
        if label in votes and key not in settled and key not in placed:
            ranked = (number for number, _ in votes[label].most_common())
            if (home := next((n for n in ranked if document_of(key) in groups[n].later), None)) is not None:
                settled[key] = ("confirmed", home)
    return {**labels, **settled}
