"""An explanation is the computation: every verdict, and the smallest change that reverses one."""

import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from boe_gui.corpus import Document, InputError, Slot, Span, Tokens
from boe_gui.model.catalog import load_model
from boe_gui.model.explain.counterfactual import smallest_flip
from boe_gui.model.explain.explanation import Verdict
from boe_gui.model.explain.verdicts import explain
from boe_gui.model.pipeline import resolve
from tests.decisions.saying import saying
from tests.model.values import all_values

MODELS_OWN = [Verdict.DIRECT, Verdict.INDIRECT, Verdict.REJECTED]


def linked_pairs(links):
    keys = [template.key for template in links.templates]
    return {frozenset((keys[a], keys[b])): confidence for a, b, confidence in zip(*links.edges, strict=True)}


def rerun(resolution, documents=(), constraints=None):
    documents = {**resolution.context.documents, **{document.name: document for document in documents}}
    return resolve(
        list(documents.values()),
        resolution.model,
        entities=resolution.entities,
        constraints=constraints,
        previous=resolution,
    )


@pytest.fixture(scope="module")
def resolution(sample, lexicon):
    """The sample, and a digest of two of its stories, through which alone those are linked."""
    first, second = sample.document["101_1ecb"], sample.document["104_1ecb"]
    shift, below = first.tokens[-1].id + 1, first.tokens[-1].sentence + 1
    tokens = (token._replace(id=token.id + shift, sentence=token.sentence + below) for token in second.tokens)
    moved = (m.changed(tokens=tuple(at + shift for at in m.tokens)) for m in second.mentions)
    mentions = (
        m.changed(id=Span("digest", m.tokens).first_id, doc="digest") for m in (*first.mentions, *moved)
    )
    documents = [*sample.documents, Document("digest", Tokens.of((*first.tokens, *tokens)), tuple(mentions))]
    return resolve(documents, load_model("paper"), entities=sample.entities, lexicon=lexicon)


@pytest.fixture(scope="module")
def links(resolution):
    runs = (resolution.document_links, *resolution.mention_links.values())
    return {pair: confidence for run in runs for pair, confidence in linked_pairs(run).items()}


@pytest.fixture(scope="module")
def pairs(resolution, links):
    """All pairs, shuffled, by (of documents, the verdict that the prediction implies)."""
    prediction, chosen, found = resolution.prediction, random.Random(0), {}
    cluster = {key: prediction.cluster_of[span.doc] for key, span in prediction.span_of.items()}
    for of_documents, labels in ((False, prediction.chain_of), (True, prediction.cluster_of)):
        every = list(combinations(labels, 2))
        for pair in chosen.sample(every, len(every)):
            if frozenset(pair) in links:
                verdict = Verdict.DIRECT
            elif labels[pair[0]] == labels[pair[1]]:
                verdict = Verdict.INDIRECT
            elif of_documents or cluster[pair[0]] == cluster[pair[1]]:
                verdict = Verdict.REJECTED
            else:
                verdict = Verdict.NOT_COMPARED
            found.setdefault((of_documents, verdict), []).append(tuple(pair))
    return found


def test_over_all_compared_pairs_the_tests_on_a_path_lead_to_the_prediction(resolution):
    compared = 0
    for run in (resolution.document_links, *resolution.mention_links.values()):
        tree, count = run.step.tree, len(run.templates)
        shown = {
            feature.name: np.nan_to_num(all_values(feature, run.templates)).round(1)
            for feature in run.step.features
        }
        explained = np.zeros((count, count), np.float32)
        for leaf in (at for at, node in enumerate(tree.nodes) if node.links and not node.split):
            reaches = np.ones((count, count), bool)
            for node, child in pairwise(tree.path(leaf)):
                split = tree.splits[node]
                above = shown[split.feature].astype(np.float32).astype(float) > split.threshold
                reaches &= above == (child == split.yes)
            explained[reaches] = tree.nodes[leaf].confidence
        np.fill_diagonal(explained, 0)
        predicted = np.zeros_like(explained)
        left, right, confidence = run.edges
        predicted[left, right] = predicted[right, left] = confidence
        assert np.array_equal(explained, predicted)
        compared += count * (count - 1) // 2
    assert compared > 1_000


