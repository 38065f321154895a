"""The shipped plus models through the pipeline. Tests that take `data` may download the large encoder."""

import json
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import joblib
import numpy as np
import pytest

from boe_gui.corpus import Cancelled, Document, InputError, Layer, Mention, Slot, Token, Tokens, TypedFiller
from boe_gui.corpus.labels import grouped
from boe_gui.model import pipeline
from boe_gui.model.catalog import load_model, train_model
from boe_gui.model.explain.counterfactual import smallest_flip
from boe_gui.model.explain.explanation import Verdict
from boe_gui.model.explain.verdicts import explain
from boe_gui.model.grouping import Partition
from boe_gui.model.model_file import model_from_bytes, model_to_bytes
from boe_gui.model.pipeline import resolve
from boe_gui.model.plus import blocking, story_scores
from boe_gui.model.plus.network.scorer import NetworkScorer
from boe_gui.scoring.metrics import measure
from tests.decisions.saying import saying
from tests.keeping import forget_work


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


@pytest.fixture(scope="module", params=["plus", "plus-small", "plus-words"])
def resolution(request, sample):
    if request.param == "plus":
        request.getfixturevalue("data")
    return resolve(sample.documents, load_model(request.param))


@pytest.fixture(scope="module")
def words():
    return load_model("plus-words")


@pytest.fixture
def scored(monkeypatch):
    """How many pairs each call of the networks has scored."""
    calls, log_odds = [], NetworkScorer.log_odds
    monkeypatch.setattr(
        NetworkScorer, "log_odds", lambda self, pairs: calls.append(len(pairs)) or log_odds(self, pairs)
    )
    return calls


@pytest.mark.parametrize(("name", "events", "entities"), [("plus", 82.5, 76), ("plus-small", 81, 76)])
def test_scores_on_the_test_topics(held_out, lexicon, name, events, entities):
    for layer, least in ((Layer.EVENTS, events), (Layer.ENTITIES, entities)):
        resolution = resolve(held_out.documents, load_model(name), layer=layer, lexicon=lexicon)
        assert resolution.prediction.trained_on == 0
        assert conll(held_out.in_layer(layer), resolution) >= least


def test_it_beats_the_lemma_baseline_on_the_sample_even_with_actions_only(resolution, sample):
    bare = resolve([replace(doc, mentions=doc.actions) for doc in sample.documents], resolution.model)
    baseline = conll(sample, resolve(sample.documents, load_model("lemma")))
    assert min(conll(sample, resolution), conll(sample, bare)) > baseline + 5


