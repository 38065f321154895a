"""Step 1 on look-alike reports, from raw text through the shipped model."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boe_gui
from boe_gui.analysis.story_review import suggest_stories
from boe_gui.corpus import InputError, silent
from boe_gui.language.reprints import originals
from boe_gui.model.catalog import load_model
from boe_gui.model.model_file import model_from_bytes, model_to_bytes, save_model
from boe_gui.model.pipeline import resolve
from boe_gui.model.plus.stories import learning
from boe_gui.model.plus.stories.joining import LEAST_LOG_ODDS, Joining
from boe_gui.model.plus.stories.pair_scores import ALL_TOPICS
from boe_gui.model.plus.stories.rule import shipped_rule
from boe_gui.model.story_cuts import count_stories
from boe_gui.model.upgrading import better_model, what_would_change
from tests.decisions.saying import saying

CRASH = (
    "Motorcyclist injured in crash\n\nA {age}-year-old motorcyclist was seriously "
    "injured in a crash in {town} on "
    "{day}, the police said. His motorcycle collided with a van on {street}. An "
    "ambulance took him to hospital. "
    "Police investigations are continuing."
)
ARTICLES = {
    "first": ("2025-03-04", CRASH.format(age=58, town="Leeds", day="Tuesday", street="Tanner Road")),
    "week later": ("2025-03-11", CRASH.format(age=58, town="Leeds", day="Tuesday", street="Tanner Road")),
    "elsewhere": ("2025-03-04", CRASH.format(age=31, town="Bristol", day="Tuesday", street="Quay Street")),
    "death": (
        "2025-03-10",
        "Rider dies days after collision\n\nA man who was badly hurt on his way to work "
        "has died in hospital. "
        "Tom Hale, 58, died on Sunday. His motorcycle collided with a van on Tanner Road "
        "in Leeds on March 4.",
    ),
    "court": (
        "2025-04-15",
        "Van driver charged\n\nA van driver was charged on Tuesday with causing the death of Tom Hale. "
        "Prosecutors say that the van struck Tom Hale, 58, in Leeds on March 4. The case "
        "was adjourned to May 27.",
    ),
    "recalls": (
        "2025-03-27",
        "Driver trapped in ditch\n\nA 33-year-old woman was injured when her car slid "
        "off Tanner Road in Leeds "
        "on Thursday. She was taken to hospital by ambulance at about 7am. The spot is "
        "near where Tom Hale, 58, "
        "was killed in a collision with a van on March 4.",
    ),
    "round-up": (
        "2025-03-05",
        "Two riders hurt in separate crashes\n\nTwo motorcyclists were injured in "
        "separate crashes on Tuesday. "
        "A 58-year-old collided with a van on Tanner Road in Leeds. A 31-year-old was "
        "hurt on Quay Street in Bristol.",
    ),
}


def read(*names, dated=True):
    chosen = ((name, *ARTICLES[name]) for name in names or ARTICLES)
    return boe_gui.read(
        [{"id": name, "date": day if dated else None, "text": text} for name, day, text in chosen]
    )


@pytest.fixture(scope="module")
def run():
    return boe_gui.resolve(read())


@pytest.fixture(scope="module")
def older():
    """The same networks, in a file from before step 1 had weights."""
    content = json.loads(model_to_bytes(load_model("plus-small")))
    del content["stories"]
    return model_from_bytes(json.dumps(content | {"version": 1}).encode(), "older")


def groups(clusters):
    return {frozenset(name for name in clusters if clusters[name] == story) for story in clusters.values()}


def readings(run, first, second):
    return {
        part.feature: part.reading for part in boe_gui.explain(run, first, second).judgement.contributions
    }


def test_follow_ups_join_their_incident_and_nothing_else_does(run):
    alone = (frozenset([name]) for name in ("week later", "elsewhere", "recalls", "round-up"))
    assert groups(run.clusters) == {frozenset(("first", "death", "court")), *alone}


def test_two_undated_crashes_stay_apart_without_an_encoder():
    assert (
        len(groups(boe_gui.resolve(read("first", "elsewhere", dated=False), model="plus-words").clusters))
        == 2
    )


@pytest.mark.parametrize("name", ["death", "court"])
def test_a_follow_up_alone_gives_the_incident_and_its_day(name):
    (main,) = boe_gui.events(boe_gui.resolve(read(name)), main=True)
    assert (main["date"], main["action"] in ("collided", "struck")) == ("2025-03-04", True)


def test_the_explanation_names_the_facts_and_adds_up_to_the_score_that_decided(run):
    assert readings(run, "first", "week later")["day"] == "different days: 4 March and 11 March"
    assert readings(run, "first", "elsewhere")["town"] == "different towns: Leeds and Bristol"
    assert readings(run, "death", "court")["people"] == "same person: Tom Hale"
    links = run.resolution.document_links
    score = links.collection.scorer(shipped_rule().weights)
    for a, first in enumerate(links.templates):
        for b, second in enumerate(links.templates[:a]):
            judgement = links.step.judge(first, second, run.resolution.context, links)
            assert sum(part.amount for part in judgement.contributions) == pytest.approx(
                score(b, [a])[0], abs=1e-4
            )
            margin = links.step.margins([first], [second], run.resolution.context, links)
            assert margin.item() == pytest.approx(judgement.confidence - shipped_rule().threshold, abs=1e-4)


@pytest.mark.parametrize("threshold", [0, 0.02, 0.25, 0.999, 1])
def test_the_count_at_a_threshold_is_that_of_a_run_which_reuses_the_merges(run, threshold):
    documents, moved = run.request.corpus.documents, saying(move_document=("court", None))
    before = resolve(documents, run.resolution.model, constraints=moved, previous=run.resolution)
    after = resolve(
        documents, before.model.with_story_threshold(threshold), constraints=moved, previous=before
    )
    assert count_stories(before, threshold) == len(after.prediction.cluster_members)
    assert after.document_links.strong_merges is run.resolution.document_links.strong_merges


def test_the_shipped_threshold_and_its_near_misses_need_no_weak_merges(run):
    links = resolve(run.request.corpus.documents, run.resolution.model).document_links
    links.step.confidences(links)
    assert links.all_merges.made is None


def test_a_higher_threshold_cuts_finer_and_is_kept_by_a_saved_project(run, tmp_path):
    finer = boe_gui.resolve(read(), story_threshold=1)
    assert len(groups(finer.clusters)) == len(ARTICLES)
    boe_gui.save(finer, tmp_path / "finer.boe")
    assert boe_gui.resolve(boe_gui.read(tmp_path / "finer.boe")).clusters == finer.clusters
    with pytest.raises(InputError, match="from 0 to 1"):
        boe_gui.resolve(read(), story_threshold=2)
    with pytest.raises(InputError, match="no story threshold"):
        boe_gui.resolve(read(), model="paper", story_threshold=0.5)


def test_review_asks_about_stories_that_a_slightly_lower_threshold_would_join(run):
    links = run.resolution.document_links
    strict = run.resolution.model.with_story_threshold(float(links.edges.confidence.min()) + 1e-6)
    cut = resolve(run.request.corpus.documents, strict, previous=run.resolution)
    question = suggest_stories(cut, cut.constraints, count=3)[0]
    assert {*question.first_side, *question.second_side} == {"first", "death", "court"}


def test_an_edit_fills_the_slots_of_its_document_alone(run):
    first, *others = run.request.corpus.documents
    changed = replace(first, mentions=first.mentions[1:])
    again = resolve([changed, *others], run.resolution.model, previous=run.resolution)
    assert [name for name in again.slots if again.slots[name] is not run.resolution.slots[name]] == [
        first.name
    ]


def test_an_older_model_groups_by_words_and_is_offered_the_better_one(older, tmp_path: Path):
    save_model(older, tmp_path / "older.json")
    assert json.loads((tmp_path / "older.json").read_bytes())["version"] == 1
    before = boe_gui.resolve(read("first", "week later"), model=tmp_path / "older.json")
    assert len(groups(before.clusters)) == 1
    assert better_model(older).name == "plus-small"
    assert "2 stories in place of 1" in what_would_change(before.resolution, "plus-small")
    assert better_model(load_model("plus")) is better_model(load_model("paper")) is None
    with pytest.raises(InputError, match="older version"):
        older.with_story_threshold(0.5)


@pytest.mark.parametrize("change", [{"same_day": float("nan")}, {"same_moon": 1.0}, {"same_day": "high"}])
def test_damaged_weights_are_refused(change):
    content = json.loads(model_to_bytes(load_model("plus-words")))
    content["stories"]["weights"] |= change
    with pytest.raises(InputError, match="damaged"):
        model_from_bytes(json.dumps(content).encode(), "damaged")


@pytest.mark.parametrize("name", ["plus", "plus-small", "plus-words"])
def test_the_shipped_models_hold_the_rule_that_training_gives_a_new_one(name):
    assert load_model(name).stories == shipped_rule()


def test_five_copies_of_a_wire_story_are_outvoted_by_two_own_reports():
    wire = (
        "A fire destroyed a timber yard in Leeds on {}, the fire service said. Crews "
        "fought the blaze at Aldous Timber."
    )
    own = (
        "A fire destroyed Aldous Timber in Leeds on Monday. The owner said that the timber yard was insured.",
        "A fire gutted the Aldous Timber yard in Leeds on Monday. Neighbours saw the blaze from a mile away.",
    )
    texts = [f"Outlet{n}\n\n{wire.format('Tuesday')}" for n in range(5)] + list(own)
    corpus = boe_gui.read(
        [{"id": str(n), "date": "2025-03-05", "text": text} for n, text in enumerate(texts)]
    )
    assert len(set(originals(corpus.documents).values())) == 3
    (main,) = boe_gui.events(boe_gui.resolve(corpus, story_threshold=0.05), main=True)
    assert main["date"] == "2025-03-03"


def test_fitting_gives_each_clue_its_sign(run):
    links = run.resolution.document_links
    reports = learning.reports_of(links.templates, links.slots, run.clusters)
    weights = learning.fit_rule(list(learning.lessons_from(reports))).weights
    assert all(weights[name] >= 0 for topic in ALL_TOPICS for name in topic.agreeing)
    assert all(weights[name] <= 0 for topic in ALL_TOPICS for name in topic.clashing)
    assert weights["same_day"] + weights["same_person"] > 0 > weights["baseline"]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(count=st.integers(2, 7), seed=st.integers(0, 10_000))
def test_the_lazy_merges_are_those_of_plain_average_link(count, seed):
    table = np.triu(np.random.default_rng(seed).normal(0, 4, (count, count)), 1)
    table += table.T
    pairs = [(a, b) for b in range(count) for a in range(b)]
    joining = Joining(range(count), lambda one, others: table[one, others].tolist())
    merges = joining.merges(pairs, silent)
    assert joining.merges(pairs, silent, 0) == [merge for merge in merges if merge.log_odds >= 0]
    clusters, expected = [[at] for at in range(count)], []
    while len(clusters) > 1:
        mean, a, b = max(
            (table[np.ix_(clusters[a], clusters[b])].mean(), a, b)
            for b in range(len(clusters))
            for a in range(b)
        )
        if mean < LEAST_LOG_ODDS:
            break
        expected.append(mean)
        clusters[a] += clusters.pop(b)
    assert [merge.log_odds for merge in merges] == pytest.approx(expected)