@pytest.mark.parametrize(
    ("of_documents", "verdict"),
    [(False, Verdict.NOT_COMPARED), *((kind, verdict) for kind in (False, True) for verdict in MODELS_OWN)],
)
def test_each_verdict_of_the_model_is_explained_as_it_was_predicted(
    resolution, links, pairs, of_documents, verdict
):
    for pair in pairs[of_documents, verdict][:25]:
        explanation = explain(resolution, *pair)
        judgement = explanation.judgement
        assert explanation.verdict is verdict
        assert explanation.step == (1 if of_documents or verdict is Verdict.NOT_COMPARED else 2)
        assert judgement.linked == (verdict is Verdict.DIRECT)
        assert explain(resolution, *pair[::-1]).judgement.leaf == judgement.leaf
        if judgement.linked:
            assert judgement.confidence == pytest.approx(links[frozenset(pair)])
        for test in judgement.path:
            assert test.passed == (float(np.float32(test.value)) > test.threshold)
            assert test.empty == (test.reading in ("slot empty", "nothing to compare"))
        if verdict is Verdict.INDIRECT:
            hops = [links[frozenset(hop)] for hop in pairwise([pair[0], *explanation.via, pair[1]])]
            assert [hop.confidence for hop in explanation.route if hop.weakest] == [min(hops)]


def test_a_leaf_that_is_too_unsure_to_link_documents_says_so(resolution):
    step = resolution.model.document_step
    unsure = [at for at, node in enumerate(step.tree.nodes) if node.confidence > 0.5 and not node.links]
    assert unsure and all("more than 2 in 3" in step.summary(at) for at in unsure)


def test_the_users_links_and_unlinks_are_manual_and_block_others(resolution, links, pairs):
    apart = pairs[False, Verdict.NOT_COMPARED][0]
    first, second, third = next(
        chain
        for chain in resolution.prediction.chain_members.values()
        if len(chain) == 3 and all(frozenset(pair) in links for pair in combinations(chain, 2))
    )
    edited = rerun(resolution, constraints=saying(saying(link=apart), unlink=(first, second), edit=2))
    left_behind = next(k for k in (first, second) if third not in edited.prediction.chain_with(k))
    found = [explain(edited, *pair) for pair in (apart, (first, second), (third, left_behind))]
    assert [(each.verdict, each.same_chain, each.edit) for each in found] == [
        (Verdict.MANUAL, True, 1),
        (Verdict.MANUAL, False, 2),
        (Verdict.BLOCKED, False, 2),
    ]
    assert "would have linked" in found[1].sentence
    assert all(smallest_flip(edited, each) is None for each in found)


def test_a_moved_document_is_manual_and_blocks_its_old_links(resolution, pairs):
    moved, partner = pairs[True, Verdict.DIRECT][0]
    stranger = next(
        name for name in resolution.filled if name not in resolution.prediction.cluster_with(moved)
    )
    edited = rerun(resolution, constraints=saying(move_document=(moved, stranger), edit=4))
    mentions = (edited.filled[name].sentence_templates[0].key for name in (moved, partner))
    found = [explain(edited, *pair) for pair in ((moved, stranger), (moved, partner), mentions)]
    assert [each.verdict for each in found] == [Verdict.MANUAL, Verdict.BLOCKED, Verdict.NOT_COMPARED]
    assert {each.edit for each in found} == {4}


def test_what_cannot_be_explained_is_refused_with_the_reason(resolution):
    action = resolution.keys[0]
    document = resolution.context.documents[resolution.templates[action].doc]
    human = next(mention.id for mention in document.mentions if mention.slot is Slot.HUMAN)
    for other, reason in ((action, "twice"), (human, "only actions"), ("1_1ecb#3", "not among")):
        with pytest.raises(InputError, match=reason):
            explain(resolution, action, other)


@pytest.mark.parametrize("verdict", [Verdict.REJECTED, Verdict.DIRECT])
def test_the_smallest_flip_really_reverses_the_decision(resolution, pairs, verdict):
    before = [explain(resolution, *pair) for pair in pairs[False, verdict][:4]]
    flips = [(each, flip) for each in before if (flip := smallest_flip(resolution, each))]
    assert flips
    for explanation, flip in flips:
        after = explain(rerun(resolution, flip.documents), explanation.first.key, explanation.second.key)
        assert after.judgement.linked != explanation.judgement.linked
        assert after.verdict is flip.after.verdict
        assert after.verdict.words.lower() in flip.sentence


def test_a_flip_of_step_1_changes_the_document_templates(resolution, pairs):
    explanations = (explain(resolution, *pair) for pair in pairs[False, Verdict.NOT_COMPARED][:10])
    explanation, flip = next(
        (each, flip) for each in explanations if (flip := smallest_flip(resolution, each))
    )
    assert any(template.doc in flip.steps for template in explanation.judged)
    assert "step 1 would link" in flip.effect and flip.after is None
