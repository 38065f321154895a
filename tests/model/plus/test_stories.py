"""Step 1 of the plus models, on whole articles."""

import datetime
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from boe_gui.corpus import Document, Token, Tokens
from boe_gui.corpus.chains import gold_clusters
from boe_gui.corpus.labels import grouped
from boe_gui.formats.opening.corpus import read_path
from boe_gui.model.grouping import cluster_documents
from boe_gui.model.interface import Context
from boe_gui.model.plus.stories.step import DocumentStep
from boe_gui.model.templates import fill_templates

FOOTER = "Copyright 2031 Northfield Wire Service . Reach Dana Quill on 555 0199 or at Northfield House ."


@pytest.fixture(scope="module")
def run(lexicon):
    def run(documents):
        context = Context({doc.name: doc for doc in documents}, lexicon)
        templates = [each.template for each in fill_templates(documents, {}, lexicon).values()]
        links = DocumentStep().link(templates, context, None)
        return cluster_documents([doc.name for doc in documents], links).label_of, links, context

    return run


@pytest.fixture(scope="module")
def stories(run):
    return lambda documents: list(run(documents)[0].values())


def article(name, text, day=None):
    tokens = tuple(Token(at, 0, word) for at, word in enumerate(text.split()))
    return Document(
        name, Tokens.of(tokens), (), date=None if day is None else datetime.date.fromordinal(741_000 + day)
    )


def with_footer(document):
    last = document.tokens[-1]
    added = (Token(last.id + 1 + at, last.sentence + 1, word) for at, word in enumerate(FOOTER.split()))
    return replace(document, tokens=Tokens.of((*document.tokens, *added)))


@pytest.mark.parametrize("change", [lambda doc: doc, with_footer, lambda doc: replace(doc, date=None)])
def test_two_shootings_are_two_stories_and_each_is_whole(stories, change):
    documents = list(
        map(change, read_path(Path(__file__).with_name("fixtures") / "two-stories.csv").documents)
    )
    assert stories(documents) == [0, 0, 1]
    assert stories(documents[:2]) == [0, 0]


def test_a_footer_on_every_article_changes_no_similarity(run, sample):
    plain, footed = (run(each)[1] for each in (sample.documents, list(map(with_footer, sample.documents))))
    assert sorted(footed.edges.confidence) == pytest.approx(sorted(plain.edges.confidence), abs=1e-6)


def test_the_nearest_miss_is_between_the_look_alike_stories_of_one_topic(run, sample):
    story_of, links, _ = run(sample.documents)
    pairs = zip(*links.step.confidences(links).edges, strict=True)
    named = [(score, links.templates[a].doc, links.templates[b].doc) for a, b, score in pairs]
    score, first, second = max(each for each in named if story_of[each[1]] != story_of[each[2]])
    assert 0 < score < links.step.traits.threshold
    assert sample.topic_of[first] == sample.topic_of[second]


def test_reprints_are_not_taken_for_a_footer(stories, sample):
    first, other = sample.documents[0], sample.documents[-1]
    assert stories([first, replace(with_footer(first), name="reprint"), other]) == [0, 0, 1]


def test_reports_that_are_only_somewhat_alike_are_one_story_unless_months_lie_between(run):
    def reports(days):
        own = [" ".join(f"Name{side}{n} word{side}{n}" for n in range(20)) for side in "ab"]
        return [article("a", f"Orrin flood {own[0]}", 0), article("b", f"Orrin flood {own[1]}", days)]

    assert [list(run(reports(days))[0].values()) for days in (None, 1, 200)] == [[0, 0], [0, 0], [0, 1]]
    _, links, context = run(reports(200))
    assert "published 200 days apart" in links.step.judge(*links.templates, context, links).summary


@pytest.mark.parametrize("count", [3, 200, 1000])
def test_a_story_that_fills_the_collection_stays_whole(stories, count):
    def report(number):
        angle = " ".join(f"Witness{number % 10}{letter}" for letter in "ab")
        own = " ".join(f"word{number}{letter} Name{number}{letter}" for letter in "abcdef")
        return article(f"d{number}", f"Tom Varga arrested in Leeds Town Hall {angle} {own}")

    assert set(stories([report(number) for number in range(count)])) == {0}


@pytest.mark.parametrize("count", [6, 600])
def test_many_stories_on_one_subject_stay_apart(stories, count):
    def report(number):
        names = " ".join(f"Name{number // 3}{letter}" for letter in "abcd")
        own = " ".join(f"word{number}{letter}" for letter in "abcdef")
        return article(f"d{number}", f"Police in Leeds say a man was shot and killed near {names} {own}")

    assert stories([report(number) for number in range(count)]) == [number // 3 for number in range(count)]


def test_the_incidents_of_the_gun_violence_corpus_are_found(data, stories):
    gvc = read_path(data / "gvc")
    incident_of = gold_clusters(gvc.gold.chain_of)
    for documents in (gvc.documents, list(map(with_footer, gvc.documents))):
        assert adjusted_rand_score([incident_of[doc.name] for doc in documents], stories(documents)) >= 0.92
    incidents = [[gvc.document[name] for name in names] for names in grouped(incident_of).values()]
    assert all(set(stories(each)) == {0} for each in incidents)
    found = [(len(a), stories(a + b)) for a, b in list(combinations(incidents, 2))[::20]]
    assert np.mean([set(labels[:cut]).isdisjoint(labels[cut:]) for cut, labels in found]) >= 0.9
