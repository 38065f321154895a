"""Trains the two trees, as in the paper's Figure 2."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Constraints, Corpus, InputError, Progress, silent
from boe_gui.corpus.chains import grouped
from boe_gui.corpus.topics import describe_topics
from boe_gui.language.lexicon import Lexicon

from .features import Bags, EntityCoreference
from .grouping import cluster_documents, components
from .interface import Context, Training
from .pairs import PairTable
from .recipe import Recipe
from .search import FOLDS, SEED, Examples, fit, search
from .templates import Template, fill_templates
from .tree import Settings, Tree
from .tree_model import TreeModel, tree_step

Events = Callable[[Template], Iterable[Hashable]]
"""The gold chains that a template holds. Two templates are a positive pair when they share one."""


def train(
    corpus: Corpus, recipe: Recipe, lexicon: Lexicon | None = None, progress: Progress = silent
) -> TreeModel:
    if corpus.gold is None:
        raise InputError(f"{corpus.name} records no coreference, so there is nothing to learn from.")
    lexicon = lexicon or Lexicon()
    filled = fill_templates(corpus.documents, corpus.entities, lexicon, progress=progress)
    gold = corpus.gold.chain_of
    chain = {
        action.id: gold.get(action.span, action.id) for doc in corpus.documents for action in doc.actions
    }
    fold_of = _folds(corpus)

    def collect(step: int, groups: Sequence[Sequence[Template]], events: Events) -> Examples:
        examples = examples_of(recipe, step, groups, events, fold_of, progress)
        if examples is None or not examples.same.any():
            what = "documents share an event" if step == 1 else "mentions corefer"
            raise InputError(f"{corpus.name}: no two {what}, so step {step} has nothing to learn from.")
        return examples

    def learn(step: int, examples: Examples) -> Tree:
        stage = f"Step {step}: searching settings"
        cost = recipe.false_link_cost if step == 1 else 1
        settings = search(examples, recipe.deepest, cost, stage, progress) if recipe.search else Settings()
        return fit(examples, settings, cost)

    def events_in_document(template: Template) -> list[str]:
        return [chain[action.id] for action in corpus.document[template.doc].actions]

    documents = [each.template for each in filled.values()]
    document_tree = learn(1, collect(1, [documents], events_in_document)) if recipe.step1 else None
    if document_tree is None:
        cluster_of = dict.fromkeys(filled, 0)
    elif recipe.trains_within == "gold":
        cluster_of = gold_clusters(documents, events_in_document)
    else:
        context = Context(corpus.document, lexicon, Constraints(), progress)
        links = tree_step(recipe, 1, document_tree).link(documents, context, None)
        cluster_of = cluster_documents(list(filled), links, context.constraints)
    clusters = [
        [t for name in names for t in filled[name].sentence_templates]
        for names in grouped(cluster_of).values()
    ]
    pairs = collect(2, clusters, lambda template: [chain[template.key]])
    others = [feature.name for feature in recipe.features(2) if not isinstance(feature, EntityCoreference)]
    spare = learn(2, pairs.only(others)) if "E" in recipe.step2 and others else None
    return TreeModel(recipe, training_record(corpus), document_tree, learn(2, pairs), spare)


def training_record(corpus: Corpus) -> Training:
    return Training(describe_topics(corpus.topics), tuple(sorted({doc.digest for doc in corpus.documents})))


def gold_clusters(documents: Sequence[Template], events: Events) -> dict[str, int]:
    matrix = Bags(dict.fromkeys(events(template), 1.0) for template in documents).matrix
    labels = components(len(documents), *(matrix @ matrix.T).nonzero())
    return {template.key: int(label) for template, label in zip(documents, labels, strict=True)}


def _folds(corpus: Corpus) -> dict[str, int]:
    topics = sorted({corpus.topic_of[name] for name in corpus.document})
    fold = dict(zip(topics, np.random.default_rng(SEED).permutation(len(topics)) % FOLDS, strict=True))
    return {name: int(fold[corpus.topic_of[name]]) for name in corpus.document}


def examples_of(
    recipe: Recipe,
    step: int,
    groups: Sequence[Sequence[Template]],
    events: Events,
    fold_of: Mapping[str, int],
    progress: Progress = silent,
) -> Examples | None:
    """All pairs within each group, or None if there are none."""
    features = recipe.features(step)
    parts = []
    for done, templates in enumerate(groups):
        held = Bags(dict.fromkeys(events(template), 1.0) for template in templates)
        fold = np.array([fold_of[template.doc] for template in templates], np.int8)
        for left, right, values in PairTable(templates, features, recipe.imputed).pairs():
            progress(f"Step {step}: collecting pairs", done, len(groups) if len(groups) > 1 else 0)
            if len(left):
                same = held.shared(slice(left[0], left[-1] + 1), slice(None))[left - left[0], right] > 0
                folds = np.minimum(fold[left], fold[right]), np.maximum(fold[left], fold[right])
                columns = np.vstack([np.rint(values * 10).astype(np.int8), same, *folds])
                parts.append(_distinct(columns, np.ones(len(left), np.int64)))
    if not parts:
        return None
    columns, count = _distinct(np.hstack([part[0] for part in parts]), np.hstack([part[1] for part in parts]))
    names = tuple(feature.name for feature in features)
    return Examples(names, (columns[:-3].T / 10).astype(np.float32), columns[-3] > 0, count, columns[-2:].T)


def _distinct(
    columns: NDArray[np.int8], count: NDArray[np.int64]
) -> tuple[NDArray[np.int8], NDArray[np.int64]]:
    """Merges equal columns. Sorting one packed number each is many times quicker than np.unique by axis."""
    key = np.zeros(columns.shape[1], np.int64)
    for row in columns:
        if key.max() >= 2**55:
            key = np.unique(key, return_inverse=True)[1]
        key = key * (int(row.max()) - int(row.min()) + 1) + (row - row.min())
    _, first, group = np.unique(key, return_index=True, return_inverse=True)
    return columns[:, first], np.bincount(group, count).astype(np.int64)
