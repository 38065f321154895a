"""The shipped models through the pipeline. Those named plus download the encoder on first use."""

import json
import math
import random
from dataclasses import replace
from itertools import combinations

import joblib
import pytest

from boe_gui.corpus import (
    Apart,
    Cancelled,
    Constraints,
    Document,
    InputError,
    Mention,
    Placement,
    Slot,
    Together,
    Token,
    TypedFiller,
)
from boe_gui.corpus.labels import grouped
from boe_gui.language.encoder import vectors
from boe_gui.model.catalog import load_model, train_model
from boe_gui.model.explain.counterfactual import smallest_flip
from boe_gui.model.explain.explanation import Verdict
from boe_gui.model.explain.verdicts import explain
from boe_gui.model.model_file import model_from_bytes, model_to_bytes
from boe_gui.model.pipeline import resolve
from boe_gui.model.plus import blocking
from boe_gui.model.plus.forest import Forest
from boe_gui.scoring.metrics import measure


def partition(labels):
    return {frozenset(members) for members in grouped(labels).values()}


def conll(corpus, resolution):
    return measure(corpus.gold.chains(corpus.documents), resolution.prediction.chains).conll


def with_mention(documents, changed):
    return [
        replace(doc, mentions=tuple(changed if each.id == changed.id else each for each in doc.mentions))
        if doc.name == changed.doc
        else doc
        for doc in documents
    ]


def longest_chain(resolution):
    return max(resolution.prediction.chain_members.values(), key=len)


@pytest.fixture(scope="module", params=["plus", "plus-words"])
def resolution(request, sample):
    return resolve(sample.documents, load_model(request.param))


@pytest.fixture(scope="module")
def words():
    return load_model("plus-words")


@pytest.fixture
def scored(monkeypatch):
    """How many pairs each call of the trees has scored."""
    calls, log_odds = [], Forest.log_odds
    monkeypatch.setattr(
        Forest, "log_odds", lambda self, levels: calls.append(levels.shape[1]) or log_odds(self, levels)
    )
    return calls


def test_it_reaches_80_on_the_test_topics(ecb):
    test = ecb.select("test")
    resolution = resolve(test.documents, load_model("plus"))
    assert resolution.prediction.trained_on == 0
    assert conll(test, resolution) >= 80


def test_it_beats_the_lemma_baseline_on_the_sample_even_with_actions_only(resolution, sample):
    bare = resolve([replace(doc, mentions=doc.actions) for doc in sample.documents], resolution.model)
    baseline = conll(sample, resolve(sample.documents, load_model("lemma")))
    assert min(conll(sample, resolution), conll(sample, bare)) > baseline + 5


def test_names_order_tags_and_entity_chains_change_nothing(resolution, sample):
    shuffled = random.Random(0).sample(sample.documents, len(sample.documents))
    renamed = [
        replace(
            doc, name=f"d{n}", mentions=tuple(replace(each, doc=f"d{n}", tag="") for each in doc.mentions)
        )
        for n, doc in enumerate(shuffled)
    ]
    again = resolve(renamed, resolution.model, entities=sample.entities)
    assert partition(again.prediction.chain_of) == partition(resolution.prediction.chain_of)


def test_other_processes_give_the_same_chains(sample, words):
    with joblib.parallel_config(n_jobs=2):
        spread = resolve(sample.documents, words)
    assert spread.prediction == resolve(sample.documents, words).prediction


