"""Trains step 2 on the pairs within the clusters that step 1 finds."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Constraints, Corpus, InputError, Progress, silent
from boe_gui.corpus.chains import grouped
from boe_gui.language.lexicon import Lexicon
from boe_gui.language.vectors import Passage, vectors_of

from ..grouping import cluster_documents
from ..interface import Context
from ..templates import fill_templates
from ..training import training_record
from .document_step import DocumentStep
from .experience import Experience, Record, packed
from .feature import Feature
from .forest import MOST_LEAVES, Forest
from .mention_step import FEATURES, encode_ahead, in_content_order, levels_of, needs_encoder, views_of
from .model import PlusModel
from .panel import Panel, numbered, same
from .panels import plan_panels
from .view import View
from .word_features import WORD_FEATURES

RECIPES = {"plus": FEATURES, "plus-words": WORD_FEATURES}
THRESHOLD = 0.35
_TREES = 250
_TREES_A_REPORT = 50
_EASY_PAIRS_KEPT = 0.15  # most pairs have other heads and differ; a weighted sample stands for them
_CHAIN_DISCOUNT = 0.3  # the metrics count mentions and chains, and a long chain has very many pairs


class Lesson(NamedTuple):
    """One panel of training actions."""

    views: list[View]
    chains: NDArray[np.intp]
    topic: Hashable  # the cluster, where the corpus has no topics


class Examples(NamedTuple):
    levels: NDArray[np.uint8]  # a row for each column
    same: NDArray[np.bool_]
    weight: NDArray[np.float64]


def train_plus(name: str, corpus: Corpus, progress: Progress = silent) -> PlusModel:
    features = RECIPES[name]
    lessons = lessons_of(corpus, progress)
    experience = experience_of(lessons)
    if needs_encoder(features):
        encode_ahead((view for lesson in lessons for view in lesson.views), progress)
        words = vectors_of([Passage.whole([word]) for word in experience.spelling.values()], progress)
        experience = replace(experience, vectors=packed(words.marked))
    forest = fit(examples_of(lessons, features, progress), features, progress)
    return PlusModel(name, training_record(corpus), THRESHOLD, forest, experience)


def lessons_of(corpus: Corpus, progress: Progress = silent) -> list[Lesson]:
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
            lessons.append(Lesson(chosen, chains, topic if len(corpus.topics) > 1 else cluster))
    if all(lesson.chains.max() + 1 == len(lesson.chains) for lesson in lessons):
        raise InputError(
            f"{corpus.name}: no two mentions in a cluster corefer, so there is nothing to learn from."
        )
    if all(lesson.chains.max() == 0 for lesson in lessons):
        raise InputError(
            f"{corpus.name}: all mentions in each cluster corefer, so there is nothing to tell apart."
        )
    return lessons


def _records(lesson: Lesson) -> Iterator[Record]:
    stems = sorted({view.head_stem for view in lesson.views})
    has = (np.array(stems)[:, None] == [view.head_stem for view in lesson.views]).astype(np.float32)
    others = ~np.eye(len(lesson.views), dtype=bool)
    pairs, alike = (
        has @ table @ has.T / (1 + np.eye(len(stems))) for table in (others, same(lesson.chains) & others)
    )
    for a, b in np.argwhere(np.triu(pairs)).tolist():
        yield Record(
            stems[a], stems[b], 1, float(alike[a, b] / pairs[a, b]), int(pairs[a, b]), int(alike[a, b])
        )


def _gathered(lessons: Iterable[Lesson]) -> dict[tuple[str, str], list[tuple[Hashable, Record]]]:
    found: dict[tuple[str, str], list[tuple[Hashable, Record]]] = {}
    for lesson in lessons:
        for record in _records(lesson):
            found.setdefault((record.first, record.second), []).append((lesson.topic, record))
    return found


def _summed(groups: Iterable[Sequence[Record]]) -> Iterator[Record]:
    for records in filter(None, groups):
        first, second, stories, shares, pairs, alike = zip(*records, strict=True)
        # That two words once stood in one story says nothing, and such pairs would triple the file.
        if first == second or any(alike) or len(stories) > 1:
            yield Record(first[0], second[0], len(stories), round(sum(shares), 2), sum(pairs), sum(alike))


def _spelling(lessons: Iterable[Lesson]) -> dict[str, str]:
    heads = Counter((view.head_stem, view.head.lemma) for lesson in lessons for view in lesson.views)
    return dict(sorted(dict(head for head, _ in reversed(heads.most_common())).items()))


def experience_of(lessons: Sequence[Lesson]) -> Experience:
    groups = ([record for _, record in each] for _, each in sorted(_gathered(lessons).items()))
    return Experience(tuple(_summed(groups)), _spelling(lessons))


def examples_of(
    lessons: Sequence[Lesson], features: Sequence[Feature], progress: Progress = silent
) -> Examples:
    gathered = _gathered(lessons)
    random = np.random.default_rng(0)
    parts = []
    for done, lesson in enumerate(lessons):
        progress("Step 2: collecting pairs", done, len(lessons))
        # The trees must learn how far to trust other stories' counts, not how well a story predicts itself.
        met = (gathered[record.first, record.second] for record in _records(lesson))
        elsewhere = _summed([record for topic, record in each if topic != lesson.topic] for each in met)
        panel = Panel(lesson.views, Experience(tuple(elsewhere), _spelling([lesson])))

        left, right = np.triu_indices(len(lesson.views), 1)
        alike = lesson.chains[left] == lesson.chains[right]
        chance = np.where(alike | (panel.head[left] == panel.head[right]), 1, _EASY_PAIRS_KEPT)
        length = np.bincount(lesson.chains)[lesson.chains]
        weight = (length[left] * length[right]) ** (-_CHAIN_DISCOUNT / 2) / chance
        kept = random.random(len(chance)) < chance
        parts.append(Examples(levels_of(features, panel, left[kept], right[kept]), alike[kept], weight[kept]))
    return Examples(*(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))


def fit(examples: Examples, features: Sequence[Feature], progress: Progress = silent) -> Forest:
    from sklearn.ensemble import HistGradientBoostingClassifier
    from threadpoolctl import threadpool_limits

    classifier = HistGradientBoostingClassifier(
        learning_rate=0.05,
        max_leaf_nodes=MOST_LEAVES,
        min_samples_leaf=int(np.clip(len(examples.same) // 200, 2, 60)),
        l2_regularization=10,
        max_features=0.2,
        early_stopping=False,
        warm_start=True,
        random_state=0,
    )
    with threadpool_limits(1):  # OpenMP's threads slow each other badly on a busy machine
        for trees in range(0, _TREES, _TREES_A_REPORT):
            progress("Step 2: growing trees", trees, _TREES)
            classifier.set_params(max_iter=trees + _TREES_A_REPORT)
            classifier.fit(examples.levels.T, examples.same, examples.weight / examples.weight.mean())
    return Forest.of(classifier, tuple(column for feature in features for column in feature.columns))
