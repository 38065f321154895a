"""Measures the model plus. Only `scores` and `speed` read topics 36-45.

scores    the shipped models on the test topics and on WEC dev
ablation  cross-validation by topic within 1-35, and WEC dev
speed     the test topics in a new process, with an empty cache and then a full one
scale     10,000 documents in step 1, and one story of 1,000 documents in both steps
"""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np

from boe_gui.analysis.compare.bootstrap import paired_bootstrap
from boe_gui.corpus import Constraints
from boe_gui.corpus.labels import components, without_singletons
from boe_gui.corpus.topics import natural_key
from boe_gui.formats.reading.corpus import read_path
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.catalog import load_model
from boe_gui.model.interface import Context
from boe_gui.model.pipeline import resolve
from boe_gui.model.plus import stories, training
from boe_gui.model.plus.mention_step import FEATURES
from boe_gui.model.plus.vector_features import VECTOR_FEATURES
from boe_gui.model.templates import fill_templates
from boe_gui.scoring.metrics import conll_of, measure, tally

FOLDS = 4
LEFT_OUT = {
    "the encoder (plus-words)": lambda feature: feature in VECTOR_FEATURES,
    "the fillers": lambda feature: feature.slot not in (None, "action") or "participant" in feature.name,
    "the cluster's use of the heads": lambda feature: (
        feature.name.startswith("head_")
        or feature.name in ("side_by_side", "rival", "neural_heads", "neural_shortfall")
    ),
    "the trained word pairs": lambda feature: feature.name.startswith("trained_"),
}


def conll(corpus, chains):
    key = corpus.gold.chains(corpus.documents)
    return measure(key, {span: chains[span] for span in key}).conll


def chains_of(corpus, model):
    return resolve(corpus.documents, model, entities=corpus.entities).prediction.chains


def interval(corpus, chains):
    """95%, from resampling the topics. None if a chain crosses them, as its errors would be cut away."""
    topics = {(chain, corpus.topic_of[span.doc]) for span, chain in chains.items()}
    if len(topics) > len(set(chains.values())):
        return None
    keys = (corpus.gold.chains(corpus.select(topic).documents) for topic in sorted(corpus.topics))
    tallies = np.array([tally(key, {span: chains[span] for span in key}) for key in keys])
    draws = np.random.default_rng(0).integers(len(tallies), size=(2000, len(tallies)))
    return np.percentile([conll_of(tallies[draw].sum(axis=0)) for draw in draws], [2.5, 97.5]).round(1)


def scores(data):
    ecb, wec = read_path(data / "ecbplus"), read_path(data / "wec")
    test = ecb.select("test")
    bare = replace(test, documents=tuple(replace(doc, mentions=doc.actions) for doc in test.documents))
    runs = {}
    for name in ("plus", "plus-words", "paper", "lemma"):
        model = load_model(name)
        runs[name] = chains = chains_of(test, model)
        linked = measure(*map(without_singletons, (test.gold.chains(test.documents), chains))).conll
        print(f"{name}: test {conll(test, chains):.1f} {interval(test, chains)}")
        print(f"  without singletons {linked:.1f}")
        print(f"  actions only {conll(test, chains_of(bare, model)):.1f}")
        print(f"  resolved among all of ECB+ {conll(test, chains_of(ecb, model)):.1f}")
        print(f"  WEC dev {conll(wec, chains_of(wec, model)):.1f}", flush=True)
    for other in ("plus-words", "paper"):
        print(f"plus and {other}:", paired_bootstrap(test, runs["plus"], runs[other]).describe())


def variants(lessons):
    """A model with all features, and one without each group of LEFT_OUT."""
    examples, experience = training.examples_of(lessons, FEATURES), training.experience_of(lessons)
    for label, is_left_out in {"": lambda feature: False, **LEFT_OUT}.items():
        rows = np.array([not is_left_out(feature) for feature in FEATURES for _ in feature.columns])
        kept = [feature for feature in FEATURES if not is_left_out(feature)]
        forest = training.fit(examples._replace(levels=examples.levels[rows]), kept)
        yield label, replace(load_model("plus"), forest=forest, experience=experience)


def single_link(resolution, threshold):
    chains = {}
    for cluster, links in resolution.mention_links.items():
        (left, right, confidence), _ = links.step.confidences(links)
        labels = components(
            len(links.templates), left[confidence >= threshold], right[confidence >= threshold]
        )
        chains |= {t.active.mention.span: (cluster, n) for t, n in zip(links.templates, labels, strict=True)}
    return chains


