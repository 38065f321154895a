"""Tokens are held in columns, and must behave as the rows that they were made from."""

import pickle
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boe_gui.corpus import Document, Token, Tokens


@st.composite
def rows(draw):
    """With or without gaps in the ids, and with sentence numbers that skip."""
    gaps = st.integers(1, draw(st.sampled_from([1, 3])))
    steps = draw(st.lists(st.tuples(gaps, st.integers(0, 2)), min_size=1, max_size=12))
    ids, sentences = (accumulate(column) for column in zip(*steps, strict=True))
    words, offsets = st.text("ab ", max_size=2), st.none() | st.integers(0, 30_000)
    return tuple(Token(*place, draw(words), draw(offsets)) for place in zip(ids, sentences, strict=True))


@given(rows())
def test_a_document_finds_its_tokens_by_place_id_and_sentence(rows):
    document = Document("d", Tokens.of(rows), ())
    assert tuple(document.tokens) == tuple(document.tokens[at] for at in range(len(rows))) == rows
    assert document.tokens[1:-1] == rows[1:-1]
    by_id = {token.id: token for token in rows}
    by_sentence = {one.sentence: tuple(t for t in rows if t.sentence == one.sentence) for one in rows}
    for view, plain in ((document.token, by_id), (document.sentences, by_sentence)):
        assert (list(view.items()), len(view)) == (list(plain.items()), len(plain))
        assert [view.get(key) for key in range(-2, 40)] == [plain.get(key) for key in range(-2, 40)]
    assert document.tokens.sentences_with(list(by_id)[::3]) == sorted({t.sentence for t in rows[::3]})
    assert pickle.loads(pickle.dumps(document)) == document


@given(rows(), st.data())
def test_any_change_gives_another_fingerprint(rows, data):
    last = rows[-1]
    field = data.draw(st.sampled_from(Token._fields))
    other = last._replace(**{field: "c" if field == "text" else (getattr(last, field) or 0) + 1})
    before, after = Tokens.of(rows), Tokens.of([*rows[:-1], other])
    assert before != after
    assert before.fingerprint != after.fingerprint
    assert (before.digest != after.digest) == (field == "text")


@pytest.mark.parametrize("second", [Token(1, 1, "b"), Token(0, 1, "b"), Token(2, 0, "b")])
def test_tokens_out_of_order_are_refused(second):
    with pytest.raises(ValueError, match="out of order"):
        Tokens.of([Token(1, 1, "a"), second])
