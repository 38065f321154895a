"""What the model's pair scores say about a chain: its nearest outsiders, and where a mention might go."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boe_gui.analysis.pair_scores import PairScores

from .story import Chain, Story

_OUTSIDERS = 8
_FAINTEST = 0.03  # a mean score below this is not worth a row


class Suggestion(NamedTuple):
    key: str
    score: float  # the mean of its pair scores with the chain's members


def mean_scores(scores: PairScores, keys: Sequence[str]) -> dict[str, float]:
    """Each mention's mean score with these, itself aside. One that scores nothing is left out."""
    rows = [scores.place[key] for key in keys if key in scores.place]
    if not rows:
        return {}
    others = np.full(len(scores.place), float(len(rows)))
    others[rows] = max(len(rows) - 1, 1)
    means = np.asarray(scores.matrix[rows].sum(axis=0)).ravel() / others
    return {key: float(means[at]) for key, at in scores.place.items() if means[at]}


def outsiders(scores: PairScores, story: Story, chain: Chain) -> list[Suggestion]:
    """The unconfirmed mentions of other chains that score best with this one."""
    found = [
        Suggestion(key, score)
        for key, score in mean_scores(scores, chain.members).items()
        if score >= _FAINTEST
        and (other := story.chain_of.get(key))
        and other is not chain
        and key in other.proposed
    ]
    return sorted(found, key=lambda suggestion: -suggestion.score)[:_OUTSIDERS]


def ranked_chains(scores: PairScores | None, story: Story, keys: Sequence[str]) -> list[tuple[Chain, float]]:
    """The chains that these mentions could move to, the likeliest first. Without scores, the largest."""
    means, moving = mean_scores(scores, keys) if scores else {}, set(keys)
    ranked = [
        (chain, sum(means.get(key, 0) for key in staying) / len(staying))
        for chain in story.chains
        if (staying := [key for key in chain.members if key not in moving])
        and not moving <= set(chain.members)
    ]
    return sorted(ranked, key=lambda each: (-round(each[1], 2), -len(each[0].members)))
