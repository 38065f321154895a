"""What every model in the catalog must do."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from boe_gui.corpus import Cancelled, Span
from boe_gui.corpus.labels import grouped
from boe_gui.model import pipeline
from boe_gui.model.catalog import MODELS, load_model
from boe_gui.model.explain.explanation import Verdict
from boe_gui.model.explain.plain_text import as_text
from boe_gui.model.explain.verdicts import explain
from boe_gui.model.model_file import model_from_bytes, model_to_bytes
from boe_gui.model.pipeline import resolve
from tests.decisions.saying import saying


@pytest.fixture(scope="module", params=[name for name in MODELS if name != "plus"])  # plus needs a download
def run(request, sample, lexicon):
    return resolve(sample.documents, load_model(request.param), entities=sample.entities, lexicon=lexicon)


def again(run, documents=None, **options):
    documents = list(run.context.documents.values()) if documents is None else documents
    return resolve(
        documents, **{"model": run.model, "entities": run.entities, "lexicon": run.context.lexicon, **options}
    )


def partition(labels):
    return {frozenset(members) for members in grouped(labels).values()}


def disguised(documents, entities):
    """Shuffled, under new names and without the source's ids; and the way back to the old names."""
    shuffled = random.Random(1).sample(documents, len(documents))
    hidden, moved, old_name = [], {}, {}
    for number, document in enumerate(shuffled):
        name = f"text{number}"
        old_name[name] = document.name
        mentions = tuple(
            m.changed(id=Span(name, m.tokens).first_id, doc=name, source_id="", tag="")
            for m in document.mentions
        )
        moved |= {
            new.id: entities[old.id]
            for old, new in zip(document.mentions, mentions, strict=True)
            if old.id in entities
        }
        hidden.append(replace(document, name=name, mentions=mentions, source_id=""))
    return (
        hidden,
        moved,
        lambda chains: {Span(old_name[s.doc], s.tokens): label for s, label in chains.items()},
    )


def test_every_action_gets_a_chain_that_stays_within_one_cluster(run, sample):
    prediction = run.prediction
    assert set(prediction.cluster_of) == set(sample.document)
    assert set(prediction.chain_of) == {action.id for doc in sample.documents for action in doc.actions}
    for members in prediction.chain_members.values():
        assert len({prediction.cluster_of[prediction.span_of[key].doc] for key in members}) == 1


def test_names_and_order_change_nothing(run, sample):
    documents, entities, back = disguised(sample.documents, sample.entities)
    chains = back(again(run, documents, entities=entities).prediction.chains)
    assert partition(chains) == partition(run.prediction.chains)


def test_paper_l_gives_ecb_the_same_chains_renamed_shuffled_and_stripped(held_out, lexicon):
    model = load_model("paper-l")
    plain = resolve(held_out.documents, model, entities=held_out.entities, lexicon=lexicon)
    documents, _, back = disguised(held_out.documents, {})
    hidden = resolve(documents, model, lexicon=lexicon)
    assert partition(back(hidden.prediction.chains)) == partition(plain.prediction.chains)


def test_a_saved_model_resolves_as_before(run):
    restored = model_from_bytes(model_to_bytes(run.model), "copy")
    assert model_to_bytes(restored) == model_to_bytes(run.model)
    assert again(run, model=restored).prediction == run.prediction


def test_a_rerun_after_changes_equals_a_fresh_run(run, sample):
    first, _, *others = sample.documents
    changed = first.actions[0].changed(lemma="zigzag")
    mentions = tuple(changed if mention.id == changed.id else mention for mention in first.mentions)
    documents = [*others, replace(first, mentions=mentions)]
    assert again(run, documents, previous=run).prediction == again(run, documents).prediction


def test_the_users_decisions_hold(run, sample):
    longest = max(run.prediction.chain_members.values(), key=len)
    kept, moved = longest[:2] if len(longest) > 1 else run.keys[:2]
    far = next(key for key in reversed(run.keys) if key not in longest)
    alone = sample.documents[7].name
    constraints = saying(link=(kept, far), unlink=(kept, moved), move_document=(alone, None))
    prediction = again(run, constraints=constraints, previous=run).prediction
    assert prediction.chain_of[far] == prediction.chain_of[kept] != prediction.chain_of[moved]
    assert prediction.cluster_with(alone) == [alone]


def test_explanations_agree_with_the_outcome(run):
    for labels in (run.prediction.chain_of, run.prediction.cluster_of):
        together = [pair for members in grouped(labels).values() for pair in combinations(members, 2)]
        for first, second in together[::7][:8] + random.Random(0).sample(list(combinations(labels, 2)), 8):
            explanation = explain(run, first, second)
            assert explanation.same_chain == (labels[first] == labels[second])
            assert explanation.same_chain == (explanation.verdict in (Verdict.DIRECT, Verdict.INDIRECT))
            assert 0 <= explanation.judgement.confidence <= 1
            assert explanation.sentence in as_text(run, explanation)


def test_no_documents_one_document_and_no_mentions_are_resolved(run, sample):
    first, second = sample.documents[:2]
    assert again(run, []).prediction.chain_of == {}
    assert len(again(run, [first]).prediction.chain_of) == len(first.actions)
    bare = again(run, [replace(first, mentions=()), replace(second, mentions=())]).prediction
    assert (len(bare.cluster_of), bare.chain_of) == (2, {})


def test_a_run_can_be_cancelled_in_step_2(run):
    def cancel(stage, *_):
        if stage.startswith("Step 2"):
            raise Cancelled

    with pytest.raises(Cancelled):
        again(run, progress=cancel)


def test_a_slow_step_2_says_how_long_and_why_before_it_starts(sample, lexicon, monkeypatch):
    def first_stage_of_step_2(name):
        stages = []
        resolve(sample.documents, load_model(name), lexicon=lexicon, progress=lambda s, *_: stages.append(s))
        return next(stage for stage in stages if stage.startswith("Step 2"))

    assert first_stage_of_step_2("one-step") == "Step 2: mentions"
    monkeypatch.setattr(pipeline, "_PAIRS_A_SECOND", 10)
    said = first_stage_of_step_2("one-step")
    assert f"one cluster holds {len(sample.documents)} documents" in said
    assert said.startswith("Step 2: up to")
    assert said.endswith("try plus-small")
    assert first_stage_of_step_2("plus-words") == "Step 2: mentions"
