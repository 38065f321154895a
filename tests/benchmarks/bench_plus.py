"""Measures the plus models. Only `scores` and `speed` read topics 36-45.

scores  the shipped models on the test topics, in both layers, and on WEC dev
folds   three folds by topic and story of ECB+ 1-35 and the Gun Violence Corpus (GVC), trained on together
adapt   a model that knows ECB+ alone, before and after it learns from 12 GVC stories
speed   the test topics in a new process, with an empty cache and then a full one
scale   10,000 documents in step 1, and one story of 1,000 documents in both steps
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

import numpy as np

from boe_gui.corpus import Layer, Tokens
from boe_gui.corpus.chains import gold_clusters
from boe_gui.corpus.labels import without_singletons
from boe_gui.corpus.topics import natural_key
from boe_gui.formats.opening.corpus import read_path
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.catalog import load_model
from boe_gui.model.interface import Context
from boe_gui.model.pipeline import resolve
from boe_gui.model.plus.training import train_plus
from boe_gui.model.templates import fill_templates
from boe_gui.scoring.metrics import conll_of, measure, tally

FOLDS = 3
LEXICON = Lexicon()


def conll(corpus, chains):
    key = corpus.gold.chains(corpus.documents)
    return measure(key, {span: chains[span] for span in key}).conll


def chains_of(corpus, model):
    return resolve(
        corpus.documents, model, layer=corpus.layer, entities=corpus.entities, lexicon=LEXICON
    ).prediction.chains


def interval(corpus, chains):
    """95%, from resampling the topics. None if a chain crosses them, as its errors would be cut away."""
    topics = {(chain, corpus.topic_of[span.doc]) for span, chain in chains.items()}
    if len(topics) > len(set(chains.values())):
        return None
    keys = (corpus.gold.chains(corpus.select(topic).documents) for topic in sorted(corpus.topics))
    tallies = np.array([tally(key, {span: chains[span] for span in key}) for key in keys])
    draws = np.random.default_rng(0).integers(len(tallies), size=(2000, len(tallies)))
    return np.percentile([conll_of(tallies[draw].sum(axis=0)) for draw in draws], [2.5, 97.5]).round(1)


def scores(data, name):
    model, wec = load_model(name), read_path(data / "wec")
    test = read_path(data / "ecbplus").select("test")
    bare = replace(test, documents=tuple(replace(doc, mentions=doc.actions) for doc in test.documents))
    chains, entities = chains_of(test, model), test.in_layer(Layer.ENTITIES)
    linked = measure(*map(without_singletons, (test.gold.chains(test.documents), chains))).conll
    print(f"{name}: test {conll(test, chains):.1f} {interval(test, chains)}, without singletons {linked:.1f}")
    print(f"  actions only {conll(test, chains_of(bare, model)):.1f}")
    print(f"  entities {conll(entities, chains_of(entities, model)):.1f}", flush=True)
    print(f"  WEC dev {conll(wec, chains_of(wec, model)):.1f}", flush=True)


def events_only(corpus):
    return replace(corpus, gold_by_layer={Layer.EVENTS: corpus.gold})


def folds(data, name):
    ecb, gvc = events_only(read_path(data / "ecbplus").select("train")), read_path(data / "gvc")
    topics = sorted(ecb.topics, key=natural_key)
    fold_of = {doc: topics.index(ecb.topic_of[doc]) % FOLDS for doc in ecb.document}
    fold_of |= {doc: story % FOLDS for doc, story in gold_clusters(gvc.gold.chain_of).items()}
    pooled = {}
    for fold in range(FOLDS):
        first, second = (each.only(doc for doc in fold_of if fold_of[doc] != fold) for each in (ecb, gvc))
        model = train_plus(name, first, also=[second])
        for corpus in (ecb, gvc):
            held_out = corpus.only(doc for doc in fold_of if fold_of[doc] == fold)
            pooled |= {span: (fold, chain) for span, chain in chains_of(held_out, model).items()}
    print(f"{name}: ECB+ {conll(ecb, pooled):.1f}, GVC {conll(gvc, pooled):.1f}", flush=True)


def adapt(data, name):
    ecb, gvc = events_only(read_path(data / "ecbplus").select("train")), read_path(data / "gvc")
    dev = ecb.select("dev")
    model = train_plus(name, ecb.only(ecb.document.keys() - dev.document.keys()))
    story_of = gold_clusters(gvc.gold.chain_of)
    for start in (0, 12, 24):
        taught = gvc.only(doc for doc, story in story_of.items() if start <= story < start + 12)
        others = gvc.only(gvc.document.keys() - taught.document.keys())
        began = time.process_time()
        adapted = model.adapted(taught)
        took = time.process_time() - began
        before, after = (
            [conll(each, chains_of(each, m)) for each in (others, dev)] for m in (model, adapted)
        )
        print(
            f"{name}, {took:.1f} s of CPU: the other 25 stories {before[0]:.1f} to {after[0]:.1f}", end="; "
        )
        print(f"ECB+ dev {before[1]:.1f} to {after[1]:.1f}", flush=True)


def cost_since(began):
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{time.process_time() - began:.1f} s of CPU, peak {peak:.0f} MB"


def once(data, name):
    test = read_path(data / "ecbplus").select("test")
    began, processor = time.perf_counter(), time.process_time()
    model = load_model(name)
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


def speed(data, name):
    with tempfile.TemporaryDirectory() as cache:
        for label in ("first use ever (also converts the encoder)", "cached", "cold"):
            if label == "cold":
                for database in Path(cache).glob("*.sqlite"):
                    database.unlink()
            print(f"{label}: ", end="", flush=True)
            subprocess.run(
                [sys.executable, __file__, data, "once", "--models", name],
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
    mentions = tuple(each.changed(doc=name, id=f"{name}#{each.tokens}") for each in document.used_mentions)
    return replace(document, name=name, tokens=Tokens.of(tokens), mentions=mentions)


def scale(data, name):
    ecb, model, chance = read_path(data / "ecbplus").select("train"), load_model(name), random.Random(0)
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
        context = Context({doc.name: doc for doc in documents}, Lexicon())
        templates = [each.template for each in fill_templates(documents, {}, context.lexicon).values()]
        began = time.process_time()
        model.document_step.link(templates, context, None)
        print(
            f"step 1, {count:,} documents: {cost_since(began)}",
            flush=True,
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (scores, folds, adapt, speed, scale, once)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", nargs="?", choices=parts, default="scores")
    parser.add_argument("--models", nargs="+", default=["plus", "plus-small", "plus-words"])
    options = parser.parse_args()
    for each in options.models:
        parts[options.part](options.data, each)
