from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scorch import scores as scorch
from sklearn.metrics import adjusted_rand_score

from boe_gui.corpus.labels import grouped
from boe_gui.scoring import matching
from boe_gui.scoring.metrics import conll_of, conll_shares, measure
from boe_gui.scoring.pair_counts import PairCounts

clusterings = st.dictionaries(st.integers(0, 24), st.integers(0, 7), max_size=25)
SCORCH = {"muc": scorch.muc, "b3": scorch.b_cubed, "ceafm": scorch.ceaf_m, "ceafe": scorch.ceaf_e}


def sets(labels):
    return [set(members) for members in grouped(labels).values()]


def figures(metrics):
    return np.array(astuple(metrics))


def from_chains(*chains):
    return {mention: number for number, chain in enumerate(chains) for mention in chain}


def plain_lea_recall(key, response):
    def resolved(chain):
        if len(chain) == 1:
            return chain in sets(response)
        found = sum(len(chain & other) * (len(chain & other) - 1) for other in sets(response))
        return found / (len(chain) * (len(chain) - 1))

    return 100 * sum(len(chain) * resolved(chain) for chain in sets(key)) / len(key) if key else 0


def test_a_worked_example():
    metrics = measure(from_chains("abc", "defg"), from_chains("ab", "cd", "fghi"))
    assert astuple(metrics.muc) == pytest.approx((40, 40, 40))
    assert (metrics.b3.recall, metrics.b3.precision) == pytest.approx((100 * 35 / 84, 50))
    assert (metrics.ceafe.recall, metrics.ceafe.precision) == pytest.approx((65, 130 / 3))
    assert (metrics.lea.recall, metrics.lea.precision) == pytest.approx((100 * 5 / 21, 100 / 3))
    assert metrics.conll == pytest.approx((40 + 500 / 11 + 52) / 3)


@settings(max_examples=300)
@given(clusterings, clusterings)
def test_equal_to_scorch(key, response):
    assume(key.keys() & response.keys())  # scorch raises otherwise
    metrics = measure(key, response)
    for name, judge in SCORCH.items():
        expected = 100 * np.array(judge(sets(key), sets(response)))
        assert astuple(getattr(metrics, name)) == pytest.approx(expected), name
    if len(key) > 1:  # scorch gives a key without any pair full marks for any one chain
        assert astuple(metrics.blanc) == pytest.approx(
            100 * np.array(scorch.blanc(sets(key), sets(response)))
        )


@given(clusterings, clusterings)
def test_lea_equals_its_definition(key, response):
    lea = measure(key, response).lea
    assert lea.recall == pytest.approx(plain_lea_recall(key, response))
    assert lea.precision == pytest.approx(plain_lea_recall(response, key))


@given(clusterings, clusterings, st.randoms())
def test_labels_and_order_mean_nothing(key, response, random):
    def disguised(labels):
        items = [(f"m{mention}", ("chain", -label)) for mention, label in labels.items()]
        random.shuffle(items)
        return dict(items)

    assert figures(measure(disguised(key), disguised(response))) == pytest.approx(
        figures(measure(key, response))
    )


@given(clusterings, clusterings)
def test_swapping_the_sides_swaps_recall_and_precision(key, response):
    there, back = measure(key, response).by_name(), measure(response, key).by_name()
    for name in there.keys() - {"blanc"}:
        assert (there[name].recall, there[name].f1) == pytest.approx((back[name].precision, back[name].f1))


@given(clusterings)
def test_an_empty_side_scores_nothing(labels):
    assert not figures(measure(labels, {})).any()
    assert not figures(measure({}, labels)).any()


@given(clusterings)
def test_a_clustering_is_perfect_against_itself(labels):
    assume(len(sets(labels)) < len(labels))
    assert figures(measure(labels, labels)) == pytest.approx(np.full((6, 3), 100))


@pytest.mark.parametrize("count", [1, 2, 9])
def test_all_singletons_are_perfect_but_for_muc(count):
    alone = {mention: mention for mention in range(count)}
    assert figures(measure(alone, alone))[:, 2] == pytest.approx([0, 100, 100, 100, 100, 100])


def test_a_component_too_large_for_a_dense_matrix_gets_the_same_matching(monkeypatch):
    random = np.random.default_rng(0)
    key, response = (dict(enumerate(random.integers(0, chains, 3000).tolist())) for chains in (500, 400))
    dense = figures(measure(key, response))
    monkeypatch.setattr(matching, "_DENSE_CELLS", 0)
    assert figures(measure(key, response)) == pytest.approx(dense)


@given(clusterings, clusterings)
def test_shares_add_up_to_the_whole(key, response):
    shares = conll_shares(key, response, lambda mention: mention % 3, 3)
    assert conll_of(shares.sum(axis=0)) == pytest.approx(measure(key, response).conll)


@given(clusterings, clusterings)
def test_adjusted_rand_equals_scikit_learns(first, second):
    shared = sorted(first.keys() & second.keys())
    expected = adjusted_rand_score([first[m] for m in shared], [second[m] for m in shared])
    assert PairCounts.of(first, second).adjusted_rand == pytest.approx(expected)
