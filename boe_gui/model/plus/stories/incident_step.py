"""Step 1: compares what each document is about, and makes one story of each incident."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress, Slot, silent
from boe_gui.corpus.labels import components
from boe_gui.corpus.packing import digest
from boe_gui.corpus.wording import counted
from boe_gui.language.reprints import originals
from boe_gui.model.edges import Edges
from boe_gui.model.interface import Context, Links, ScoredPairs, StepTraits
from boe_gui.model.judgement import Contribution, FeatureEvidence, Judgement
from boe_gui.model.plus.linkage import meeting
from boe_gui.model.templates import Template, are_unchanged, in_content_order
from boe_gui.slots import DocumentSlots, fill_slots
from boe_gui.system.blas import one_thread
from boe_gui.system.kept import Kept
from boe_gui.system.once import Once

from .joining import LEAST_LOG_ODDS, Joining, Merge, as_edges, chance_of
from .pair_scores import (
    BASELINE,
    NAMES_AND_NUMBERS,
    WORD_GROUP,
    WORDS,
    Collection,
    Weights,
    log_odds,
    word_log_odds,
)
from .profiles import Profiles
from .reasons import contribution, fact_contributions
from .rule import StoryRule

_WORDS_SHOWN = 10
_NEAR = 0.25  # of the threshold
# Weaker merges take four times as long to find. The shipped threshold's near misses lie above this.
_STRONG_LOG_ODDS = -3.0


_MERGES = Kept("stories", list[Merge])


class Working(NamedTuple):
    """What the merges were made from. Explanations read it, and a rerun starts from it."""

    collection: Collection
    voices: Sequence[int]


@dataclass(frozen=True, eq=False)
class IncidentLinks(Links):
    """A link for each merge that reaches the threshold, and all that another threshold needs."""

    working: Once[Working]  # not made until it is needed, if the merges were kept
    strong_merges: Edges  # the strongest first
    all_merges: Once[Edges]  # down to the lowest threshold

    @property
    def collection(self) -> Collection:
        return self.working.get().collection

    @cached_property
    def place(self) -> dict[str, int]:
        return {template.key: at for at, template in enumerate(self.templates)}

    def edges_at(self, threshold: float, progress: Progress = silent) -> Edges:
        merges = (
            self.strong_merges if threshold > chance_of(_STRONG_LOG_ODDS) else self.all_merges.get(progress)
        )
        return merges.where(merges.confidence >= threshold)


@dataclass(frozen=True)
class IncidentStep:
    rule: StoryRule
    use_encoder: bool

    @property
    def traits(self) -> StepTraits:
        return StepTraits(self.rule.threshold, is_quadratic=False, is_single_link=False, near_miss=_NEAR)

    @property
    def slots(self) -> frozenset[Slot]:
        return frozenset(Slot)

    def prepare(self, groups: Sequence[Sequence[Template]], context: Context) -> None:
        documents = [context.documents[template.doc] for group in groups for template in group]
        fill_slots(documents, context.lexicon, use_encoder=self.use_encoder, progress=context.progress)

    def link(self, templates: Sequence[Template], context: Context, previous: Links | None) -> IncidentLinks:
        ordered = in_content_order(templates)
        earlier = previous if isinstance(previous, IncidentLinks) else None
        if earlier and self._scores_as(earlier) and are_unchanged(earlier.templates, ordered):
            links = earlier
        else:
            links = self._merged(ordered, context, earlier)
        if links is previous and links.step == self:
            return links
        # The near misses are found now, while the wait shows and can be cancelled.
        near = links.edges_at(_NEAR * self.rule.threshold, context.progress)
        return replace(links, step=self, edges=near.where(near.confidence >= self.rule.threshold))

    def _scores_as(self, links: Links) -> bool:
        return replace(self, rule=replace(self.rule, threshold=links.step.traits.threshold)) == links.step

    def _merged(
        self, templates: tuple[Template, ...], context: Context, earlier: IncidentLinks | None
    ) -> IncidentLinks:
        documents, progress = [context.documents[template.doc] for template in templates], context.progress
        slots = fill_slots(
            documents,
            context.lexicon,
            use_encoder=self.use_encoder,
            previous=earlier.slots if earlier else None,
            progress=progress,
        )
        working = Once(partial(_working, templates, list(slots.values())))
        merges = partial(_merges, self.rule.weights, [one.key for one in slots.values()], working)
        strong = merges(_STRONG_LOG_ODDS, progress, earlier.working.made if earlier else None)
        every = Once(partial(merges, LEAST_LOG_ODDS))
        return IncidentLinks(self, templates, Edges.joined([]), working, strong, every, slots=slots)

    def confidences(self, links: Links) -> ScoredPairs:
        """The merges that were made, and the near misses."""
        assert isinstance(links, IncidentLinks)
        return ScoredPairs(links.edges_at(_NEAR * self.rule.threshold), is_sample=True)

    def margins(
        self, firsts: Sequence[Template], seconds: Sequence[Template], context: Context, links: Links | None
    ) -> NDArray[np.floating]:
        """An altered template changes a document's words. Its incident is taken to stay as it is."""
        run = self._run(firsts[0], seconds[0], context, links)
        collection, weights = run.collection, self.rule.weights
        rows, columns = (
            collection.profiles.like(side, [context.documents[one.doc] for one in side])
            for side in (firsts, seconds)
        )
        of_words, of_names = (
            (each @ columns.T).toarray() for each in (rows, rows.multiply(collection.is_name))
        )
        rest = log_odds(
            collection.clues_with(run.place[firsts[0].key], run.place[seconds[0].key], 0, 0), weights
        )
        return np.asarray(chance_of(rest + word_log_odds(of_words, of_names, weights)) - self.rule.threshold)

    def judge(self, first: Template, second: Template, context: Context, links: Links | None) -> Judgement:
        run = self._run(first, second, context, links)
        a, b = run.place[first.key], run.place[second.key]
        contributions = tuple(self._contributions(run.collection, a, b))
        total = sum(part.amount for part in contributions)
        confidence, threshold = float(chance_of(total)), self.rule.threshold
        summary = (
            f"The contributions add up to {total:+.2f} in log-odds, a score of {confidence:.1%}: "
            f"{'at or above' if confidence >= threshold else 'below'} the story threshold of {threshold:.0%}."
        )
        joined, note = self._deciding_merge(run, a, b)
        linked = joined and confidence >= threshold
        return Judgement(linked, confidence, summary, contributions=contributions, notes=(note,))

    def _run(self, first: Template, second: Template, context: Context, links: Links | None) -> IncidentLinks:
        return links if isinstance(links, IncidentLinks) else self.link([first, second], context, None)

    def _contributions(self, collection: Collection, a: int, b: int) -> Iterator[Contribution]:
        weights, (clues,) = self.rule.weights, collection.clues(a, [b], collection.new_scratch())
        yield contribution(
            BASELINE, clues, weights, "two documents with nothing in common", FeatureEvidence()
        )
        yield from fact_contributions((collection.slots[a], collection.slots[b]), clues, weights)
        ours, theirs = collection.profiles.matrix[[a, b]].toarray()
        for topic, part in ((WORDS, 1), (NAMES_AND_NUMBERS, collection.is_name)):
            sides = (ours * theirs * part, ours * (theirs == 0) * part, theirs * (ours == 0) * part)
            shared, only_ours, only_theirs = (_heaviest(collection.profiles, side) for side in sides)
            evidence = FeatureEvidence(shared, only_ours, only_theirs)
            yield contribution(topic, clues, weights, f"a similarity of {sides[0].sum():.2f}", evidence)
        if "word_group" in clues:
            size = collection.group_size[collection.word_group[a]]
            facts = "mostly agree" if clues["word_group"] >= 0.5 else "often clash"
            reading = f"both are among {size:,} that read alike, whose facts {facts}"
            yield contribution(WORD_GROUP, clues, weights, reading, FeatureEvidence())

    def _deciding_merge(self, links: IncidentLinks, a: int, b: int) -> tuple[bool, str]:
        count, threshold = len(links.templates), self.rule.threshold
        joining = Joining(links.working.get().voices, links.collection.scorer(self.rule.weights))
        if met := meeting(count, links.edges, a, b):
            sides = met.first_side, met.second_side
        else:
            story = components(count, links.edges.left, links.edges.right)
            sides = np.flatnonzero(story == story[a]), np.flatnonzero(story == story[b])
        mean = chance_of(joining.mean(*(joining.speakers(side.tolist()) for side in sides)))
        note = (
            f"The merge that {'joined' if met else 'would join'} them is of {len(sides[0]):,} with "
            f"{counted(len(sides[1]), 'document')}. The mean log-odds between these give {mean:.1%}, "
            f"{'at or above' if mean >= threshold else 'below'} the story threshold of {threshold:.0%}."
        )
        if not met and mean >= threshold:
            note += " It was never proposed: no pair between them that was compared scored as high."
        return met is not None, note


