"""Step 2: a pair scorer rates the pairs of a story, and average link makes chains of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Layer, Progress, Slot, silent
from boe_gui.corpus.labels import components
from boe_gui.corpus.packing import digest
from boe_gui.model.edges import Edges
from boe_gui.model.interface import Context, Links, ScoredPairs, Step, StepTraits
from boe_gui.model.judgement import Judgement
from boe_gui.model.templates import Template, are_unchanged, fill_templates, in_content_order, sources_of
from boe_gui.system.blas import one_thread
from boe_gui.system.kept import Kept
from boe_gui.system.spare_cores import Task, work_ahead

from .blocking import Block
from .features.base import Pairs
from .features.mention_context import contexts_of
from .features.mention_table import MentionTable
from .features.pair_block import PairBlock
from .linkage import average_link, meeting
from .story_scores import Earlier, PairScorer, StoryScores, confidence_of


class _Chains(NamedTuple):
    blocks: list[Block]
    merges: Edges


_CHAINS = Kept("chains", _Chains)
_MENTIONS_A_SECOND = 1_200  # on one core


@dataclass(frozen=True, eq=False)
class MentionLinks(Links):
    """A link for each merge. The pairs' scores are many, so they stay in the cache until asked for."""

    key: str  # of the story with its scorer
    order: NDArray[np.int32]  # the templates' positions by content; the fields below count in this order
    blocks: list[Block]
    merges: Edges

    @property
    def in_order(self) -> list[Template]:
        return list(map(self.templates.__getitem__, self.order.tolist()))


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

    def prepare(self, groups: Sequence[Sequence[Template]], context: Context) -> None:
        scorer = self.scorer(context.layer)
        context.lexicon.keys_of(
            [one.document for group in groups for one in sources_of(group)], context.progress
        )
        by_key = {self._key(StoryScores(in_content_order(group), scorer, context)): group for group in groups}
        missing = _CHAINS.missing(by_key)
        fresh = [group for key, group in by_key.items() if key in missing]
        scorer.prepare(chain.from_iterable(contexts_of(group, context) for group in fresh), context.progress)
        tasks = [
            Task(len(group) / _MENTIONS_A_SECOND, partial(_own_context, group, context)) for group in fresh
        ]
        work_ahead(self._keep_chains, tasks, "Step 2: comparing mentions", context.progress)

    def _keep_chains(self, context: Context, progress: Progress) -> None:
        """Of one story. No scorer reads entity chains, so the templates need none."""
        filled = fill_templates(list(context.documents.values()), {}, context.lexicon, layer=context.layer)
        templates = [template for one in filled.values() for template in one.sentence_templates]
        self.link(templates, replace(context, progress=progress), None)

    def link(self, templates: Sequence[Template], context: Context, previous: Links | None) -> Links:
        earlier = previous if isinstance(previous, MentionLinks) else None
        if (
            earlier
            and self._links_as(earlier.step, context.layer)
            and are_unchanged(earlier.templates, templates)
        ):
            return earlier
        ordered, place = in_content_order(templates), _places(templates)
        order = np.array([place[template.key] for template in ordered], np.int32)
        similar = Earlier(earlier.key, earlier.in_order) if earlier else None
        scores = StoryScores(ordered, self.scorer(context.layer), context, similar)

        def chains() -> _Chains:
            blocks = earlier.blocks if earlier and earlier.key == scores.key else scores.plan()
            # An ordinary story is done in a blink, and reports of it would only make the bar flicker.
            progress = context.progress if len(blocks) > 1 else silent
            return _Chains(blocks, average_link(len(ordered), scores.pairs(blocks), self.threshold, progress))

        blocks, merges = _CHAINS.one(self._key(scores), chains)
        return MentionLinks(self, tuple(templates), merges.moved(order), scores.key, order, blocks, merges)

    def _key(self, scores: StoryScores) -> str:
        return digest(scores.key, self.threshold)

    def _links_as(self, other: Step, layer: Layer) -> bool:
        return (
            isinstance(other, MentionStep)
            and other.scorer(layer) is self.scorer(layer)
            and other.traits == self.traits
        )

    def confidences(self, links: Links) -> ScoredPairs:
        assert isinstance(links, MentionLinks)
        return ScoredPairs(self._pairs(links).moved(links.order), is_sample=len(links.blocks) > 1)

    def _pairs(self, links: MentionLinks) -> Edges:
        if not (sources := sources_of(links.templates)):
            return Edges.joined([])
        documents = {source.document.name: source.document for source in sources}
        context = Context(documents, sources[0].lexicon, layer=sources[0].layer)
        return StoryScores(links.in_order, self.scorer(context.layer), context).pairs(links.blocks)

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
        place = _places(templates := links.in_order)
        a, b = place[first.key], place[second.key]
        if met := meeting(len(place), links.merges, a, b):
            sides, mean = (met.first_side, met.second_side), links.merges.confidence[met.number]
        else:
            label = components(len(place), links.merges.left, links.merges.right)
            sides = (np.flatnonzero(label == label[a]), np.flatnonzero(label == label[b]))
            side = (label == label[a]).astype(np.int8) - (label == label[b])
            left, right, confidence = self._pairs(links)
            between = confidence[side[left] * side[right] < 0]
            if not len(between):
                return False, "No pair between their chains was scored."
            mean = between.mean(dtype=np.float64)
        ours, theirs = (_in_words(templates, side) for side in sides)
        verb, relation = ("joined", "at or above") if met else ("would join", "below")
        return met is not None, (
            f"The merge that {verb} them is of {ours} with {theirs}. The mean score between these is "
            f"{mean:.1%}, {relation} the threshold of {self.threshold:.0%}."
        )


def _own_context(templates: Sequence[Template], context: Context) -> Context:
    """Of one story, and so small enough to send."""
    documents = [source.document for source in sources_of(templates)]
    return Context({one.name: one for one in documents}, context.lexicon.only(documents), layer=context.layer)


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
    place = _places(templates := links.in_order)
    holding = [places for places in links.blocks if place[first.key] in places]
    places = next((each for each in holding if place[second.key] in each), holding[0])
    return [templates[at] for at in places]


def _in_words(templates: Sequence[Template], places: NDArray[np.intp]) -> str:
    texts = list(dict.fromkeys(active.text.lower() for at in places if (active := templates[at].active)))
    words = ", ".join(f"“{text}”" for text in texts[:3]) + (", …" if len(texts) > 3 else "")
    return words if len(places) == 1 else f"{len(places):,} mentions ({words})"