def ablated(corpus, models):
    for label, model in models:
        resolution = resolve(corpus.documents, model)
        yield f"without {label}" if label else "plus", resolution.prediction.chains
        if label:
            continue
        for threshold in (0.25, 0.3, 0.4, 0.45):
            moved = resolve(corpus.documents, model.with_threshold(threshold), previous=resolution)
            yield f"threshold {threshold}", moved.prediction.chains
        for threshold in (0.5, 0.6, 0.7, 0.8):
            yield f"any link above {threshold}, for average link", single_link(resolution, threshold)
        with mock.patch.object(stories, "_SHARE_OF_COHESION", 0):
            yield "without the cohesion test in step 1", chains_of(corpus, model)


def ablation(data):
    corpus, wec = read_path(data / "ecbplus").select("train"), read_path(data / "wec")
    lessons, topics = training.lessons_of(corpus), sorted(corpus.topics, key=natural_key)
    pooled = {}
    for fold in range(FOLDS):
        held_out = topics[fold::FOLDS]
        models = variants([lesson for lesson in lessons if lesson.topic not in held_out])
        for label, chains in ablated(corpus.select(",".join(held_out)), models):
            pooled.setdefault(label, {}).update({span: (fold, chain) for span, chain in chains.items()})
    print(f"{'':44} CV     difference from plus (95%)   WEC")
    for label, on_wec in ablated(wec, variants(lessons)):
        run = paired_bootstrap(corpus, pooled[label], pooled["plus"])
        change = f"{run.difference:+.1f} ({run.low:+.1f} to {run.high:+.1f})"
        print(f"{label:44} {run.first:.1f}   {change:28} {conll(wec, on_wec):.1f}", flush=True)


def cost_since(began):
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{time.process_time() - began:.1f} s of CPU, peak {peak:.0f} MB"


def once(data):
    test = read_path(data / "ecbplus").select("test")
    began, processor = time.perf_counter(), time.process_time()
    model = load_model("plus")
    resolution = resolve(test.documents, model)
    print(f"{time.perf_counter() - began:.1f} s; {cost_since(processor)}")
    began = time.perf_counter()
    resolve(test.documents, model.with_threshold(0.5), previous=resolution)
    print(f"  another threshold: {(time.perf_counter() - began) * 1000:.0f} ms")
    first, *others = test.documents
    fewer = tuple(mention for mention in first.mentions if mention is not first.actions[0])
    began = time.perf_counter()
    resolve([replace(first, mentions=fewer), *others], model, previous=resolution)
    print(f"  one mention deleted: {(time.perf_counter() - began) * 1000:.0f} ms")


def speed(data):
    with tempfile.TemporaryDirectory() as cache:
        for label in ("first use ever (also converts the encoder and sets up WordNet)", "cached", "cold"):
            if label == "cold":
                for database in Path(cache).glob("*.sqlite"):
                    database.unlink()
            print(f"{label}: ", end="", flush=True)
            subprocess.run(
                [sys.executable, __file__, data, "once"],
                env=os.environ | {"BOE_CACHE_DIR": cache},
                check=True,
            )


def retold(document, number, story, chance):
    """A copy with a third of its other sentences left out. Each story has names of its own."""
    kept = {each for each in document.sentences if document.uses(each) or chance.random() < 2 / 3}
    tokens = tuple(
        token._replace(text=f"{token.text}{story}")
        if story and token.text[:1].isupper() and not document.uses(token.sentence)
        else token
        for token in document.tokens
        if token.sentence in kept
    )
    name = f"{document.name}-{number}"
    mentions = tuple(replace(each, doc=name, id=f"{name}#{each.tokens}") for each in document.used_mentions)
    return replace(document, name=name, tokens=tokens, mentions=mentions)


def scale(data):
    ecb, model, chance = read_path(data / "ecbplus").select("train"), load_model("plus"), random.Random(0)
    story = [doc for doc in ecb.select("18").documents if doc.name.endswith("plus")]
    documents = [retold(story[number % len(story)], number, 0, chance) for number in range(1000)]
    began = time.process_time()
    prediction = resolve(documents, model).prediction
    print(
        f"one story, {len(prediction.chain_of):,} actions: {cost_since(began)}, "
        f"{len(prediction.cluster_members)} clusters, {len(prediction.chain_members)} chains "
        f"({len(resolve(story, model).prediction.chain_members)} in the {len(story)} originals)",
        flush=True,
    )
    for count in (1250, 2500, 5000, 10_000):
        rounds = (divmod(number, len(ecb.documents)) for number in range(count))
        documents = [retold(ecb.documents[at], turn, turn, chance) for turn, at in rounds]
        context = Context({doc.name: doc for doc in documents}, Lexicon(), Constraints())
        templates = [each.template for each in fill_templates(documents, {}, context.lexicon).values()]
        began = time.process_time()
        model.document_step.link(templates, context, None)
        print(
            f"step 1, {count:,} documents: {cost_since(began)}",
            flush=True,
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (scores, ablation, speed, scale, once)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", nargs="?", choices=parts, default="scores")
    options = parser.parse_args()
    parts[options.part](options.data)