def _merges(
    weights: Weights,
    document_keys: Sequence[str],
    working: Once[Working],
    least: float,
    progress: Progress,
    earlier: Working | None = None,
) -> Edges:
    def made() -> list[Merge]:
        collection, voices = working.get(progress, earlier)
        with one_thread():
            return Joining(voices, collection.scorer(weights)).merges(
                collection.candidates(), progress, least
            )

    return as_edges(_MERGES.one(digest(weights, least, document_keys), made))


def _working(
    templates: Sequence[Template],
    slots: Sequence[DocumentSlots],
    progress: Progress = silent,
    earlier: Working | None = None,
) -> Working:
    documents = [one.document for one in slots]
    profiles = Profiles(templates, documents, progress, earlier.collection.profiles if earlier else None)
    if earlier and [one.document.digest for one in earlier.collection.slots] == [d.digest for d in documents]:
        voices = earlier.voices
    else:
        original, place = originals(documents), {one.name: at for at, one in enumerate(documents)}
        voices = [place[original[one.name]] for one in documents]
    with one_thread():
        return Working(Collection(profiles, slots, progress), voices)


def _heaviest(profiles: Profiles, weights: NDArray[Any]) -> tuple[str, ...]:
    held = np.flatnonzero(weights)
    words = (profiles.keys[at][1] for at in held[np.argsort(-weights[held], kind="stable")])
    return tuple(dict.fromkeys(words))[:_WORDS_SHOWN]
