from importlib import import_module

import pytest

from boe_gui.corpus import Cancelled, Token
from boe_gui.language import wordnet
from boe_gui.language.lexicon import Lexicon
from boe_gui.language.stop_words import is_stop_word


def sentence(text):
    return [Token(at, 0, word) for at, word in enumerate(text.split(" "))]


def lemmas(lexicon, text):
    return [word.lemma for word in lexicon.words(sentence(text))]


def test_lemmas_follow_the_part_of_speech_and_are_lower_case():
    assert lemmas(Lexicon(), "Women fled the buildings") == ["woman", "flee", "the", "building"]


def test_blank_and_unknown_words_keep_their_places():
    assert lemmas(Lexicon(), "#Oscars \t Zxqv") == ["#oscars", "-", "zxqv"]


def test_senses_hold_glosses_and_the_steps_to_each_ancestor():
    senses = wordnet.senses("quake")
    assert "vibration" in senses.glosses["earthquake.n.01"]
    assert senses.ancestors["n"]["earthquake.n.01"] == 0
    assert senses.ancestors["n"]["geological_phenomenon.n.01"] == 1
    assert not wordnet.senses("zxqv").glosses


def test_pinned_lemmas_outrank_the_tagger():
    first = Lexicon()
    first.words(sentence("They fled"))
    pins = {key: [("them", "PRP"), ("fly", "VBD")] for key in first.pins()}
    assert lemmas(Lexicon(pins.items()), "They fled") == ["them", "fly"]


def test_looking_up_can_be_cancelled(sample):
    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        Lexicon().learn(sample.documents, cancel)


def test_stop_words_are_function_words_and_never_actions():
    assert all(map(is_stop_word, ["the", "of", "be", ",", "``"]))
    assert not any(map(is_stop_word, ["fire", "find", "take", "move", "show", "6.1"]))


def sentence_of(text, *, raw):
    return [Token(place, 0, word, place if raw else None) for place, word in enumerate(text.split())]


@pytest.mark.parametrize("text", ["POLICE RAIDED A MAN", "Police Raided a Man", "Police RAIDED a man"])
def test_a_headline_verb_in_raw_text_gets_its_lemma(text):
    assert Lexicon().words(sentence_of(text, raw=True))[1].lemma == "raid"


def test_corpus_tokens_and_pinned_lemmas_are_not_recased():
    corpus = Lexicon()
    assert corpus.words(sentence_of("POLICE RAIDED HIM", raw=False))[1].lemma == "raided"
    assert (
        Lexicon(corpus.pins().items()).words(sentence_of("POLICE RAIDED HIM", raw=True))[1].lemma == "raided"
    )
    assert Lexicon().words(sentence_of("POLICE RAIDED HIM", raw=True))[1].lemma == "raid"


@pytest.mark.parametrize("part_of_speech", "nvar")
def test_lemmas_are_those_of_nltks_lemmatizer(sample, monkeypatch, nltk_wordnet, part_of_speech):
    from nltk.stem import WordNetLemmatizer

    corpus = import_module("nltk.corpus")  # NLTK's attribute of that name is a stand-in
    monkeypatch.setitem(vars(corpus), "wordnet", nltk_wordnet)  # setattr would load the old value
    words = {token.text.lower() for document in sample.documents for token in document.tokens}
    words |= {"s", "es", "ing", *wordnet.irregular_forms(part_of_speech)}
    assert {word: wordnet._lemma(word, part_of_speech) for word in words} == {
        word: WordNetLemmatizer().lemmatize(word, part_of_speech) for word in words
    }


def test_senses_are_those_of_nltks_reader(sample, nltk_wordnet):
    words = {token.text for document in sample.documents for token in document.tokens}
    for word in words | {"", "galore", "better", "Paris", "take_over", *wordnet.irregular_forms("a")}:
        synsets, steps = nltk_wordnet.synsets(word), {"n": {}, "v": {}}
        for synset in (each for each in synsets if each.pos() in steps):
            found = steps[synset.pos()]
            for above, distance in synset.hypernym_distances():
                found[above.name()] = min(distance, found.get(above.name(), distance))
        glosses, ancestors = wordnet.senses(word)
        assert list(glosses.items()) == list({each.name(): each.definition() for each in synsets}.items())
        below_root = {name: distance for name, distance in ancestors["v"].items() if name != "*ROOT*"}
        assert ("*ROOT*" in ancestors["v"]) == bool(steps["v"])
        assert {**ancestors, "v": below_root} == steps
