from dataclasses import replace

from boe_gui.analysis.chains.naming import chain_fillers, headline
from boe_gui.analysis.chains.story_names import story_names
from boe_gui.model.catalog import load_model
from boe_gui.model.pipeline import resolve


def names_of(corpus):
    prediction = resolve(corpus.documents, load_model("paper"), entities=corpus.entities).prediction
    names = story_names(corpus, prediction)
    assert len(set(names.values())) == len(prediction.cluster_members)
    return {doc: names[story] for doc, story in prediction.cluster_of.items()}


def test_a_story_is_named_by_its_event_and_place(sample):
    assert names_of(sample)["101_1ecb"] == "Earthquake in Varnholm"


def test_a_headline_is_the_title_or_the_first_real_sentence(sample, ecb):
    assert headline(replace(sample.documents[0], title=" A\ntitle ")) == "A title"
    assert headline(ecb.document["38_1ecbplus"]) == "4.6 magnitude quake recorded in Sonoma County"
    assert not [doc.name for doc in ecb.documents if headline(doc).startswith("http")]


def test_a_chain_is_told_by_its_nearest_participant_and_its_place(sample):
    document = sample.document["101_1ecb"]
    killing = next(action for action in document.actions if sample.text_of(action) == "killing")
    who, where = chain_fillers(sample, [killing.id])
    assert "people" in who and "Varnholm" in where


def test_a_bare_number_does_not_name_a_story(ecb):
    """These reports mark the magnitudes 7.6 and 7.5 as actions."""
    corpus, apart = ecb.select("36-38"), ("37_1ecb", "37_2ecb", "37_3ecb")
    prediction = resolve(corpus.documents, load_model("paper"), entities=corpus.entities).prediction
    stories = {doc: -1 if doc in apart else story for doc, story in prediction.cluster_of.items()}
    assert story_names(corpus, replace(prediction, cluster_of=stories))[-1] == "Quake in Indonesia"
