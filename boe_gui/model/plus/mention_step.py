"""Step 2: a pair scorer rates the pairs of a story, and average link makes chains of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Layer, Progress, Slot
from boe_gui.model.edges import Edges
from boe_gui.model.interface import Context, Links, ScoredPairs, StepTraits
from boe_gui.model.judgement import Contribution, Judgement
from boe_gui.model.templates import Template, are_unchanged, in_content_order
from boe_gui.system.blas import one_thread

from .blocking import plan_blocks
from .features.base import Pairs
from .features.mention_context import MentionContext, contexts_of
from .features.pair_block import PairBlock
from .linkage import Groups, agglomerate, each_pair_once, meeting


class PairScorer(Protocol):
    """All that differs between one plus model's step 2 and another's."""

    def prepare(self, mentions: Sequence[MentionContext], progress: Progress) -> None:
        """Work that goes quicker for all stories at once, such as encoding. It only saves time."""

    def block(self, members: Sequence[MentionContext], guests: Sequence[MentionContext] = ()) -> PairBlock:
        """These mentions, with this scorer's vectors."""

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
    merges: Edges  # down to the weakest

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
        if isinstance(previous, MentionLinks) and self._would_repeat(previous, ordered, context.layer):
            blocks, scores, merges = previous.blocks, previous.scores, previous.merges
        else:
            mentions = contexts_of(ordered, context)
            blocks = plan_blocks(mentions)
            # An ordinary story is done in a blink, and reports of it would only make the bar flicker.
            progress = context.progress if len(blocks) > 1 else lambda *_: None
            scores = _score(self.scorer(context.layer), mentions, blocks, progress)
            merges = agglomerate(Groups(len(mentions)), scores, progress)
            # Only rounding can make a merge stronger than an earlier one.
            merges = merges._replace(confidence=np.minimum.accumulate(merges.confidence))
        edges = merges.where(merges.confidence >= self.threshold).moved(order)
        return MentionLinks(self, tuple(templates), edges, order, blocks, scores, merges)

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
        block = scorer.block(contexts_of(members, context), contexts_of([*firsts, *seconds], context))
        left, right = np.indices((len(firsts), len(seconds))).reshape(2, -1) + len(members)
        with one_thread():
            confidence = _confidence(scorer.log_odds(Pairs(block, left, right + len(firsts))))
        return (confidence >= self.threshold).reshape(len(firsts), len(seconds))

    def judge(self, first: Template, second: Template, context: Context, links: Links | None) -> Judgement:
        scorer, members = self.scorer(context.layer), _block_members(first, second, links)
        guests = [template for template in (first, second) if template.key not in _places(members)]
        block = scorer.block(contexts_of(members, context), contexts_of(guests, context))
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
        met = meeting(len(place), links.merges, place[first.key], place[second.key])
        if met is None:
            return False, "No scored pair connects their chains, so no threshold joins them."
        mean = links.merges.confidence[met.number]
        ours, theirs = (_in_words(links.ordered, side) for side in (met.first_side, met.second_side))
        joined = bool(mean >= self.threshold)
        verb, relation = ("joined", "at or above") if joined else ("would join", "below")
        return joined, (
            f"The merge that {verb} them is of {ours} with {theirs}. The mean score between these is "
            f"{mean:.1%}, {relation} the threshold of {self.threshold:.0%}."
        )


def _score(
    scorer: PairScorer,
    mentions: Sequence[MentionContext],
    blocks: Sequence[NDArray[np.intp]],
    progress: Progress,
) -> Edges:
    parts = []
    for done, places in enumerate(blocks if len(mentions) > 1 else ()):
        progress("Comparing pairs", done, len(blocks))
        left, right = np.triu_indices(len(places), 1)
        with one_thread():
            log_odds = scorer.log_odds(Pairs(scorer.block([mentions[at] for at in places]), left, right))
        parts.append(
            Edges(places[left].astype(np.int32), places[right].astype(np.int32), _confidence(log_odds))
        )
    # A pair that meets twice keeps its first score, which is the one that `judge` finds.
    return each_pair_once(parts)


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
