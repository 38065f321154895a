"""Step 2: boosted trees score the pairs of a cluster, and average link makes chains of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress, Slot
from boe_gui.language.encoder import vectors
from boe_gui.model.edges import Edges
from boe_gui.model.interface import Context, Links, ScoredPairs, StepTraits
from boe_gui.model.judgement import Contribution, Judgement
from boe_gui.model.templates import Template, are_unchanged, in_content_order
from boe_gui.system.blas import one_thread

from .blocking import plan_panels
from .feature import Feature
from .forest import Forest
from .linkage import Groups, agglomerate, each_pair_once, meeting
from .mention_context import MentionContext, passages, views_of
from .pair_block import PairBlock
from .trigger_pairs import TriggerPairCounts
from .vector_features import VECTOR_FEATURES
from .word_features import WORD_FEATURES

FEATURES = WORD_FEATURES + VECTOR_FEATURES


@dataclass(frozen=True, eq=False)
class MentionLinks(Links):
    """A link for each merge above the threshold, and all that another threshold needs."""

    order: NDArray[np.int32]  # the templates' positions by content; the fields below count in this order
    panels: list[NDArray[np.intp]]
    scores: Edges
    merges: Edges  # down to the weakest

    @cached_property
    def ordered(self) -> list[Template]:
        return [self.templates[at] for at in self.order]


@dataclass(frozen=True, eq=False)
class MentionStep:
    forest: Forest
    experience: TriggerPairCounts
    threshold: float

    @property
    def traits(self) -> StepTraits:
        return StepTraits(threshold=self.threshold, is_quadratic=False, is_single_link=False)

    @property
    def slots(self) -> frozenset[Slot]:
        return frozenset(Slot)

    @property
    def features(self) -> tuple[Feature, ...]:
        return tuple(feature for feature in FEATURES if feature.columns[0] in self.forest.columns)

    def prepare(self, templates: Sequence[Template], context: Context) -> None:
        if needs_encoder(self.features):
            encode_ahead(views_of(templates, context), context.progress)

    def link(self, templates: Sequence[Template], context: Context, previous: Links | None) -> Links:
        ordered, place = in_content_order(templates), _places(templates)
        order = np.array([place[template.key] for template in ordered], np.int32)
        if isinstance(previous, MentionLinks) and self._would_repeat(previous, ordered):
            panels, scores, merges = previous.panels, previous.scores, previous.merges
        else:
            views = views_of(ordered, context)
            panels = plan_panels(views)
            scores = self._score(views, panels, context.progress)
            merges = agglomerate(Groups(len(views)), scores, _if_long(panels, context.progress))
            # Only rounding can make a merge stronger than an earlier one.
            merges = merges._replace(confidence=np.minimum.accumulate(merges.confidence))
        edges = merges.where(merges.confidence >= self.threshold).moved(order)
        return MentionLinks(self, tuple(templates), edges, order, panels, scores, merges)

    def _would_repeat(self, previous: MentionLinks, templates: Sequence[Template]) -> bool:
        return (
            isinstance(previous.step, MentionStep)
            and previous.step.forest is self.forest
            and are_unchanged(previous.ordered, templates)
        )

    def _score(
        self, views: Sequence[MentionContext], panels: Sequence[NDArray[np.intp]], progress: Progress
    ) -> Edges:
        parts = []
        for done, places in enumerate(panels if len(views) > 1 else ()):
            _if_long(panels, progress)("Comparing pairs", done, len(panels))
            left, right = np.triu_indices(len(places), 1)
            panel = PairBlock([views[at] for at in places], self.experience)
            confidence = self.forest.confidence(levels_of(self.features, panel, left, right))
            parts.append(Edges(places[left].astype(np.int32), places[right].astype(np.int32), confidence))
        # A pair that meets twice keeps its first score, which is the one that `judge` finds.
        return each_pair_once(parts)

    def confidences(self, links: Links) -> ScoredPairs:
        assert isinstance(links, MentionLinks)
        return ScoredPairs(links.scores.moved(links.order), is_sample=len(links.panels) > 1)

    def accepts(
        self, firsts: Sequence[Template], seconds: Sequence[Template], context: Context, links: Links | None
    ) -> NDArray[np.bool_]:
        members = _company(firsts[0], seconds[0], links)
        panel = PairBlock(views_of(members, context), self.experience, views_of([*firsts, *seconds], context))
        left, right = np.indices((len(firsts), len(seconds))).reshape(2, -1) + len(members)
        confidence = self.forest.confidence(levels_of(self.features, panel, left, right + len(firsts)))
        return (confidence >= self.threshold).reshape(len(firsts), len(seconds))

    def judge(self, first: Template, second: Template, context: Context, links: Links | None) -> Judgement:
        members = _company(first, second, links)
        guests = [template for template in (first, second) if template.key not in _places(members)]
        panel = PairBlock(views_of(members, context), self.experience, views_of(guests, context))
        a, b = (_places([*members, *guests])[template.key] for template in (first, second))
        levels = levels_of(self.features, panel, np.array([a]), np.array([b]))
        confidence, log_odds = self.forest.confidence(levels)[0], self.forest.log_odds(levels)[0]

        joined, notes = True, []
        if isinstance(links, MentionLinks):
            joined, note = self._deciding_merge(first, second, links)
            notes.append(note)
            if guests:
                notes.append(
                    "These two shared no panel of this large cluster, so their own score played no part."
                )
        above = bool(confidence >= self.threshold)
        summary = (
            f"The contributions add up to {log_odds:+.2f} in log-odds, a score of {confidence:.1%}: "
            f"{'at or above' if above else 'below'} the threshold of {self.threshold:.0%}."
        )
        contributions = self._contributions(panel, a, b, levels[:, 0])
        linked = above and joined and not (links and guests)
        return Judgement(linked, float(confidence), summary, contributions=contributions, notes=tuple(notes))

    def _contributions(
        self, panel: PairBlock, a: int, b: int, levels: NDArray[np.uint8]
    ) -> tuple[Contribution, ...]:
        shares = self.forest.shares(levels)
        level = dict(zip(self.forest.columns, levels.tolist(), strict=True))
        found = [
            Contribution("baseline", None, "Baseline: a training pair's average", "", self.forest.baseline)
        ]
        for feature in self.features:
            if amount := sum(shares[column] for column in feature.columns):
                reading = feature.reading([level[column] for column in feature.columns])
                evidence = feature.evidence(panel, a, b)
                found.append(
                    Contribution(feature.name, feature.slot, feature.label, reading, amount, evidence)
                )
        return tuple(found)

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


def levels_of(
    features: Iterable[Feature], panel: PairBlock, left: NDArray[Any], right: NDArray[Any]
) -> NDArray[np.uint8]:
    with one_thread():
        return np.array([column for feature in features for column in feature.levels(panel, left, right)])


def needs_encoder(features: Iterable[Feature]) -> bool:
    return not set(VECTOR_FEATURES).isdisjoint(features)


def encode_ahead(views: Iterable[MentionContext], progress: Progress) -> None:
    vectors.prepare((passage for view in views for passage in passages(view.document, view.action)), progress)


def _if_long(panels: Sequence[NDArray[np.intp]], progress: Progress) -> Progress:
    """An ordinary cluster is done in a blink, and reports of it would only make the bar flicker."""
    return progress if len(panels) > 1 else lambda *_: None


def _places(templates: Iterable[Template]) -> dict[str, int]:
    return {template.key: at for at, template in enumerate(templates)}


def _company(first: Template, second: Template, links: Links | None) -> Sequence[Template]:
    """The first panel that holds both, or else the first that holds `first`."""
    if not isinstance(links, MentionLinks):
        return in_content_order((first, second))
    place = _places(links.ordered)
    holding = [places for places in links.panels if place[first.key] in places]
    places = next((each for each in holding if place[second.key] in each), holding[0])
    return [links.ordered[at] for at in places]


def _in_words(templates: Sequence[Template], places: NDArray[np.intp]) -> str:
    texts = list(dict.fromkeys(active.text.lower() for at in places if (active := templates[at].active)))
    words = ", ".join(f"“{text}”" for text in texts[:3]) + (", …" if len(texts) > 3 else "")
    return words if len(places) == 1 else f"{len(places):,} mentions ({words})"
