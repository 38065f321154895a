"""Measures step 1 of the plus models by the adjusted Rand index (ARI) against gold stories.

corpora  the shipped model on ECB+ 1-35 and 36-45, the Gun Violence Corpus (GVC), the news and WEC dev
pairs    undated collections of two GVC incidents: how many stay apart, and how many incidents stay whole
folds    three folds by topic and story of ECB+ 1-35 and GVC, as they are and made into look-alikes
write    counts the common words of ECB+ 1-35, fits the weights, and puts them into the shipped files
"""

import argparse
import csv
import json
from collections import Counter, defaultdict
from dataclasses import asdict, replace
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import numpy as np
from sklearn.metrics import adjusted_rand_score

from boe_gui.corpus import Tokens, silent
from boe_gui.corpus.chains import gold_clusters
from boe_gui.corpus.labels import components, grouped, numbered
from boe_gui.language.detection import detect, load_tagger
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.catalog import load_model
from boe_gui.model.model_file import model_from_bytes, model_to_bytes
from boe_gui.model.pipeline import resolve
from boe_gui.model.plus.stories import common_words, learning, look_alikes, profiles, rule
from boe_gui.model.plus.stories.joining import Joining, as_edges
from boe_gui.model.plus.training import RECIPES
from boe_gui.model.stories_only import stories_only
from boe_gui.model.templates import fill_templates, in_content_order
from boe_gui.project.sources import corpus_at
from boe_gui.slots import fill_slots

FOLDS = 3
FEWEST_TOPICS = 3
MODELS = Path(__file__).parents[2] / "resources" / "models"
LEXICON = Lexicon()


def tagged(documents):
    tagger = load_tagger()
    return [replace(document, mentions=detect(document, tagger)) for document in documents]


def ecb_stories(ecb):
    return {name: f"{ecb.topic_of[name]} {name.endswith('plus')}" for name in ecb.document}


def stories(documents, model):
    return resolve(documents, stories_only(model), lexicon=LEXICON).prediction.cluster_of


def corpora(data, model):
    ecb, gvc, wec, news = (corpus_at(data / name) for name in ("ecbplus", "gvc", "wec", "news/articles.csv"))
    with (data / "news" / "stories.tsv").open(encoding="utf-8") as file:
        news_stories = {row["id"]: row["story"] for row in csv.DictReader(file, delimiter="\t")}
    incidents = gold_clusters(gvc.gold.chain_of)
    for label, documents, story_of in (
        ("ECB+ 1-35", ecb.select("train").documents, ecb_stories(ecb)),
        ("ECB+ 36-45", ecb.select("test").documents, ecb_stories(ecb)),
        ("GVC", gvc.documents, incidents),
        ("GVC undated", list(map(undated, gvc.documents)), incidents),
        ("WEC dev", wec.documents, gold_clusters(wec.gold.chain_of)),
        ("news", tagged(news.documents), news_stories),
    ):
        found = [stories(documents, each) for each in (model, replace(model, stories=None))]
        now, by_words = (
            adjusted_rand_score([story_of[name] for name in one], list(one.values())) for one in found
        )
        print(f"{label}: {now:.3f}, by words alone {by_words:.3f}", flush=True)


def undated(document):
    """GVC's first sentence is the day of publication."""
    tokens = tuple(token if token.sentence else token._replace(text="-") for token in document.tokens)
    return replace(document, tokens=Tokens.of(tokens), date=None)


def pairs(data, model):
    gvc = corpus_at(data / "gvc")
    bare = {document.name: document for document in tagged(map(undated, gvc.documents))}
    incidents = [
        [bare[name] for name in names] for names in grouped(gold_clusters(gvc.gold.chain_of)).values()
    ]
    for label, each in (("now", model), ("by words alone", replace(model, stories=None))):
        whole = [len(set(stories(one, each).values())) == 1 for one in incidents if len(one) > 1]
        apart = []
        for first, second in list(combinations(incidents, 2))[::7]:
            found = stories(first + second, each)
            apart.append({found[doc.name] for doc in first}.isdisjoint(found[doc.name] for doc in second))
        print(
            f"{label}: {sum(apart)} of {len(apart)} pairs apart, {sum(whole)} of {len(whole)} whole",
            flush=True,
        )


