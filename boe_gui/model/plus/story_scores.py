"""The scores of a story's pairs. After an edit, only the blocks that it touches are scored again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress, silent
from boe_gui.model.edges import Edges
from boe_gui.model.interface import Context
from boe_gui.model.judgement import Contribution
from boe_gui.model.templates import Template, are_unchanged, earlier_places
from boe_gui.system.blas import one_thread

from .blocking import new_pairs, plan_blocks
from .features.base import Pairs
from .features.mention_context import MentionContext, contexts_of
from .features.mention_table import MentionTable, Readings, VectorSource
from .features.pair_block import PairBlock

_QUICKLY_READ = 200  # mentions; a smaller story's readings are not worth their memory


class PairScorer(Protocol):
    """All that differs between one plus model's step 2 and another's."""

    @property
    def vector_source(self) -> VectorSource: ...

    def prepare(self, mentions: Sequence[MentionContext], progress: Progress) -> None:
        """Work that goes quicker for all stories at once, such as encoding. It only saves time."""

    def log_odds(self, pairs: Pairs) -> NDArray[np.float64]:
        """For each pair, that the two corefer."""

    def contributions(self, block: PairBlock, first: int, second: int) -> tuple[Contribution, ...]:
        """Shares that add up to the pair's log-odds."""


@dataclass(frozen=True, eq=False)
class StoryScores:
    templates: tuple[Template, ...]  # in content order; all positions count in these
    blocks: list[NDArray[np.intp]]
    pairs: Edges  # block by block. A pair that meets twice is scored where it meets first
    stops: NDArray[np.intp]  # where each block's pairs end
    readings: Readings | None

    def pairs_by_block(self) -> dict[bytes, Edges]:
        """By the bytes of the block's positions."""
        parts = zip(*(np.split(column, self.stops[:-1]) for column in self.pairs), strict=True)
        return {places.tobytes(): Edges(*part) for places, part in zip(self.blocks, parts, strict=False)}


def score_story(
    templates: tuple[Template, ...], scorer: PairScorer, context: Context, earlier: StoryScores | None
) -> StoryScores:
    """`earlier` are the same scorer's scores of a similar story. They only save time."""
    if earlier and are_unchanged(earlier.templates, templates):
        return earlier
    table = MentionTable(contexts_of(templates, context), scorer.vector_source)
    was_at = earlier_places(earlier.templates if earlier else (), templates)
    if earlier and earlier.readings:
        table.reuse(earlier.readings, was_at)
    known = earlier.pairs_by_block() if earlier else {}
    blocks, parts = plan_blocks(table.mentions, table.heads), []
    progress = story_progress(blocks, context)
    for done, (places, (left, right)) in enumerate(zip(blocks, new_pairs(blocks), strict=True)):
        progress("Comparing pairs", done, len(blocks))
        ends, old = places.astype(np.int32)[np.array([left, right])], known.get(was_at[places].tobytes())
        if old is not None and np.array_equal(was_at[ends], old[:2]):
            confidence = old.confidence
        elif len(left):
            with one_thread():
                confidence = confidence_of(scorer.log_odds(Pairs(PairBlock(table, places), left, right)))
        else:
            confidence = np.empty(0, np.float32)
        parts.append(Edges(ends[0], ends[1], confidence))
    stops = np.cumsum([len(part.left) for part in parts], dtype=np.intp)
    readings = table.readings if len(templates) > _QUICKLY_READ else None
    return StoryScores(templates, blocks, Edges.joined(parts), stops, readings)


def confidence_of(log_odds: NDArray[np.float64]) -> NDArray[np.float32]:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)


def story_progress(blocks: Sequence[NDArray[np.intp]], context: Context) -> Progress:
    """An ordinary story is done in a blink, and reports of it would only make the bar flicker."""
    return context.progress if len(blocks) > 1 else silent
