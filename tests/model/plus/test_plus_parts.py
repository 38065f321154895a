"""The trees, the linkage and the neighbour search, each against an outside judge."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform
from sklearn.ensemble import HistGradientBoostingClassifier

from boe_gui.corpus import silent
from boe_gui.corpus.labels import components
from boe_gui.model.edges import Edges
from boe_gui.model.plus.forest import Forest, Node
from boe_gui.model.plus.linkage import Groups, agglomerate, meeting
from boe_gui.model.plus.pair_block import unit
from boe_gui.model.plus.stories import Stories


def all_pairs(count, scores):
    left, right = np.triu_indices(count, 1)
    return Edges(left.astype(np.int32), right.astype(np.int32), np.asarray(scores, np.float32))


def test_the_forest_scores_as_scikit_learn_does_and_its_shares_add_up():
    levels = np.random.default_rng(0).integers(0, 256, (4, 3000), dtype=np.uint8)
    same = (levels[0] > 90) ^ (levels[1] // 2 > levels[2])
    classifier = HistGradientBoostingClassifier(max_iter=15, max_leaf_nodes=16).fit(levels.T, same)
    forest = Forest.of(classifier, ("a", "b", "c", "d"))
    log_odds = forest.log_odds(levels)
    assert log_odds == pytest.approx(classifier.decision_function(levels.T), abs=1e-3)
    for pair in range(20):
        assert forest.baseline + sum(forest.shares(levels[:, pair]).values()) == pytest.approx(log_odds[pair])


@pytest.mark.parametrize(
    "tree",
    [
        (),
        (Node(0, 0, 5, 0, 1), Node(1)),
        (Node(0, 3, 5, 1, 2), Node(1), Node(2)),
        (Node(0, 0, 300, 1, 2), Node(1), Node(2)),
        (Node(float("nan")),),
    ],
)
def test_a_malformed_tree_is_refused(tree):
    with pytest.raises(ValueError, match="malformed"):
        Forest(("a",), 0, (tree,))


@given(st.integers(2, 14), st.integers(0, 10_000))
def test_over_all_pairs_the_linkage_is_scipys_average_link(count, seed):
    pairs = all_pairs(count, np.random.default_rng(seed).random(count * (count - 1) // 2))
    merges = agglomerate(Groups(count), pairs, silent)
    heights = 1 - squareform(cophenet(linkage(1 - pairs.confidence.astype(float), "average")))
    for other in range(1, count):
        met = meeting(count, merges, 0, other)
        assert merges.confidence[met.number] == pytest.approx(heights[0, other], abs=1e-5)
        assert 0 in met.first_side
        assert other in met.second_side


def test_one_bad_link_does_not_join_two_chains():
    scores = np.kron(np.eye(2), np.full((4, 4), 0.8)) + 0.05
    scores[0, 7] = 0.8
    merges = agglomerate(Groups(8), all_pairs(8, scores[np.triu_indices(8, 1)]), silent)
    kept = merges.where(merges.confidence >= 0.35)
    assert components(8, kept.left, kept.right).tolist() == [0] * 4 + [1] * 4


def stories_of(rows):
    matrix = sparse.csr_array(unit(rows).astype(np.float32))
    merges = Stories(matrix).gather(np.ones(len(rows), bool), silent)
    return components(len(rows), merges.left, merges.right)


def told(times, story, random):
    """Reports that each use a random half of a story's words."""
    return story * (random.random((times, len(story))) < 0.5)


def test_two_stories_that_share_half_their_words_stay_apart():
    random, words = np.random.default_rng(0), np.arange(300)
    labels = stories_of(np.vstack([told(12, words < 200, random), told(12, words >= 100, random)]) * 1.0)
    assert labels.tolist() == [0] * 12 + [1] * 12


def test_a_story_stays_whole_with_many_reports_and_reprints():
    reports = told(150, np.ones(200), np.random.default_rng(0))
    assert stories_of(reports).max() == 0
    assert stories_of(np.repeat(reports[:4], 30, axis=0)).max() == 0
