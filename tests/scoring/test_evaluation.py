import json
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boe_gui.corpus import Span
from boe_gui.corpus.chains import gold_clusters
from boe_gui.corpus.labels import without_singletons
from boe_gui.scoring.evaluation import score_corpus
from boe_gui.scoring.metrics import measure
from boe_gui.scoring.protocol import Protocol, Unit
from boe_gui.scoring.step1 import score_step1


@pytest.fixture(scope="module")
def held_out(ecb):
    return ecb.select("test")


@pytest.fixture(scope="module")
def key(sample):
    return sample.gold.chains(sample.documents)


def test_singletons_get_the_papers_baseline(held_out):
    key = held_out.gold.chains(held_out.documents)
    assert round(score_corpus(held_out, {span: span for span in key}).conll) == 39


def test_mentions_outside_the_corpus_and_its_sentences_are_not_scored(held_out):
    assert score_corpus(held_out, held_out.gold.chain_of).conll == pytest.approx(100)


def test_no_gold_is_no_score(sample, key):
    assert score_corpus(replace(sample, gold_by_layer={}), key) is None


@pytest.mark.parametrize("singletons", [True, False])
@pytest.mark.parametrize("unit", list(Unit))
def test_a_unit_cuts_the_chains_at_its_borders(sample, key, unit, singletons):
    def cut(chains):
        borders = {"corpus": lambda doc: 0, "topic": sample.topic_of.get, "document": str}[unit]
        pieces = {span: (borders(span.doc), label) for span, label in chains.items()}
        return pieces if singletons else without_singletons(pieces)

    words = {span: sample.text_of(span).lower() for span in key}
    scores = score_corpus(sample, words, unit=unit, singletons=singletons)
    assert scores.conll == pytest.approx(measure(cut(key), cut(words)).conll)
    assert (scores.protocol.unit, scores.protocol.singletons) == (unit, singletons)


def test_json_has_the_promised_shape(held_out):
    key = held_out.gold.chains(held_out.documents)
    scores = score_corpus(held_out, key, clusters=gold_clusters(key), trained_on=3, corrections=2)
    found = json.loads(json.dumps(scores.to_json()))
    assert list(found) == ["muc", "b3", "ceafm", "ceafe", "blanc", "lea", "conll", "protocol", "step1"]
    assert found["lea"] == {"recall": 100, "precision": 100, "f1": 100}
    assert found["step1"] == {"precision": 100, "recall": 100, "f1": 100, "ari": 1, "out_of_reach": 0}
    protocol = found["protocol"]
    assert (protocol["topics"], protocol["sentences"], protocol["mentions"]) == ("36-45", "validated", "gold")
    assert (protocol["trained_on"], protocol["corrections"]) == (3, 2)
    assert protocol["document_names"] == list(held_out.document)


def test_step1_by_hand():
    labels = {"a": "x", "b": "x", "c": "x", "d": "y", "e": "y"}
    step1 = score_step1(
        {Span(doc, (1,)): label for doc, label in labels.items()}, {"a": 0, "b": 0, "c": 1, "d": 1, "e": 1}
    )
    assert (step1.precision, step1.recall, step1.out_of_reach) == (50, 50, 50)
    assert step1.ari == pytest.approx(1 / 6)


def test_links_out_of_reach_are_counted_pair_by_pair(sample, key):
    clusters = {name: number // 5 for number, name in enumerate(sample.document)}
    links = [(a, b) for a, b in combinations(key, 2) if key[a] == key[b]]
    lost = sum(clusters[a.doc] != clusters[b.doc] for a, b in links)
    assert score_step1(key, clusters).out_of_reach == pytest.approx(100 * lost / len(links))


@given(
    st.builds(
        Protocol,
        source=st.just("corpus"),
        topics=st.sampled_from(["", "7", "36-45", "1-14, 16, 18-35, 40, 42, 44"]),
        documents=st.just(("a", "b")),
        validated=st.booleans(),
        detected=st.booleans(),
        singletons=st.booleans(),
        unit=st.sampled_from(Unit),
        entity_chains=st.booleans(),
        trained_on=st.integers(0, 2),
        corrections=st.integers(0, 100_000),
    )
)
def test_the_flags_show_in_every_description(protocol):
    assert len(protocol.brief()) <= 70
    for text in (protocol.brief(), protocol.describe()):
        assert ("TRAINING DATA" in text) == bool(protocol.trained_on)
        assert ("correction" in text) == bool(protocol.corrections)
        assert ("detected" in text) == protocol.detected


def test_a_corpus_without_topics_is_said_to_be_scored_as_one_unit(sample):
    chains = sample.gold.chains(sample.documents)
    assert "within each topic" in score_corpus(sample, chains, unit=Unit.TOPIC).protocol.describe()
    flat = replace(sample, topic_of=dict.fromkeys(sample.document, ""))
    assert "scored as one unit" in score_corpus(flat, chains, unit=Unit.TOPIC).protocol.describe()
