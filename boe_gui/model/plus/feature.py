"""What a pair feature is, and the three kinds that most features are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Slot
from boe_gui.model.judgement import Evidence

from .mention_context import Bag, MentionContext
from .pair_block import Matrix, PairBlock

EMPTY = 0  # the level of a value that is missing
_ZERO = 51  # the level of zero: a cosine can be negative
_WORDS_SHOWN = 8

Explain = Callable[[PairBlock, int, int], Evidence]


def _no_evidence(panel: PairBlock, first: int, second: int) -> Evidence:
    return Evidence()


@dataclass(frozen=True)
class Feature:
    name: str
    slot: Slot | None
    label: str
    values: Callable[[PairBlock], Matrix]  # for every two views, or NaN
    evidence: Explain = _no_evidence
    unit: str = "share"  # or "cosine", "count", "flag"
    # The values are for one side of the pair, so the trees get two columns: the lower and the higher.
    sided: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return (f"{self.name}:lower", f"{self.name}:higher") if self.sided else (self.name,)

    @property
    def _step(self) -> float:
        return {"share": 0.02, "cosine": 0.01}.get(self.unit, 1)

    def levels(self, panel: PairBlock, left: NDArray[Any], right: NDArray[Any]) -> list[NDArray[np.uint8]]:
        """A byte for each pair and column: all that the trees see."""
        values = np.asarray(self.values(panel), np.float32)
        levels = np.nan_to_num(np.clip(np.rint(values / self._step) + _ZERO, 1, 255), nan=EMPTY).astype(
            np.uint8
        )
        if not self.sided:
            return [levels[np.minimum(left, right), np.maximum(left, right)]]
        sides = (
            (levels[left], levels[right]) if levels.ndim == 1 else (levels[left, right], levels[right, left])
        )
        return [np.minimum(*sides), np.maximum(*sides)]

    def reading(self, levels: Sequence[int]) -> str:
        if self.unit == "flag" and self.sided:
            return ("neither", "one", "both")[sum(level > _ZERO for level in levels)]
        return " and ".join(map(self._in_words, levels if any(levels) else [EMPTY]))

    def _in_words(self, level: int) -> str:
        if level == EMPTY:
            return "nothing to compare"
        value = (level - _ZERO) * self._step
        if self.unit == "flag":
            return "yes" if value else "no"
        return {"share": f"{value:.0%}", "cosine": f"{value:.2f}", "count": f"{value:.0f}"}[self.unit]


def overlap(
    name: str, slot: Slot | None, label: str, bag: Callable[[MentionContext], Bag], *, by_rarity: bool = False
) -> Feature:
    def evidence(panel: PairBlock, first: int, second: int) -> Evidence:
        ours, theirs = panel.views[first], panel.views[second]
        a, b = bag(ours), bag(theirs)
        shared = {word: a[word] * b[word] for word in a if word in b}
        only_a, only_b = ({word: side[word] for word in side if word not in shared} for side in (a, b))
        return Evidence(
            _shown(ours, shared),
            _shown(ours, only_a),
            _shown(theirs, only_b),
            first_tokens=_tokens(ours, a),
            second_tokens=_tokens(theirs, b),
        )

    return Feature(name, slot, label, lambda panel: panel.overlap(bag, by_rarity=by_rarity), evidence)


def trait(
    name: str, slot: Slot | None, label: str, value: Callable[[MentionContext], float], unit: str
) -> Feature:
    """Something that each of the two has by itself."""
    return Feature(
        name,
        slot,
        label,
        lambda panel: np.array([value(view) for view in panel.views]),
        unit=unit,
        sided=True,
    )


def _shown(view: MentionContext, bag: Bag) -> tuple[str, ...]:
    words = sorted(bag, key=lambda word: -bag[word])
    more = (f"and {len(words) - _WORDS_SHOWN} more",) if len(words) > _WORDS_SHOWN else ()
    spelling = view.spelling()
    return (*(spelling.get(word, word) for word in words[:_WORDS_SHOWN]), *more)


def _tokens(view: MentionContext, bag: Bag) -> frozenset[int]:
    own = view.action.tokens if view.head_stem in bag else ()
    return frozenset((*own, *(word.token.id for word, _ in view.neighbours if word.stem in bag)))
