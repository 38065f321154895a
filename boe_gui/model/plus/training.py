"""Trains step 2 on the pairs within the clusters that step 1 finds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Corpus, Progress, silent
from boe_gui.language.encoder.vectors import Passage, vectors_of
from boe_gui.model.paper.training import training_record

from .feature import Feature
from .forest import MOST_LEAVES, Forest
from .mention_step import FEATURES, encode_ahead, levels_of, needs_encoder
from .model import PlusModel
from .pair_block import PairBlock
from .training_blocks import TrainingBlock, experience_of, lessons_of, with_experience_elsewhere
from .trigger_pairs import packed
from .word_features import WORD_FEATURES

RECIPES = {"plus": FEATURES, "plus-words": WORD_FEATURES}
THRESHOLD = 0.35
_TREES = 250
_TREES_A_REPORT = 50
_EASY_PAIRS_KEPT = 0.15  # most pairs have other heads and differ; a weighted sample stands for them
_CHAIN_DISCOUNT = 0.3  # the metrics count mentions and chains, and a long chain has very many pairs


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


def examples_of(
    lessons: Sequence[TrainingBlock], features: Sequence[Feature], progress: Progress = silent
) -> Examples:
    random = np.random.default_rng(0)
    parts = []
    for done, (lesson, experience) in enumerate(with_experience_elsewhere(lessons)):
        progress("Step 2: collecting pairs", done, len(lessons))
        panel = PairBlock(lesson.views, experience)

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
