"""Step 1: nearest neighbours over text and templates, merged by average link."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Document, Slot
from boe_gui.corpus.wording import counted
from boe_gui.model.edges import Edges
from boe_gui.model.interface import Context, Links, ScoredPairs, StepTraits
from boe_gui.model.judgement import Contribution, FeatureEvidence, Judgement
from boe_gui.model.plus.linkage import meeting
from boe_gui.model.templates import Template, are_unchanged, in_content_order
from boe_gui.system.blas import one_thread

from .merging import Stories
from .profiles import SOURCES, Profiles

_WORDS_SHOWN = 10


@dataclass(frozen=True, eq=False)
class DocumentLinks(Links):
    """A link for each merge, in the order made."""

    profiles: Profiles
    stories: Stories


@dataclass(frozen=True)
class DocumentStep:
    weighting: type[Profiles] = Profiles

    @property
    def traits(self) -> StepTraits:
        return StepTraits(
            threshold=self.weighting.rule.least_similarity, is_quadratic=False, is_single_link=False
        )

    @property
    def slots(self) -> frozenset[Slot]:
        return frozenset(Slot)

    def prepare(self, groups: Sequence[Sequence[Template]], context: Context) -> None:
        """Step 1 sees all documents at once as it is."""

    def link(self, templates: Sequence[Template], context: Context, previous: Links | None) -> Links:
        ordered = in_content_order(templates)
        if not (isinstance(previous, DocumentLinks) and previous.step == self):
            profiles = self.weighting(ordered, _documents(ordered, context), context.progress)
        elif not are_unchanged(previous.templates, ordered):
            profiles = self.weighting(
                ordered, _documents(ordered, context), context.progress, previous.profiles
            )
        else:
            return previous
        stories = Stories(profiles.matrix, _days(ordered, context), profiles.rule)
        with one_thread():
            left, right, means = stories.gather(context.progress)
        return DocumentLinks(self, ordered, Edges(left, right, np.minimum(means, 1)), profiles, stories)

    def confidences(self, links: Links) -> ScoredPairs:
        """The merges that were made, and one pair for every two neighbouring stories."""
        assert isinstance(links, DocumentLinks)
        return ScoredPairs(Edges.joined([links.edges, links.stories.near_misses()]), is_sample=True)

    def margins(
        self, firsts: Sequence[Template], seconds: Sequence[Template], context: Context, links: Links | None
    ) -> NDArray[np.floating]:
        profiles = self._profiles(firsts[0], seconds[0], context, links)
        rows, columns = (profiles.like(side, _documents(side, context)) for side in (firsts, seconds))
        return np.asarray(
            (rows @ columns.T).toarray() - profiles.rule.least(_days_apart(firsts[0], seconds[0], context))
        )

    def judge(self, first: Template, second: Template, context: Context, links: Links | None) -> Judgement:
        profiles = self._profiles(first, second, context, links)
        rows = profiles.like([first, second], _documents([first, second], context))
        contributions = tuple(_contributions(profiles, *rows.toarray()))
        similarity = sum(part.amount for part in contributions)
        days = _days_apart(first, second, context)
        least = float(profiles.rule.least(days))
        above = similarity >= least
        dated = (
            f", published {counted(int(days), 'day')} apart,"
            if least > profiles.rule.least_similarity
            else ""
        )
        summary = (
            f"The contributions add up to a similarity of {similarity:.3f}: "
            f"{'at or above' if above else 'below'} the {least:.3f} that two lone documents{dated} need."
        )
        joined, notes = True, []
        if isinstance(links, DocumentLinks):
            joined, note = _deciding_merge(first, second, links)
            notes.append(note)
        return Judgement(
            above and joined, min(similarity, 1.0), summary, contributions=contributions, notes=tuple(notes)
        )

    def _profiles(self, first: Template, second: Template, context: Context, links: Links | None) -> Profiles:
        if isinstance(links, DocumentLinks):
            return links.profiles
        return self.weighting([first, second], _documents([first, second], context))


def _documents(templates: Sequence[Template], context: Context) -> list[Document]:
    return [context.documents[template.doc] for template in templates]


def _days(templates: Sequence[Template], context: Context) -> NDArray[np.float64]:
    return np.array(
        [doc.date.toordinal() if doc.date else np.nan for doc in _documents(templates, context)], float
    )


def _days_apart(first: Template, second: Template, context: Context) -> float:
    return float(np.ptp(_days([first, second], context)))


def _contributions(profiles: Profiles, ours: NDArray[Any], theirs: NDArray[Any]) -> Iterator[Contribution]:
    def words(weights: NDArray[Any], source: int) -> dict[str, float]:
        keys = ((profiles.keys[at], float(weights[at])) for at in np.flatnonzero(weights).tolist())
        return {word: weight for (origin, word), weight in keys if origin == source}

    for source in profiles.sources:
        sides = (ours * theirs, ours * (theirs == 0), theirs * (ours == 0))
        shared, only_ours, only_theirs = (words(side, SOURCES.index(source)) for side in sides)
        evidence = FeatureEvidence(_heaviest(shared), _heaviest(only_ours), _heaviest(only_theirs))
        reading = f"{len(shared):,} shared" if shared or (only_ours and only_theirs) else "nothing to compare"
        yield Contribution(
            source.name, source.slot, source.label, reading, sum(shared.values(), 0.0), evidence
        )


def _heaviest(weights: dict[str, float]) -> tuple[str, ...]:
    return tuple(sorted(weights, key=lambda word: -weights[word])[:_WORDS_SHOWN])


def _deciding_merge(first: Template, second: Template, links: DocumentLinks) -> tuple[bool, str]:
    place = {template.key: at for at, template in enumerate(links.templates)}
    a, b = place[first.key], place[second.key]
    met = meeting(len(place), links.edges, a, b)
    stories = links.stories
    if met:
        return True, (
            f"The merge that joined them is of {len(met.first_side):,} with {len(met.second_side):,} "
            f"documents. Their mean similarity is {links.edges.confidence[met.number]:.3f}, and groups like "
            f"these need {stories.needed[met.number]:.3f}."
        )
    mean, needed = stories.between(a, b)
    ours, theirs = (len(stories.members[stories.label[at]]) for at in (a, b))
    return False, (
        f"The merge that would join them is of {ours:,} with {counted(theirs, 'document')}. "
        f"Their mean similarity is {mean:.3f}, and groups like these need {needed:.3f}."
        + (
            " It was never proposed: neither holds a nearest neighbour of the other."
            if mean >= needed
            else ""
        )
    )