def test_names_order_tags_and_entity_chains_change_nothing(resolution, sample):
    shuffled = random.Random(0).sample(sample.documents, len(sample.documents))
    renamed = [
        replace(doc, name=f"d{n}", mentions=tuple(each.changed(doc=f"d{n}", tag="") for each in doc.mentions))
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
        assert 1 / (1 + math.exp(-total)) == pytest.approx(confidence[at], abs=1e-5)
        assert ("that joined them" in judgement.notes[0]) == explanation.same_chain
        assert f"threshold of {resolution.model.threshold:.0%}" in judgement.notes[0]


def test_every_slot_has_a_contribution_with_its_words(resolution):
    explanation = explain(resolution, *longest_chain(resolution)[:2])
    parts = {part.feature: part for part in explanation.judgement.contributions}
    assert {part.slot for part in parts.values()} == {*Slot, None}
    for name, shared in {"meaning": (), "wording": (), "context": ("varnholm",)}.items():
        evidence = parts[name].evidence
        assert evidence.shared == shared and evidence.only_first and evidence.only_second
        assert evidence.first_tokens and evidence.second_tokens and evidence.details


def test_entities_are_resolved_and_explained_by_their_own_networks(resolution, sample):
    entities = sample.in_layer(Layer.ENTITIES)
    run = resolve(sample.documents, resolution.model, layer=Layer.ENTITIES)
    assert conll(entities, run) > 85
    assert not run.cautions()
    explanation = explain(run, *longest_chain(run)[:2])
    assert "the same entity" in explanation.sentence
    parts = {part.feature: part for part in explanation.judgement.contributions}
    assert parts["naming"].slot is explanation.first.active.slot
    linked = (explain(run, *members[:2]) for members in run.prediction.chain_members.values() if members[1:])
    explanation, flip = next((each, flip) for each in linked if (flip := smallest_flip(run, each)))
    assert flip.after.verdict is not explanation.verdict


def test_documents_are_explained_by_their_shared_words_and_their_merge(resolution):
    for first, second in list(combinations(resolution.filled, 2))[::7]:
        explanation = explain(resolution, first, second)
        judgement = explanation.judgement
        log_odds = sum(part.amount for part in judgement.contributions)
        assert 1 / (1 + np.exp(-log_odds)) == pytest.approx(judgement.confidence)
        words = next(part for part in judgement.contributions if part.feature == "words")
        assert words.evidence.shared or not words.amount
        assert ("that joined them" in judgement.notes[0]) == explanation.same_chain


def test_every_verdict_is_reached(sample, words):
    plain = resolve(sample.documents, words.with_threshold(0.1))
    chain = longest_chain(plain)
    edited = resolve(
        sample.documents,
        plain.model,
        constraints=saying(unlink=(chain[0], chain[-1])),
        previous=plain,
    )
    assert edited.prediction.chain_of[chain[0]] != edited.prediction.chain_of[chain[-1]]
    pairs = [
        *combinations([*chain[:3], *chain[-3:]], 2),
        *((chain[0], other) for other in plain.keys[::40] if other not in chain),
    ]
    explanations = [explain(run, *pair) for run in (plain, edited) for pair in pairs]
    explanations.append(
        explain(resolve(sample.documents, words.with_threshold(1), previous=plain), *chain[:2])
    )
    assert {each.verdict for each in explanations} == set(Verdict)
    for hop in {(hop.first, hop.second) for each in explanations for hop in each.route}:
        assert explain(plain, *hop).verdict is Verdict.DIRECT


def test_every_near_miss_has_a_change_that_links_it_and_slots_come_before_renaming(sample, words):
    documents = [sample.document[name] for name in ("103_1ecbplus", "103_2ecbplus")]
    resolution = resolve(documents, words)
    (links,) = resolution.mention_links.values()
    (left, right, confidence), _ = links.step.confidences(links)
    near = [at for at in (-confidence).argsort() if confidence[at] < words.threshold]
    longer_than_a_renaming = 0
    for first, second in ((links.templates[left[at]], links.templates[right[at]]) for at in near[:6]):
        explanation = explain(resolution, first.key, second.key)
        if explanation.verdict is Verdict.REJECTED:
            flip = smallest_flip(resolution, explanation)
            assert flip.after.same_chain
            renamed = first.active.mention.changed(lemma=second.active.terms[0].lemma)
            rerun = resolve(with_mention(documents, renamed), words, previous=resolution)
            if explain(rerun, first.key, second.key).same_chain:
                longer_than_a_renaming += " and " in flip.steps and "lemma" not in flip.steps
    assert longer_than_a_renaming


def test_a_threshold_and_decisions_regroup_without_scoring(resolution, sample, scored):
    resolve(sample.documents, resolution.model)  # this test shares no kept work with its fixture
    scored.clear()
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
    linked = resolve(sample.documents, resolution.model, constraints=saying(link=ends), previous=resolution)
    assert linked.prediction.chain_of[ends[0]] == linked.prediction.chain_of[ends[1]]
    assert not scored
    assert runs[1].prediction == resolve(sample.documents, runs[1].model).prediction


@pytest.mark.parametrize(
    "change", [{"lemma": "sneeze"}, {"typed_fillers": (TypedFiller(Slot.HUMAN, "Queen Zenobia"),)}]
)
def test_a_correction_counts_and_rescores_only_its_cluster(resolution, sample, scored, change):
    first, second = longest_chain(resolution)[:2]
    corrected = with_mention(sample.documents, sample.mention(first).changed(**change))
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
        constraints = saying(move_document=(name, None))
        after = resolve(sample.documents, words, constraints=constraints, previous=resolution).prediction
        assert {frozenset(cluster) - {name}, frozenset([name])} <= partition(after.cluster_of)


def test_a_large_story_is_scored_in_blocks_to_much_the_same_effect(ecb, words, monkeypatch, scored):
    topic = ecb.select("18")
    whole = resolve(topic.documents, words)
    forget_work(monkeypatch)
    monkeypatch.setattr(blocking, "LARGEST_WHOLE", 60)
    monkeypatch.setattr(blocking, "_SMALLEST_BLOCK", 25)
    monkeypatch.setattr(blocking, "_LONGEST_RUN", 10)
    scored.clear()
    split = resolve(topic.documents, words)
    assert max(scored) <= 60 * 59 / 2
    assert measure(whole.prediction.chains, split.prediction.chains).conll > 85
    links = max(split.mention_links.values(), key=lambda each: len(each.templates))
    (left, right, confidence), is_sample = links.step.confidences(links)
    assert is_sample
    for at in confidence.argsort()[-5:]:
        judged = explain(split, links.templates[left[at]].key, links.templates[right[at]].key).judgement
        assert judged.confidence == pytest.approx(confidence[at], abs=1e-5)
    met = set(map(frozenset, zip(left.tolist(), right.tolist(), strict=True)))
    strangers = next(pair for pair in combinations(range(len(links.templates)), 2) if set(pair) not in met)
    notes = explain(split, *(links.templates[at].key for at in strangers)).judgement.notes
    assert "were not compared" in notes[-1]


@pytest.mark.parametrize("slot", [Slot.ACTION, Slot.HUMAN])
def test_a_rerun_of_a_large_story_scores_few_blocks_and_equals_a_fresh_run(
    sample, words, monkeypatch, scored, slot
):
    monkeypatch.setattr(blocking, "LARGEST_WHOLE", 20)
    monkeypatch.setattr(blocking, "_SMALLEST_BLOCK", 8)
    monkeypatch.setattr(blocking, "_LONGEST_RUN", 5)
    monkeypatch.setattr(story_scores, "_QUICKLY_READ", 0)
    monkeypatch.setattr(
        pipeline, "cluster_documents", lambda names, *_: Partition(dict.fromkeys(names, 0), {})
    )
    first, blocks = resolve(sample.documents, words), len(scored)
    edited, *others = sample.documents
    gone = next(mention for mention in edited.mentions if mention.slot is slot)
    documents = [replace(edited, mentions=tuple(each for each in edited.mentions if each != gone)), *others]
    scored.clear()
    again = resolve(documents, words, previous=first)
    assert 0 < len(scored) < blocks / 2
    pairs = scored_pairs(again)
    forget_work(monkeypatch)
    fresh = resolve(documents, words)
    assert again.prediction == fresh.prediction
    np.testing.assert_array_equal(again.document_links.edges, fresh.document_links.edges)
    np.testing.assert_allclose(pairs, scored_pairs(fresh), rtol=0, atol=1e-6)
    assert len(set(zip(pairs.left, pairs.right, strict=True))) == len(pairs.left)


def scored_pairs(resolution):
    links = resolution.mention_links[0]
    return links.step.confidences(links).edges


def test_a_rejected_pair_is_told_the_mean_score_between_its_two_chains(sample, words):
    resolution = resolve(sample.documents, words)
    links = max(resolution.mention_links.values(), key=lambda each: len(each.templates))
    chain_of, keys = resolution.prediction.chain_of, [template.key for template in links.templates]
    chains, (ours, theirs) = zip(*Counter(map(chain_of.get, keys)).most_common(2), strict=True)
    (left, right, confidence), _ = links.step.confidences(links)
    between = [
        score
        for a, b, score in zip(left, right, confidence, strict=True)
        if {chain_of[keys[a]], chain_of[keys[b]]} == set(chains)
    ]
    assert len(between) == ours * theirs
    pair = (resolution.prediction.chain_members[chain][0] for chain in chains)
    assert f"{np.mean(between):.1%}, below the threshold" in explain(resolution, *pair).judgement.notes[0]


def document(name, text, *actions):
    tokens = tuple(Token(at, 0, word) for at, word in enumerate(text.split()))
    return Document(
        name, Tokens.of(tokens), tuple(Mention(f"{name}#{at}", name, (at,), Slot.ACTION) for at in actions)
    )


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


def test_a_retrained_model_learns_both_layers_and_survives_its_file(sample):
    model = train_model("plus-small", sample).with_threshold(0.4)
    loaded = model_from_bytes(model_to_bytes(model), "mine.json")
    for layer in Layer:
        resolution = resolve(sample.documents, loaded, layer=layer)
        assert (loaded.threshold, resolution.prediction.trained_on) == (0.4, len(sample.documents))
        assert resolution.prediction == resolve(sample.documents, model, layer=layer).prediction
        assert conll(sample.in_layer(layer), resolution) > 90


def test_adapting_learns_a_convention_from_some_stories_and_leaves_the_rest(sample, words):
    """Here no two mentions of one document corefer, which the shipped model has no reason to think."""
    gold = sample.gold.chain_of
    order = {
        span: [s for s in gold if s.doc == span.doc and gold[s] == gold[span]].index(span) for span in gold
    }
    own = replace(sample.gold, chain_of={span: f"{gold[span]} {order[span]}" for span in gold})
    corpus = replace(sample, gold_by_layer={Layer.EVENTS: own})
    taught, other = corpus.select("101-103"), corpus.select("104-105")
    before, adapted = model_to_bytes(words), words.adapted(taught)
    assert model_to_bytes(words) == before
    assert conll(other, resolve(other.documents, adapted)) > conll(other, resolve(other.documents, words)) + 2
    assert adapted.scorers[Layer.ENTITIES] is words.scorers[Layer.ENTITIES]
    assert resolve(sample.documents, adapted).prediction.trained_on == len(taught.documents)


def test_training_says_what_is_missing_and_can_be_cancelled(sample):
    with pytest.raises(InputError, match="records no coreference"):
        train_model("plus-words", replace(sample, gold_by_layer={}))
    for label, cause in ((str, "no two mentions"), (lambda span: "one", "nothing to tell apart")):
        gold = replace(sample.gold, chain_of={span: label(span) for span in sample.gold.chain_of})
        with pytest.raises(InputError, match=cause):
            train_model("plus-words", replace(sample, gold_by_layer={sample.layer: gold}))

    def cancel(stage, done, total):
        if "training" in stage and done:
            raise Cancelled

    with pytest.raises(Cancelled):
        train_model("plus-words", sample, cancel)


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: stored.update(threshold=7),
        lambda stored: stored.update(encoder="telepathy"),
        lambda stored: stored.update(scorers={}),
        lambda stored: stored.update(scorers=[]),
        lambda stored: stored["scorers"]["events"].pop("mean"),
        lambda stored: stored["scorers"]["events"]["features"].pop(),
        lambda stored: stored["scorers"]["events"]["features"].append("telepathy"),
        lambda stored: stored["scorers"]["events"]["bases"].popitem(),
        lambda stored: stored["scorers"]["events"]["networks"].pop(),
        lambda stored: stored["scorers"]["events"]["networks"][0]["second"]["shape"].reverse(),
        lambda stored: stored["scorers"]["events"]["networks"][0]["last"].update(float16="AAAA"),
        lambda stored: stored["scorers"]["events"]["networks"][0]["last_bias"].update(float16="AH4="),  # NaN
    ],
)
def test_a_damaged_file_is_refused_by_name(words, damage):
    stored = json.loads(model_to_bytes(words))
    damage(stored)
    with pytest.raises(InputError, match=r"mine\.json: the model file is damaged"):
        model_from_bytes(json.dumps(stored).encode(), "mine.json")
