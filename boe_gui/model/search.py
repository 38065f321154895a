"""Fits a tree with scikit-learn, and chooses its settings by cross-validation."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress

from .tree import Node, Settings, Split, Tree

FOLDS = 10
SEED = 0
DEPTHS = (3, 4, 5, 6, 7, 8)
CRITERIA = ("entropy", "gini")
MIN_LEAVES = (100, 20, 1)
MIN_SPLITS = (500, 100, 2)  # each from the simplest tree on, since the first of equals wins


@dataclass(frozen=True)
class Examples:
    """Training pairs, with equal ones counted instead of repeated: millions collapse to thousands."""

    features: tuple[str, ...]
    values: NDArray[np.float32]  # row × feature
    same: NDArray[np.bool_]
    count: NDArray[np.int64]
    folds: NDArray[np.int8]  # row × 2: the fold of each side's topic

    def where(self, chosen: NDArray[np.bool_]) -> "Examples":
        return Examples(
            self.features, self.values[chosen], self.same[chosen], self.count[chosen], self.folds[chosen]
        )


def grow(examples: Examples, settings: Settings) -> Any:
    """scikit-learn's tree, with every setting but the minimum split, which it cannot weigh."""
    from sklearn.tree import DecisionTreeClassifier

    classifier = DecisionTreeClassifier(
        criterion=settings.criterion,
        max_depth=settings.depth,
        min_weight_fraction_leaf=min(0.5, (settings.min_leaf - 0.5) / examples.count.sum()),
        random_state=SEED,
    )
    return classifier.fit(examples.values, examples.same, sample_weight=examples.count)


def cut(classifier: Any, features: tuple[str, ...], settings: Settings) -> Tree:
    """Depth and minimum split only stop growth, so cutting a larger tree back equals growing with them."""
    grown = classifier.tree_
    totals = grown.weighted_n_node_samples.round().astype(int).tolist()
    positives = (
        (grown.value[:, 0] @ classifier.classes_ * grown.weighted_n_node_samples).round().astype(int).tolist()
    )
    lefts, rights = grown.children_left.tolist(), grown.children_right.tolist()
    nodes: list[Node] = []

    def copy(at: int, depth: int) -> int:
        place = len(nodes)
        nodes.append(Node(totals[at] - positives[at], positives[at]))
        if lefts[at] >= 0 and depth < settings.depth and totals[at] >= settings.min_split:
            no, yes = copy(lefts[at], depth + 1), copy(rights[at], depth + 1)
            split = Split(features[grown.feature[at]], float(grown.threshold[at]), no, yes)
            nodes[place] = Node(nodes[place].different, nodes[place].same, split)
        return place

    copy(0, 0)
    return Tree(tuple(nodes), settings)


def fit(examples: Examples, settings: Settings) -> Tree:
    return cut(grow(examples, settings), examples.features, settings)


def search(examples: Examples, stage: str, progress: Progress) -> Settings:
    """The simplest settings whose pair F1 on held-out topics is within one standard error of the best."""
    grid = [Settings(*values) for values in product(DEPTHS, CRITERIA, MIN_LEAVES, MIN_SPLITS)]  # type: ignore[arg-type]
    scores: list[list[float]] = []
    for fold in range(FOLDS):
        # A pair with one side in the fold belongs to neither part, or its document would leak.
        train, held_out = (
            examples.where(side.all(axis=1)) for side in (examples.folds != fold, examples.folds == fold)
        )
        if not (train.same.any() and held_out.same.any()):
            continue
        deepest = {}
        for criterion, min_leaf in product(CRITERIA, MIN_LEAVES):
            progress(stage, fold, FOLDS)
            deepest[criterion, min_leaf] = grow(train, Settings(max(DEPTHS), criterion, min_leaf))  # type: ignore[arg-type]
        scores.append([_f1(cut(deepest[s.criterion, s.min_leaf], train.features, s), held_out) for s in grid])
    if len(scores) < 2:
        return Settings()  # a single topic cannot be held out
    table = np.array(scores)
    shortfall = table[:, [table.mean(axis=0).argmax()]] - table
    close = shortfall.mean(axis=0) <= shortfall.std(axis=0, ddof=1) / np.sqrt(len(table))
    return grid[int(close.argmax())]


def _f1(tree: Tree, examples: Examples) -> float:
    columns = [examples.features.index(name) for name in tree.features]
    linked = np.array([node.links for node in tree.nodes])[tree.leaves(examples.values.T[columns])]
    found, wanted = examples.count[linked].sum(), examples.count[examples.same].sum()
    return float(2 * examples.count[linked & examples.same].sum() / (found + wanted))
