"""Step 2: a pair scorer rates the pairs of a story, and average link makes chains of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Layer, Slot
from boe_gui.corpus.labels import components
from boe_gui.model.edges import Edges
from boe_gui.model.interface import Context, Links, ScoredPairs, Step, StepTraits
from boe_gui.model.judgement import Judgement
from boe_gui.model.templates import Template, in_content_order
from boe_gui.system.blas import one_thread

from .features.base import Pairs
from .features.mention_context import contexts_of
from .features.mention_table import MentionTable
from .features.pair_block import PairBlock
from .linkage import average_link, meeting
from .story_scores import PairScorer, StoryScores, confidence_of, score_story, story_progress


@dataclass(frozen=True, eq=False)
class MentionLinks(Links):
    """A link for each merge, and all that another threshold or a rerun needs."""

    order: NDArray[np.int32]  # the templates' positions by content; the fields below count in this order
    scores: StoryScores
    merges: Edges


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
        scorer = self.scorer(context.layer)
        earlier = (
            previous
            if isinstance(previous, MentionLinks) and self._scores_as(previous.step, context.layer)
            else None
        )
        scores = score_story(ordered, scorer, context, earlier.scores if earlier else None)
        if earlier and earlier.scores is scores and earlier.step.traits == self.traits:
            merges = earlier.merges
        else:
            progress = story_progress(scores.blocks, context)
            merges = average_link(len(ordered), scores.pairs, self.threshold, progress)
        return MentionLinks(self, tuple(templates), merges.moved(order), order, scores, merges)

    def _scores_as(self, other: Step, layer: Layer) -> bool:
        return isinstance(other, MentionStep) and other.scorer(layer) is self.scorer(layer)

    def confidences(self, links: Links) -> ScoredPairs:
        assert isinstance(links, MentionLinks)
        return ScoredPairs(links.scores.pairs.moved(links.order), is_sample=len(links.scores.blocks) > 1)

    def margins(
        self, firsts: Sequence[Template], seconds: Sequence[Template], context: Context, links: Links | None
    ) -> NDArray[np.floating]:
        scorer, members = self.scorer(context.layer), _block_members(firsts[0], seconds[0], links)
        block = _block(scorer, members, [*firsts, *seconds], context)
        left, right = np.indices((len(firsts), len(seconds))).reshape(2, -1) + len(members)
        with one_thread():
            confidence = confidence_of(scorer.log_odds(Pairs(block, left, right + len(firsts))))
        return (confidence - self.threshold).reshape(len(firsts), len(seconds))

    def judge(self, first: Template, second: Template, context: Context, links: Links | None) -> Judgement:
        scorer, members = self.scorer(context.layer), _block_members(first, second, links)
        guests = [template for template in (first, second) if template.key not in _places(members)]
        block = _block(scorer, members, guests, context)
        a, b = (_places([*members, *guests])[template.key] for template in (first, second))
        with one_thread():
            contributions = scorer.contributions(block, a, b)
        log_odds = sum(part.amount for part in contributions)
        confidence = confidence_of(np.array([log_odds]))[0]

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
        place = _places(links.scores.templates)
        a, b = place[first.key], place[second.key]
        if met := meeting(len(place), links.merges, a, b):
            sides, mean = (met.first_side, met.second_side), links.merges.confidence[met.number]
        else:
            chain = components(len(place), links.merges.left, links.merges.right)
            sides = (np.flatnonzero(chain == chain[a]), np.flatnonzero(chain == chain[b]))
            side = (chain == chain[a]).astype(np.int8) - (chain == chain[b])
            left, right, confidence = links.scores.pairs
            between = confidence[side[left] * side[right] < 0]
            if not len(between):
                return False, "No pair between their chains was scored."
            mean = between.mean(dtype=np.float64)
        ours, theirs = (_in_words(links.scores.templates, side) for side in sides)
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


def _places(templates: Iterable[Template]) -> dict[str, int]:
    return {template.key: at for at, template in enumerate(templates)}


def _block_members(first: Template, second: Template, links: Links | None) -> Sequence[Template]:
    """Those of the first block that holds both, or else of the first that holds `first`."""
    if not isinstance(links, MentionLinks):
        return in_content_order((first, second))
    place = _places(links.scores.templates)
    holding = [places for places in links.scores.blocks if place[first.key] in places]
    places = next((each for each in holding if place[second.key] in each), holding[0])
    return [links.scores.templates[at] for at in places]


def _in_words(templates: Sequence[Template], places: NDArray[np.intp]) -> str:
    texts = list(dict.fromkeys(active.text.lower() for at in places if (active := templates[at].active)))
    words = ", ".join(f"“{text}”" for text in texts[:3]) + (", …" if len(texts) > 3 else "")
    return words if len(places) == 1 else f"{len(places):,} mentions ({words})"
