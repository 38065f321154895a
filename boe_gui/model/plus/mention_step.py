"""Step 2: a pair scorer rates the pairs of a story, and average link makes chains of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Layer, Progress, Slot, silent
from boe_gui.corpus.labels import components
from boe_gui.model.edges import Edges
from boe_gui.model.interface import Context, Links, ScoredPairs, StepTraits
from boe_gui.model.judgement import Contribution, Judgement
from boe_gui.model.templates import Template, are_unchanged, earlier_places, in_content_order
from boe_gui.system.blas import one_thread

from .blocking import new_pairs, plan_blocks
from .features.base import Pairs
from .features.mention_context import MentionContext, contexts_of
from .features.mention_table import MentionTable, Readings, VectorSource
from .features.pair_block import PairBlock
from .linkage import average_link, meeting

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
class MentionLinks(Links):
    """A link for each merge above the threshold, and all that another threshold needs."""

    order: NDArray[np.int32]  # the templates' positions by content; the fields below count in this order
    blocks: list[NDArray[np.intp]]
    scores: Edges
    merges: Edges
    readings: Readings | None

    @cached_property
    def ordered(self) -> list[Template]:
        return [self.templates[at] for at in self.order]


@dataclass(frozen=True, eq=False)
class MentionStep:
    scorers: Mapping[Layer, PairScorer]
    threshold: float

    @property
    def traits(self) -> StepTraits:
        return StepTraits(threshold=self.threshold, is_quadratic=False, is_single_link=False)

    @property
    def slots(self) -> frozenset[Slot]:
        return frozenset(Slot)

    def scorer(self, layer: Layer) -> PairScorer:
        """A model that was trained on one layer uses its only scorer for both."""
        return self.scorers.get(layer) or next(iter(self.scorers.values()))

    def prepare(self, templates: Sequence[Template], context: Context) -> None:
        self.scorer(context.layer).prepare(contexts_of(templates, context), context.progress)

    def link(self, templates: Sequence[Template], context: Context, previous: Links | None) -> Links:
        ordered, place = in_content_order(templates), _places(templates)
        order = np.array([place[template.key] for template in ordered], np.int32)
        earlier = previous if isinstance(previous, MentionLinks) else None
        if earlier and self._would_repeat(earlier, ordered, context.layer):
            blocks, scores, readings = earlier.blocks, earlier.scores, earlier.readings
        else:
            blocks, scores, readings = self._score(ordered, context, earlier)
        if earlier and earlier.scores is scores and earlier.step.traits == self.traits:
            merges = earlier.merges
        else:
            merges = average_link(len(ordered), scores, self.threshold, _progress(blocks, context))
        return MentionLinks(
            self, tuple(templates), merges.moved(order), order, blocks, scores, merges, readings
        )

    def _score(
        self, ordered: Sequence[Template], context: Context, earlier: MentionLinks | None
    ) -> tuple[list[NDArray[np.intp]], Edges, Readings | None]:
        scorer = self.scorer(context.layer)
        table = MentionTable(contexts_of(ordered, context), scorer.vector_source)
        if earlier and earlier.readings:
            table.reuse(earlier.readings, earlier_places(earlier.ordered, ordered))
        blocks, parts = plan_blocks(table.mentions), []
        progress = _progress(blocks, context)
        # A pair that meets twice is scored where it meets first, which is where `judge` looks.
        for done, (places, (left, right)) in enumerate(zip(blocks, new_pairs(blocks), strict=True)):
            progress("Comparing pairs", done, len(blocks))
            if len(left):
                with one_thread():
                    log_odds = scorer.log_odds(Pairs(PairBlock(table, places), left, right))
                ends = places.astype(np.int32)
                parts.append(Edges(ends[left], ends[right], _confidence(log_odds)))
        return blocks, Edges.joined(parts), table.readings if len(ordered) > _QUICKLY_READ else None

    def _would_repeat(self, previous: MentionLinks, templates: Sequence[Template], layer: Layer) -> bool:
        return (
            isinstance(previous.step, MentionStep)
            and previous.step.scorer(layer) is self.scorer(layer)
            and are_unchanged(previous.ordered, templates)
        )

    def confidences(self, links: Links) -> ScoredPairs:
        assert isinstance(links, MentionLinks)
        return ScoredPairs(links.scores.moved(links.order), is_sample=len(links.blocks) > 1)

    def accepts(
        self, firsts: Sequence[Template], seconds: Sequence[Template], context: Context, links: Links | None
    ) -> NDArray[np.bool_]:
        scorer, members = self.scorer(context.layer), _block_members(firsts[0], seconds[0], links)
        block = _block(scorer, members, [*firsts, *seconds], context)
        left, right = np.indices((len(firsts), len(seconds))).reshape(2, -1) + len(members)
        with one_thread():
            confidence = _confidence(scorer.log_odds(Pairs(block, left, right + len(firsts))))
        return (confidence >= self.threshold).reshape(len(firsts), len(seconds))

    def judge(self, first: Template, second: Template, context: Context, links: Links | None) -> Judgement:
        scorer, members = self.scorer(context.layer), _block_members(first, second, links)
        guests = [template for template in (first, second) if template.key not in _places(members)]
        block = _block(scorer, members, guests, context)
        a, b = (_places([*members, *guests])[template.key] for template in (first, second))
        with one_thread():
            contributions = scorer.contributions(block, a, b)
        log_odds = sum(part.amount for part in contributions)
        confidence = _confidence(np.array([log_odds]))[0]

        joined, notes = True, []
        if isinstance(links, MentionLinks):
            joined, note = self._deciding_merge(first, second, links)
            notes.append(note)
            if guests:
                notes.append(
                    "This story is too large to compare all its pairs, and these two were not compared, so "
                    "their own score played no part."
                )
        above = bool(confidence >= self.threshold)
        summary = (
            f"The contributions add up to {log_odds:+.2f} in log-odds, a score of {confidence:.1%}: "
            f"{'at or above' if above else 'below'} the threshold of {self.threshold:.0%}."
        )
        linked = above and joined and not (links and guests)
        return Judgement(linked, float(confidence), summary, contributions=contributions, notes=tuple(notes))

    def _deciding_merge(self, first: Template, second: Template, links: MentionLinks) -> tuple[bool, str]:
        place = _places(links.ordered)
        a, b = place[first.key], place[second.key]
        if met := meeting(len(place), links.merges, a, b):
            sides, mean = (met.first_side, met.second_side), links.merges.confidence[met.number]
        else:
            chain = components(len(place), links.merges.left, links.merges.right)
            sides = (np.flatnonzero(chain == chain[a]), np.flatnonzero(chain == chain[b]))
            side = (chain == chain[a]).astype(np.int8) - (chain == chain[b])
            between = links.scores.confidence[side[links.scores.left] * side[links.scores.right] < 0]
            if not len(between):
                return False, "No pair between their chains was scored."
            mean = between.mean(dtype=np.float64)
        ours, theirs = (_in_words(links.ordered, side) for side in sides)
        verb, relation = ("joined", "at or above") if met else ("would join", "below")
        return met is not None, (
            f"The merge that {verb} them is of {ours} with {theirs}. The mean score between these is "
            f"{mean:.1%}, {relation} the threshold of {self.threshold:.0%}."
        )


def _block(
    scorer: PairScorer, members: Sequence[Template], guests: Sequence[Template], context: Context
) -> PairBlock:
    table = MentionTable(contexts_of([*members, *guests], context), scorer.vector_source)
    return PairBlock(table, guests=len(guests))


def _progress(blocks: Sequence[NDArray[np.intp]], context: Context) -> Progress:
    """An ordinary story is done in a blink, and reports of it would only make the bar flicker."""
    return context.progress if len(blocks) > 1 else silent


def _confidence(log_odds: NDArray[np.float64]) -> NDArray[np.float32]:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)


def _places(templates: Iterable[Template]) -> dict[str, int]:
    return {template.key: at for at, template in enumerate(templates)}


def _block_members(first: Template, second: Template, links: Links | None) -> Sequence[Template]:
    """Those of the first block that holds both, or else of the first that holds `first`."""
    if not isinstance(links, MentionLinks):
        return in_content_order((first, second))
    place = _places(links.ordered)
    holding = [places for places in links.blocks if place[first.key] in places]
    places = next((each for each in holding if place[second.key] in each), holding[0])
    return [links.ordered[at] for at in places]


def _in_words(templates: Sequence[Template], places: NDArray[np.intp]) -> str:
    texts = list(dict.fromkeys(active.text.lower() for at in places if (active := templates[at].active)))
    words = ", ".join(f"“{text}”" for text in texts[:3]) + (", …" if len(texts) > 3 else "")
    return words if len(places) == 1 else f"{len(places):,} mentions ({words})"
