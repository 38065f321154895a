"""Measures the taggers: speed, accuracy by slot, confidence, retraining, and the chains that follow."""

import argparse
import os
import resource
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from tagger_accuracy import accuracy_by_slot

from boe_gui.corpus import Document, Slot, Token, Tokens
from boe_gui.formats.opening.corpus import read_path
from boe_gui.language.detection import TAGGERS, detect, load_tagger, retrain
from boe_gui.model.catalog import load_model
from boe_gui.model.pipeline import resolve
from boe_gui.scoring.evaluation import score_corpus

ARTICLES, WORDS_EACH = 100, 500


def articles(corpus):
    """The corpus's running text, cut anew at the first sentence end after each 500 words."""
    sentences = (tokens for doc in corpus.documents for number, tokens in doc.sentences.items() if number)
    for name in range(ARTICLES):
        tokens, words = [], 0
        for number, sentence in enumerate(sentences):
            tokens += [Token(len(tokens) + at, number, token.text) for at, token in enumerate(sentence)]
            words += sum(any(map(str.isalnum, token.text)) for token in sentence)
            if words >= WORDS_EACH:
                break
        yield Document(str(name), Tokens.of(tokens), ())


def speed(name):
    documents = list(articles(ecb))
    wall, cpu = time.perf_counter(), time.process_time()
    tagger = load_tagger(name, folder=options.folder)
    mentions = sum(len(detect(doc, tagger)) for doc in documents)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"{sum(len(doc.tokens) for doc in documents):,} tokens, {mentions:,} mentions: "
        f"{time.perf_counter() - wall:.1f} s with loading, {time.process_time() - cpu:.1f} s of CPU, "
        f"peak {peak:.0f} MB, load average {os.getloadavg()[0]:.1f}"
    )


def tagged(documents, tagger):
    return tuple(replace(doc, mentions=detect(doc, tagger)) for doc in documents)


def mentions_of(documents):
    return [mention for doc in documents for mention in doc.used_mentions]


def pairs(documents):
    return {(mention.span, mention.slot) for mention in mentions_of(documents)}


def accuracy(name):
    found = mentions_of(tagged(chosen.documents, load_tagger(name, folder=options.folder)))
    scores = accuracy_by_slot(mentions_of(chosen.documents), found)
    for slot, score in scores.items():
        print(f"{slot.label:10} P {score.precision:.1f}  R {score.recall:.1f}  F1 {score.f1:.1f}")
    print(f"mean F1 of the other four {np.mean([scores[s].f1 for s in Slot if s is not Slot.ACTION]):.1f}")
    key = pairs(chosen.documents)
    for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1)):
        right = [(m.span, m.slot) in key for m in found if low < m.confidence <= high]
        print(f"confidence {low}-{high}: {len(right)} mentions, {100 * np.mean(right):.0f}% right")


def retraining(name):
    """Each topic in turn: learn half of its documents, then tag its other half and the next topic."""
    tagger = load_tagger(name, folder=options.folder)
    stories = [sorted(chosen.select(t).documents, key=lambda doc: doc.digest) for t in sorted(chosen.topics)]
    groups = {label: ([], [], []) for label in ("corrected", "same topic", "another topic")}
    seconds, sizes = [], []
    for story, other in zip(stories, [*stories[1:], stories[0]], strict=True):
        start = time.perf_counter()
        taught = retrain(tagger, story, {doc.name: doc.used for doc in story[::2]})
        seconds.append(time.perf_counter() - start)
        sizes.append(taught.corrected_sentences)
        for (key, before, after), documents in zip(
            groups.values(), (story[::2], story[1::2], other), strict=True
        ):
            key += documents
            before += tagged(documents, tagger)
            after += tagged(documents, taught)
    print(f"{np.mean(sizes):.0f} sentences in {np.median(seconds):.1f} s; {len(taught.to_bytes()):,} bytes")
    for label, sides in groups.items():
        key, *runs = map(pairs, sides)
        before, after = (200 * len(key & run) / (len(key) + len(run)) for run in runs)
        print(f"F1 over all slots, {label}: {before:.1f} before, {after:.1f} after")


def chains(name):
    documents = tagged(chosen.documents, load_tagger(name, folder=options.folder))
    for model in ("plus", "plus-small", "plus-words", "paper-l", "lemma"):
        found = resolve(documents, load_model(model)).prediction.chains
        without, kept = (
            score_corpus(chosen, found, singletons=s, detected=True).conll for s in (False, True)
        )
        print(f"{model}: CoNLL F1 {without:.1f} without singletons, {kept:.1f} with them")


PARTS = {part.__name__: part for part in (speed, accuracy, retraining, chains)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--topics", default="test")
parser.add_argument(
    "--folder", type=Path, help="taggers from `boe train-tagger`, in place of the shipped ones"
)
parser.add_argument("--taggers", nargs="+", choices=TAGGERS, default=TAGGERS)
parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
options = parser.parse_args()
ecb = read_path(options.data / "ecbplus")
chosen = ecb.select(options.topics)
for tagger_name in options.taggers:
    for part in options.parts:
        print(f"\n{tagger_name}: {part}", flush=True)
        PARTS[part](tagger_name)
