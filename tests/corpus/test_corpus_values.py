from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boe_gui.corpus import Document, InputError, Span, Token, Tokens
from boe_gui.corpus.labels import grouped, without_singletons
from boe_gui.corpus.prose import mention_text, sentence_prose
from boe_gui.corpus.topics import choose_topics, describe_topics, natural_key
from boe_gui.formats.opening.corpus import read_source
from boe_gui.formats.text.articles import pasted

TOPICS = [str(number) for number in range(1, 46) if number not in (15, 17)]


def document_of(words):
    return Document("d", Tokens.of(Token(n, 0, word) for n, word in enumerate(words, start=1)), ())


@pytest.mark.parametrize(
    ("wanted", "chosen"),
    [
        ("test", "36-45"),
        ("Train", "1-14, 16, 18-35"),
        ("dev", "2, 5, 12, 18, 21, 23, 34-35"),
        ("1, 3;7,", "1, 3, 7"),
        ("14 – 18", "14, 16, 18"),
        ("FIRES,2", "2, fires"),
    ],
)
def test_choosing_topics(wanted, chosen):
    assert describe_topics(choose_topics(wanted, [*TOPICS, "fires"])) == chosen


@pytest.mark.parametrize("wanted", ["15", "45-36", "1,floods", " , "])
def test_topics_that_are_not_there(wanted):
    with pytest.raises(InputError):
        choose_topics(wanted, TOPICS)


@given(st.sets(st.sampled_from(TOPICS), min_size=1))
def test_described_topics_read_back(topics):
    assert choose_topics(describe_topics(topics), TOPICS) == topics


def test_numbers_in_names_sort_by_value():
    assert sorted(["10_1ecb", "2_10ecb", "2_9ecb"], key=natural_key) == ["2_9ecb", "2_10ecb", "10_1ecb"]


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("`` We ca n't , '' he said .", "“We can't,” he said."),
        ('The " big one " cost $ 5 ( 3 % ) at 9 : 30', 'The "big one" cost $5 (3%) at 9:30'),
        ('"We left , " he said , " at six . "', '"We left," he said, "at six."'),
        ('It is over , " Lee said .', 'It is over," Lee said.'),
        ('Lee said , " It is over .', 'Lee said, "It is over.'),
        ("http : / / a . com / b", "http://a.com/b"),
    ],
)
def test_tokens_read_as_prose(words, text):
    assert sentence_prose(document_of(words.split()), 0).text == text


@given(st.lists(st.text("ab,.'\"($-", min_size=1, max_size=3).filter(lambda word: word != "''"), min_size=1))
def test_each_token_has_its_place_in_the_prose(words):
    text, places = sentence_prose(document_of(words), 0)
    assert [text[start:end] for start, end in places.values()] == words


def test_raw_text_shows_as_it_was_written():
    (document,) = read_source(pasted("a", "It rained. Roads  closed ,\tall of them.")).documents
    text, places = sentence_prose(document, 1)
    assert (text, places[5]) == ("Roads  closed ,\tall of them.", (7, 13))
    assert mention_text(document, (4, 5, 9)) == "Roads  closed … them"


def test_the_digest_follows_the_words_alone():
    document = document_of(["a", "b"])
    assert replace(document, name="other").digest == document.digest != document_of(["ab"]).digest


def test_only_used_sentences_count(sample):
    whole = sample.document["101_1ecb"]
    limited = replace(whole, used=frozenset({0}))
    assert [sample.text_of(action) for action in limited.actions] == ["earthquake", "struck", "killing"]
    assert set(sample.gold.chains([limited])) == {action.span for action in limited.actions}
    assert replace(sample, documents=(limited,), validated=True).with_all_sentences().documents == (whole,)


def test_selecting_topics(sample):
    assert sample.select(None) is sample
    assert sample.select("102-103").topics == {"102", "103"}


def test_finding_a_mention(sample):
    mention = sample.find(" 101_1ecb: 3 ")
    assert (mention.span, str(mention.span)) == (Span("101_1ecb", (3,)), "101_1ecb:3")
    assert sample.mention(mention.id) is mention
    assert sample.mention("gone#3") is None
    assert sample.describe(mention) == "earthquake · 101_1ecb, sentence 0"


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("quake", "Write DOC:T_ID"),
        ("gone:3", "no document “gone”"),
        ("101_1ecb:2,3", "Did you mean 101_1ecb:3"),
    ],
)
def test_a_mention_that_is_not_there(sample, reference, message):
    with pytest.raises(InputError, match=message):
        sample.find(reference)


def test_grouping_chains():
    labels = {"a": 1, "b": 2, "c": 1}
    assert grouped(labels) == {1: ["a", "c"], 2: ["b"]}
    assert without_singletons(labels) == {"a": 1, "c": 1}
