"""The pair features that are cosines of the encoder's vectors."""

from collections.abc import Callable

import numpy as np

from boe_gui.corpus import Slot
from boe_gui.model.judgement import Evidence

from .feature import Feature
from .pair_block import Matrix, PairBlock, cosines, same, unit


def _marks(panel: PairBlock, first: int, second: int, details: tuple[str, ...] = ()) -> Evidence:
    ours, theirs = (frozenset(panel.views[side].action.tokens) for side in (first, second))
    return Evidence(details=details, first_tokens=ours, second_tokens=theirs)


def _examples(panel: PairBlock, first: int, second: int) -> Evidence:
    records = panel.experience.nearest(panel.alone[first], panel.alone[second])
    lines = tuple(f"Nearest training example: {panel.experience.describe(record)}" for record in records)
    return _marks(panel, first, second, lines)


def _similarity(name: str, slot: Slot | None, what: str, rows: Callable[[PairBlock], Matrix]) -> Feature:
    label = f"Neural similarity of {what}"
    return Feature(name, slot, label, lambda panel: cosines(rows(panel)), _marks, "cosine")


def _distinctive_surroundings(panel: PairBlock) -> Matrix:
    around = unit(panel.in_sentence.around)
    return np.asarray(around - around[: panel.members].sum(axis=0) / (panel.members + 3))


def _shortfall(panel: PairBlock) -> Matrix:
    """How much better each action is matched by another one in its partner's document."""
    similar = np.nan_to_num(cosines(panel.in_sentence.marked))
    candidates = np.where(same(panel.mention), 0, similar)[:, : panel.members]
    best = np.zeros((panel.document.max() + 1, len(similar)), np.float32)
    np.maximum.at(best, panel.document[: panel.members], candidates.T)
    return np.asarray(np.maximum(best[panel.document].T - similar, 0))


VECTOR_FEATURES = (
    _similarity(
        "neural_action", Slot.ACTION, "the actions in their sentences", lambda panel: panel.in_sentence.marked
    ),
    Feature(
        "neural_words",
        Slot.ACTION,
        "Neural similarity of the actions' words alone",
        lambda panel: cosines(panel.alone),
        _examples,
        "cosine",
    ),
    _similarity(
        "neural_contrast",
        Slot.ACTION,
        "the actions, less their sentences",
        lambda panel: panel.in_sentence.marked - panel.in_sentence.whole,
    ),
    _similarity(
        "neural_heads",
        Slot.ACTION,
        "all uses of the two heads in the cluster",
        lambda panel: (panel.head_members @ unit(panel.in_sentence.marked))[panel.head],
    ),
    Feature(
        "neural_shortfall",
        Slot.ACTION,
        "Neural similarity: how far behind each one's best match in the other's document",
        _shortfall,
        _marks,
        "cosine",
        sided=True,
    ),
    _similarity("neural_sentence", None, "the sentences", lambda panel: panel.in_sentence.whole),
    _similarity("neural_around", None, "the words near the actions", lambda panel: panel.in_sentence.around),
    _similarity(
        "neural_distinctive", None, "those words, less the cluster's average", _distinctive_surroundings
    ),
)
