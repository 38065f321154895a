"""The training stories, and what they say about pairs of trigger words."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Constraints, Corpus, InputError, Progress, silent
from boe_gui.corpus.labels import grouped, numbered
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.grouping import cluster_documents
from boe_gui.model.interface import Context
from boe_gui.model.templates import fill_templates, in_content_order

from .blocking import plan_panels
from .document_step import DocumentStep
from .mention_context import MentionContext, views_of
from .pair_block import same
from .trigger_pairs import TriggerPair, TriggerPairCounts


class TrainingBlock(NamedTuple):
    """One panel of training actions."""

    views: list[MentionContext]
    chains: NDArray[np.intp]
    topic: Hashable  # the cluster, where the corpus has no topics


def lessons_of(corpus: Corpus, progress: Progress = silent) -> list[TrainingBlock]:
    if corpus.gold is None:
        raise InputError(f"{corpus.name} records no coreference, so there is nothing to learn from.")
    gold = corpus.gold.chain_of
    context = Context(corpus.document, Lexicon(), Constraints(), progress)
    filled = fill_templates(corpus.documents, {}, context.lexicon, progress=progress)
    links = DocumentStep().link([each.template for each in filled.values()], context, None)
    cluster_of = cluster_documents([template.doc for template in links.templates], links, context.constraints)
    lessons = []
    for cluster, names in grouped(cluster_of).items():
        views = views_of(
            in_content_order(t for name in names for t in filled[name].sentence_templates), context
        )
        topic = Counter(corpus.topic_of[name] for name in names).most_common(1)[0][0]
        for places in plan_panels(views):
            chosen = [views[at] for at in places]
            chains = numbered(gold.get(view.action.span, view.action.id) for view in chosen)
            lessons.append(TrainingBlock(chosen, chains, topic if len(corpus.topics) > 1 else cluster))
    if all(lesson.chains.max() + 1 == len(lesson.chains) for lesson in lessons):
        raise InputError(
            f"{corpus.name}: no two mentions in a cluster corefer, so there is nothing to learn from."
        )
    if all(lesson.chains.max() == 0 for lesson in lessons):
        raise InputError(
            f"{corpus.name}: all mentions in each cluster corefer, so there is nothing to tell apart."
        )
    return lessons


def _records(lesson: TrainingBlock) -> Iterator[TriggerPair]:
    stems = sorted({view.head_stem for view in lesson.views})
    has = (np.array(stems)[:, None] == [view.head_stem for view in lesson.views]).astype(np.float32)
    others = ~np.eye(len(lesson.views), dtype=bool)
    pairs, alike = (
        has @ table @ has.T / (1 + np.eye(len(stems))) for table in (others, same(lesson.chains) & others)
    )
    for a, b in np.argwhere(np.triu(pairs)).tolist():
        yield TriggerPair(
            stems[a], stems[b], 1, float(alike[a, b] / pairs[a, b]), int(pairs[a, b]), int(alike[a, b])
        )


def _gathered(lessons: Iterable[TrainingBlock]) -> dict[tuple[str, str], list[tuple[Hashable, TriggerPair]]]:
    found: dict[tuple[str, str], list[tuple[Hashable, TriggerPair]]] = {}
    for lesson in lessons:
        for record in _records(lesson):
            found.setdefault((record.first, record.second), []).append((lesson.topic, record))
    return found


def _summed(groups: Iterable[Sequence[TriggerPair]]) -> Iterator[TriggerPair]:
    for records in filter(None, groups):
        first, second, stories, shares, pairs, alike = zip(*records, strict=True)
        # That two words once stood in one story says nothing, and such pairs would triple the file.
        if first == second or any(alike) or len(stories) > 1:
            yield TriggerPair(
                first[0], second[0], len(stories), round(sum(shares), 2), sum(pairs), sum(alike)
            )


def _spelling(lessons: Iterable[TrainingBlock]) -> dict[str, str]:
    heads = Counter((view.head_stem, view.head.lemma) for lesson in lessons for view in lesson.views)
    return dict(sorted(dict(head for head, _ in reversed(heads.most_common())).items()))


def experience_of(lessons: Sequence[TrainingBlock]) -> TriggerPairCounts:
    groups = ([record for _, record in each] for _, each in sorted(_gathered(lessons).items()))
    return TriggerPairCounts(tuple(_summed(groups)), _spelling(lessons))


def with_experience_elsewhere(
    lessons: Sequence[TrainingBlock],
) -> Iterator[tuple[TrainingBlock, TriggerPairCounts]]:
    """The trees must learn how far to trust other stories' counts, not how well a story predicts itself."""
    gathered = _gathered(lessons)
    for lesson in lessons:
        met = (gathered[record.first, record.second] for record in _records(lesson))
        elsewhere = _summed([record for topic, record in each if topic != lesson.topic] for each in met)
        yield lesson, TriggerPairCounts(tuple(elsewhere), _spelling([lesson]))
