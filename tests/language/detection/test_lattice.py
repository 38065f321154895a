"""The CRF against an enumeration of every legal tag sequence."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boe_gui.corpus import Slot
from boe_gui.language.detection.lattice import best_stretches, gradients, likely_stretches
from boe_gui.language.detection.pieces import windows
from boe_gui.language.detection.tags import MAY_CLOSE, MAY_FOLLOW, MAY_OPEN, TAGS, Stretch, tags_of


def annotations(start, length):
    """Every set of mentions that do not overlap."""
    if start == length:
        yield ()
        return
    yield from annotations(start + 1, length)
    for stop, slot in product(range(start + 1, length + 1), Slot):
        for rest in annotations(stop, length):
            yield (Stretch(start, stop, slot), *rest)


def chances(scores, transitions):
    weight = {}
    for stretches in annotations(0, len(scores)):
        tags = tags_of(len(scores), stretches)
        weight[stretches] = np.exp(
            scores[range(len(tags)), tags].sum() + transitions[tags[:-1], tags[1:]].sum()
        )
    total = sum(weight.values())
    return {stretches: value / total for stretches, value in weight.items()}


def drawn(seed, length, spread=2):
    random = np.random.default_rng(seed)
    return random.normal(0, spread, (length, TAGS)), random.normal(0, 1, (TAGS, TAGS))


@pytest.mark.parametrize("length", [1, 2, 3, 4])
def test_a_confidence_is_the_share_of_all_readings_that_hold_the_mention(length):
    scores, transitions = drawn(length, length)
    expected = {}
    for stretches, chance in chances(scores, transitions).items():
        for stretch in stretches:
            expected[stretch] = expected.get(stretch, 0) + chance
    for least in (0, 0.05):
        kept = {stretch: chance for stretch, chance in expected.items() if chance > least}
        assert likely_stretches(scores, [length], transitions, least) == pytest.approx(kept)


@given(st.integers(0, 1000), st.lists(st.integers(1, 9), min_size=2, max_size=4))
def test_sentences_end_to_end_give_the_mentions_that_each_gives_alone(seed, lengths):
    scores, transitions = drawn(seed, sum(lengths))
    expected, first = {}, 0
    for length in lengths:
        alone = likely_stretches(scores[first : first + length], [length], transitions, 0.01)
        expected |= {
            Stretch(first + start, first + stop, slot): p for (start, stop, slot), p in alone.items()
        }
        first += length
    assert likely_stretches(scores, lengths, transitions, 0.01) == pytest.approx(expected)


def test_gradients_of_two_sentences_match_finite_differences():
    scores, transitions = drawn(0, 5)
    right = [(Stretch(0, 2, Slot.HUMAN),), (Stretch(1, 2, Slot.ACTION), Stretch(2, 3, Slot.TIME))]

    def loss(scores, transitions):
        return -np.log(
            chances(scores[:2], transitions)[right[0]] * chances(scores[2:], transitions)[right[1]]
        )

    tags = np.concatenate([tags_of(2, right[0]), tags_of(3, right[1])])
    by_score, by_transition = gradients(scores, [2, 3], transitions, tags)
    nudge, turn = (1e-6 * part for part in drawn(1, 5))
    change = loss(scores + nudge, transitions + turn) - loss(scores, transitions)
    assert change == pytest.approx((by_score * nudge).sum() + (by_transition * turn).sum(), rel=1e-3)


@given(st.integers(0, 1000), st.integers(1, 60), st.sampled_from([1, 5, 1000]))
def test_chosen_mentions_never_overlap_whatever_the_scores(seed, length, spread):
    scores, transitions = drawn(seed, length, spread)
    found = best_stretches(scores, [length], transitions, 0.1)
    words = [word for start, stop, _ in found for word in range(start, stop)]
    assert words == sorted(set(words))
    assert all(0.1 < chance <= 1 for chance in found.values())


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 5), st.sampled_from(Slot))))
def test_overlapping_mentions_still_give_a_legal_sequence(marks):
    tags = tags_of(15, [Stretch(start, start + size, slot) for start, size, slot in marks])
    assert MAY_OPEN[tags[0]] and MAY_CLOSE[tags[-1]] and MAY_FOLLOW[tags[:-1], tags[1:]].all()


@given(st.integers(1, 1000))
def test_windows_keep_every_word_once(length):
    words = list(range(length))
    assert [word for read, kept in windows(length) for word in words[read][kept]] == words