def test_contributions_add_up_to_the_score_that_was_used(resolution):
    links = max(resolution.mention_links.values(), key=lambda each: len(each.templates))
    (left, right, confidence), _ = links.step.confidences(links)
    for at in [*confidence.argsort()[-8:], *range(0, len(left), len(left) // 8)]:
        explanation = explain(resolution, links.templates[right[at]].key, links.templates[left[at]].key)
        judgement = explanation.judgement
        total = sum(part.amount for part in judgement.contributions)
        assert 1 / (1 + math.exp(-total)) == pytest.approx(confidence[at], abs=1e-6)
        assert ("that joined them" in judgement.notes[0]) == explanation.same_chain
        assert "threshold of 35%" in judgement.notes[0]


def test_the_words_and_the_nearest_examples_are_shown(sample):
    resolution = resolve(sample.documents, load_model("plus"))
    parts = {
        part.feature: part
        for part in explain(resolution, *longest_chain(resolution)[:2]).judgement.contributions
    }
    assert {part.slot for part in parts.values()} == {*Slot, None}
    assert any(part.evidence.shared for part in parts.values())
    assert len(parts["neural_words"].evidence.details) == 3
    assert "training pairs" in parts["neural_words"].evidence.details[0]


def test_documents_are_explained_by_their_shared_words_and_their_merge(resolution):
    for first, second in list(combinations(resolution.filled, 2))[::7]:
        explanation = explain(resolution, first, second)
        judgement = explanation.judgement
        assert sum(part.amount for part in judgement.contributions) == pytest.approx(judgement.confidence)
        assert all(bool(part.amount) == bool(part.evidence.shared) for part in judgement.contributions)
        assert ("that joined them" in judgement.notes[0]) == explanation.same_chain


def test_every_verdict_is_reached(sample, words):
    plain = resolve(sample.documents, words.with_threshold(0.2))
    chain = longest_chain(plain)
    edited = resolve(
        sample.documents,
        plain.model,
        constraints=Constraints(apart=(Apart((chain[0],), (chain[-1],)),)),
        previous=plain,
    )
    assert edited.prediction.chain_of[chain[0]] != edited.prediction.chain_of[chain[-1]]
    pairs = [
        *combinations(chain, 2),
        *((chain[0], other) for other in plain.keys[::12] if other not in chain),
    ]
    explanations = [explain(run, *pair) for run in (plain, edited) for pair in pairs]
    assert {each.verdict for each in explanations} == set(Verdict)
    for hop in (hop for each in explanations for hop in each.route):
        assert explain(plain, hop.first, hop.second).verdict is Verdict.DIRECT


def test_the_smallest_change_is_found_and_really_links(sample, words):
    resolution = resolve(sample.documents, words)
    links = max(resolution.mention_links.values(), key=lambda each: len(each.templates))
    (left, right, confidence), _ = links.step.confidences(links)
    near = [at for at in (-confidence).argsort() if confidence[at] < words.threshold]
    explanations = (
        explain(resolution, links.templates[left[at]].key, links.templates[right[at]].key) for at in near[:12]
    )
    flips = (smallest_flip(resolution, each) for each in explanations if each.verdict is Verdict.REJECTED)
    assert any(flip and flip.after.same_chain for flip in flips)


def test_a_threshold_and_decisions_regroup_without_scoring(resolution, sample, scored):
    runs = [
        resolve(sample.documents, resolution.model.with_threshold(each), previous=resolution)
        for each in (0, 0.2, 0.6, 1)
    ]
    counts = [len(run.prediction.chain_members) for run in runs]
    assert (
        len(resolution.prediction.cluster_members)
        == counts[0]
        < counts[1]
        < counts[2]
        < counts[3]
        == len(resolution.keys)
    )
    ends = resolution.keys[0], resolution.keys[-1]
    linked = resolve(
        sample.documents, resolution.model, constraints=Constraints((Together(ends),)), previous=resolution
    )
    assert linked.prediction.chain_of[ends[0]] == linked.prediction.chain_of[ends[1]]
    assert not scored
    assert runs[1].prediction == resolve(sample.documents, runs[1].model).prediction


@pytest.mark.parametrize(
    "change", [{"lemma": "sneeze"}, {"typed_fillers": (TypedFiller(Slot.HUMAN, "Queen Zenobia"),)}]
)
def test_a_correction_counts_and_rescores_only_its_cluster(resolution, sample, scored, change):
    first, second = longest_chain(resolution)[:2]
    corrected = with_mention(sample.documents, replace(sample.mention(first), **change))
    after = resolve(corrected, resolution.model, previous=resolution)
    assert len(scored) == 1
    assert (
        explain(after, first, second).judgement.confidence
        != explain(resolution, first, second).judgement.confidence
    )
    assert after.prediction == resolve(corrected, resolution.model).prediction


def test_moving_any_document_out_leaves_the_rest_of_its_cluster_together(sample, words):
    resolution = resolve(sample.documents, words)
    cluster = max(resolution.prediction.cluster_members.values(), key=len)
    assert len(cluster) > 2
    for name in cluster:
        constraints = Constraints(placements=(Placement(name, ()),))
        after = resolve(sample.documents, words, constraints=constraints, previous=resolution).prediction
        assert {frozenset(cluster) - {name}, frozenset([name])} <= partition(after.cluster_of)


def test_a_large_cluster_is_scored_in_panels_to_much_the_same_effect(ecb, words, monkeypatch, scored):
    topic = ecb.select("18")
    whole = resolve(topic.documents, words)
    monkeypatch.setattr(blocking, "LARGEST_WHOLE", 60)
    monkeypatch.setattr(blocking, "_PANEL", 60)
    scored.clear()
    split = resolve(topic.documents, words)
    assert max(scored) <= 60 * 59 / 2
    assert measure(whole.prediction.chains, split.prediction.chains).conll > 85
    links = max(split.mention_links.values(), key=lambda each: len(each.templates))
    (left, right, confidence), is_sample = links.step.confidences(links)
    assert is_sample
    for at in confidence.argsort()[-5:]:
        judged = explain(split, links.templates[left[at]].key, links.templates[right[at]].key).judgement
        assert judged.confidence == confidence[at]
    met = set(map(frozenset, zip(left.tolist(), right.tolist(), strict=True)))
    strangers = next(pair for pair in combinations(range(len(links.templates)), 2) if set(pair) not in met)
    notes = explain(split, *(links.templates[at].key for at in strangers)).judgement.notes
    assert "shared no panel" in notes[-1]


def document(name, text, *actions):
    tokens = tuple(Token(at, 0, word) for at, word in enumerate(text.split()))
    return Document(name, tokens, tuple(Mention(f"{name}#{at}", name, (at,), Slot.ACTION) for at in actions))


@pytest.mark.parametrize(
    "documents",
    [
        [],
        [document("empty", "")],
        [document("a", "it", 0), document("b", "it", 0)],
        [document("a", "? !", 0, 1), document("b", "no action here")],
        [document("a", "rain fell and " * 300, 1, 451, 898)],
    ],
)
def test_bare_and_odd_documents_are_resolved_and_explained(resolution, documents):
    odd = resolve(documents, resolution.model)
    assert len(odd.keys) == sum(len(doc.actions) for doc in documents)
    for pair in [*combinations(odd.keys, 2), *combinations(odd.filled, 2)]:
        assert 0 <= explain(odd, *pair).judgement.confidence <= 1


def test_two_reports_alone_are_linked(resolution):
    reports = [
        document("a", "Police arrested Tom Varga in Leeds on Monday after a robbery .", 1),
        document("b", "Tom Varga was arrested in Leeds on Monday , police said .", 3),
    ]
    assert len(resolve(reports, resolution.model).prediction.chain_members) == 1


def test_a_story_that_fills_the_collection_stays_one_cluster(words):
    def report(number):
        angle = " ".join(f"Witness{number % 10}{letter}" for letter in "ab")
        own = " ".join(f"word{number}{letter} Name{number}{letter}" for letter in "abcdef")
        return document(f"d{number}", f"Tom Varga arrested in Leeds Town Hall {angle} {own}", 2)

    assert len(resolve([report(number) for number in range(200)], words).prediction.cluster_members) == 1


def test_the_words_model_never_asks_for_vectors(sample, words, monkeypatch):
    monkeypatch.setattr(vectors, "prepare", None)
    resolution = resolve(sample.documents, words)
    assert explain(resolution, *longest_chain(resolution)[:2]).same_chain


@pytest.mark.parametrize("name", ["plus", "plus-words"])
def test_a_retrained_model_learns_and_survives_its_file(sample, name):
    model = train_model(name, sample).with_threshold(0.4)
    loaded = model_from_bytes(model_to_bytes(model), "mine.json")
    resolution = resolve(sample.documents, loaded)
    assert (loaded.threshold, resolution.prediction.trained_on) == (0.4, len(sample.documents))
    assert resolution.prediction == resolve(sample.documents, model).prediction
    assert conll(sample, resolution) > 85


def test_training_says_what_is_missing_and_can_be_cancelled(sample):
    with pytest.raises(InputError, match="records no coreference"):
        train_model("plus", replace(sample, gold_by_layer={}))
    for label, cause in ((str, "no two mentions"), (lambda span: "one", "nothing to tell apart")):
        gold = replace(sample.gold, chain_of={span: label(span) for span in sample.gold.chain_of})
        with pytest.raises(InputError, match=cause):
            train_model("plus", replace(sample, gold_by_layer={sample.layer: gold}))

    def cancel(stage, done, total):
        if "trees" in stage and done:
            raise Cancelled

    with pytest.raises(Cancelled):
        train_model("plus-words", sample, cancel)


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: stored.update(threshold=7),
        lambda stored: stored.pop("forest"),
        lambda stored: stored["forest"]["columns"].reverse(),
        lambda stored: stored["forest"]["columns"].append("telepathy"),
        lambda stored: stored["forest"]["trees"][0].pop(),
        lambda stored: stored["experience"].update(spelling={}),
        lambda stored: stored["experience"].update(vectors="AAAA"),
    ],
)
def test_a_damaged_file_is_refused_by_name(words, damage):
    stored = json.loads(model_to_bytes(words))
    damage(stored)
    with pytest.raises(InputError, match=r"mine\.json: the model file is damaged"):
        model_from_bytes(json.dumps(stored).encode(), "mine.json")
