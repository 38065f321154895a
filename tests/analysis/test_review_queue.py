from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from networkx.utils import UnionFind

from boe_gui.analysis.review import Question, suggest
from boe_gui.corpus import Apart, Constraints, Together
from boe_gui.model.catalog import load_model
from boe_gui.model.pipeline import resolve
from boe_gui.scoring.metrics import measure


@pytest.fixture(scope="module", params=["plus-words", "paper", "one-step", "lemma"])
def result(request, sample):
    return resolve(sample.documents, load_model(request.param), entities=sample.entities)


def answered(constraints, question, yes):
    pair = question.first, question.second
    if yes:
        return replace(constraints, together=(*constraints.together, Together(pair)))
    return replace(constraints, apart=(*constraints.apart, Apart(pair[:1], pair[1:])))


def rerun(result, constraints):
    documents = list(result.context.documents.values())
    return resolve(
        documents, result.model, entities=result.entities, constraints=constraints, previous=result
    )


def is_implied(constraints, question):
    event = UnionFind()
    for together in constraints.together:
        event.union(*together.members)
    asked = {event[question.first], event[question.second]}
    return len(asked) == 1 or any(
        {event[no.kept[0]], event[no.moved[0]]} == asked for no in constraints.apart
    )


@settings(max_examples=8)
@given(st.lists(st.booleans(), min_size=25, max_size=25))
def test_it_never_asks_what_any_answers_imply(result, answers):
    constraints = Constraints()
    for yes in answers:
        questions = suggest(result, constraints, count=3)
        assert not any(is_implied(constraints, question) for question in questions)
        if questions:
            constraints = answered(constraints, questions[0], yes)
    assert suggest(result, constraints, count=10) == suggest(
        rerun(result, constraints), constraints, count=10
    )


def test_a_list_asks_about_no_two_chains_twice_even_by_way_of_a_third(result):
    questions = suggest(result, Constraints(), count=10_000)
    assert len(questions) > 10
    assert suggest(result, Constraints(), count=5) == questions[:5]
    chain_of, asked = result.outcome.chain_of, UnionFind()
    within = [chain_of[question.first] for question in questions if question.together]
    assert len(set(within)) == len(within)
    for question in questions:
        ours, theirs = chain_of[question.first], chain_of[question.second]
        assert question.together == (ours == theirs) == (asked[ours] == asked[theirs])
        assert question.first in question.first_side
        assert question.second in set(question.second_side) - set(question.first_side)
        asked.union(ours, theirs)


def test_a_skipped_question_gives_way_and_does_not_return(result):
    skipped = set()
    for _ in range(15):
        [question] = suggest(result, Constraints(), count=1, skipped=skipped)
        assert not {question, Question(question.second, question.first)} & skipped
        skipped.add(question)


def test_the_order_of_the_documents_changes_no_question(result, sample):
    backwards = resolve(sample.documents[::-1], result.model, entities=sample.entities)
    assert suggest(backwards, Constraints(), count=30) == suggest(result, Constraints(), count=30)


def test_decisions_about_absent_mentions_are_dormant(result):
    here = result.keys[0]
    dormant = Constraints(
        (Together(("gone#1", here)), Together(("gone#1", "gone#2"))), (Apart(("gone#3",), (here,)),)
    )
    questions = suggest(result, dormant, count=9, skipped={Question("gone#1", here)})
    assert questions == suggest(result, Constraints(), count=9)


def test_a_no_splits_a_chain_into_the_two_sides_shown(sample):
    result = resolve(sample.documents, load_model("plus-words"))
    within = [question for question in suggest(result, Constraints(), count=200) if question.together]
    assert within
    for question in within:
        after = rerun(result, answered(Constraints(), question, yes=False)).outcome
        assert set(after.chain_with(question.first)) == set(question.first_side)
        assert set(after.chain_with(question.second)) == set(question.second_side)


def test_with_nothing_in_doubt_there_is_no_question(sample):
    assert suggest(resolve(sample.documents, load_model("singleton")), Constraints(), count=5) == []
    assert suggest(resolve([], load_model("plus-words")), Constraints(), count=5) == []


@pytest.mark.parametrize("name", ["plus-words", "paper"])
def test_true_answers_raise_the_score(ecb, name):
    topics = ecb.select("36-38")
    key, constraints = topics.gold.chains(topics.documents), Constraints()
    result = resolve(topics.documents, load_model(name), entities=topics.entities)
    for _ in range(60):
        [question] = suggest(result, constraints, count=1)
        first, second = (key[result.outcome.span_of[each]] for each in (question.first, question.second))
        constraints = answered(constraints, question, first == second)
    before, after = (measure(key, run.outcome.chains).conll for run in (result, rerun(result, constraints)))
    assert after > before + 1