def training_reports(data):
    """Each corpus with its own mentions, and with detected ones in all its sentences."""
    ecb, gvc = corpus_at(data / "ecbplus").select("train"), corpus_at(data / "gvc")
    for name, corpus, story_of in (
        ("GVC", gvc, gold_clusters(gvc.gold.chain_of)),
        ("ECB+", ecb, ecb_stories(ecb)),
    ):
        for label, documents in (
            (f"{name} raw", tagged(corpus.with_all_sentences().documents)),
            (name, corpus.documents),
        ):
            templates = in_content_order(
                one.template for one in fill_templates(documents, {}, LEXICON).values()
            )
            yield label, learning.reports_of(templates, fill_slots(documents, LEXICON), story_of)


def rand_indices(reports, fitted):
    """By the rule, and by words alone."""
    collection, count = learning.collection_of(reports), len(reports)
    joining = Joining(range(count), collection.scorer(fitted.weights))
    edges = as_edges(joining.merges(collection.candidates(), silent))
    found = components(count, *edges.where(edges.confidence >= fitted.threshold)[:2])
    gold = numbered(report.story for report in reports)
    return [adjusted_rand_score(gold, labels) for labels in (found, collection.word_group)]


def cross_validate(by_corpus):
    def fold_of(report):
        return int(str(report.story).split()[0]) % FOLDS

    figures = defaultdict(list)
    for fold in range(FOLDS):
        taught = ([one for one in reports if fold_of(one) != fold] for reports in by_corpus.values())
        fitted = learning.fit_rule(
            [lesson for reports in taught for lesson in learning.lessons_from(reports)]
        )
        for label, reports in by_corpus.items():
            held_out = [one for one in reports if fold_of(one) == fold]
            figures[label].append(rand_indices(held_out, fitted))
            for harder in look_alikes.hard_collections(held_out, Random(fold)) if "GVC" in label else ():
                figures[f"{label} look-alikes"] += [rand_indices(harder, fitted)] if harder else []
    for label, found in figures.items():
        print("{}: {:.3f}, by words alone {:.3f}".format(label, *np.mean(found, axis=0)))


def folds(data, _):
    cross_validate(dict(training_reports(data)))


def count_common_words(corpus):
    topics_with = Counter()
    for names in grouped({name: corpus.topic_of[name] for name in corpus.document}).values():
        sentences = [s for name in names for s in profiles.prose(corpus.document[name]).values()]
        words = [list(map(profiles.content_word, sentence)) for sentence in sentences]
        pairs = {f"{a} {b}" for each in words for a, b in pairwise(each) if a and b}
        topics_with.update(pairs | {word for each in words for word in each if word})
    return {
        word: round((count - 1) / len(corpus.topics), 2)
        for word, count in sorted(topics_with.items())
        if count >= FEWEST_TOPICS
    }


def ship(by_corpus):
    fitted = learning.fit_rule(
        [one for reports in by_corpus.values() for one in learning.lessons_from(reports)]
    )
    (MODELS / rule.FILE).write_text(json.dumps(asdict(fitted), indent=1) + "\n")
    for file in (MODELS / f"{name}.json" for name in RECIPES):
        content = {**json.loads(file.read_bytes()), "stories": asdict(fitted)}
        file.write_bytes(model_to_bytes(model_from_bytes(json.dumps(content).encode(), str(file))))


def write(data, _):
    common = count_common_words(corpus_at(data / "ecbplus").select("train"))
    (MODELS / common_words.FILE).write_text(json.dumps(common) + "\n")
    ship(dict(training_reports(data)))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (corpora, pairs, folds, write)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", nargs="?", choices=parts, default="corpora")
    parser.add_argument("--model", default="plus-small")
    options = parser.parse_args()
    parts[options.part](options.data, None if options.part == "write" else load_model(options.model))
