import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from nltk.metrics import AnnotationTask, masi_distance

from boe_gui.corpus.labels import grouped
from boe_gui.scoring.alpha import alpha


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=14))
def test_alpha_equals_nltks(labels):
    sides = [dict(enumerate(side)) for side in zip(*labels, strict=True)]
    data = [
        (coder, key, frozenset(chain))
        for coder, side in enumerate(sides)
        for chain in grouped(side).values()
        for key in chain
    ]
    assume(len({label for _, _, label in data}) > 1)
    assert alpha(*sides) == pytest.approx(AnnotationTask(data, masi_distance).alpha(), abs=1e-9)


def test_only_shared_mentions_count():
    assert alpha({"a": 1, "b": 1, "c": 1}, {"a": 7, "b": 7, "d": 7}) == 1
    assert alpha({"a": 1}, {"b": 1}) is None
