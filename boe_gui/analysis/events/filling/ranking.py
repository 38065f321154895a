"""How much of its story each event is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from .reading import Action

_LIGHT = 0.05


def shares(chains: Mapping[int, Sequence[Action]]) -> dict[int, float]:
    """Each chain's part of the story, adding up to 1.

    News puts what matters first, so a mention counts by how near the top it stands. A chain also gains
    from the same words in other chains, since one event is often left in several.
    """
    by_lemma: dict[str, float] = defaultdict(float)
    for actions in chains.values():
        for action in actions:
            by_lemma[action.lemma] += prominence(action)
    weights = {}
    for chain, actions in chains.items():
        own = sum(map(prominence, actions))
        alike = sum(by_lemma[lemma] for lemma in sorted({action.lemma for action in actions}))
        weights[chain] = (own * alike) ** 0.5
    total = sum(sorted(weights.values()))
    return {chain: weight / total for chain, weight in weights.items()}


def prominence(action: Action) -> float:
    return float((_LIGHT if action.is_light else 1) / (1 + action.position) ** 0.5)
