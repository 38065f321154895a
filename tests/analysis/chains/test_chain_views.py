from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from boe_gui.analysis.chains.cuts import weakest_cut
from boe_gui.analysis.chains.merged_template import merged_template
from boe_gui.corpus import Slot
from boe_gui.model.catalog import load_model
from boe_gui.model.edges import MANUAL, Edges
from boe_gui.model.pipeline import resolve


@pytest.fixture(scope="module")
def resolution(sample):
    return resolve(sample.documents, load_model("paper-l"))


@pytest.fixture(scope="module")
def large(ecb):
    return resolve(ecb.select("test").documents, load_model("paper-l"))


def rewired(resolution, links):
    left, right, confidence = np.array(links).T
    edges = Edges(left.astype(np.int32), right.astype(np.int32), confidence.astype(np.float32))
    return replace(resolution, edges=edges)


def clique(places):
    return [(a, b, 0.9) for a, b in combinations(places, 2)]


@pytest.mark.parametrize(("run", "first", "second"), [("resolution", 8, 5), ("large", 700, 600)])
def test_the_cut_parts_two_cliques_although_a_loose_mention_is_cheaper(request, run, first, second):
    resolution, total = request.getfixturevalue(run), first + second
    bridges = [(0, first, 0.6), (1, first + 1, 0.7), (2, total, 0.6)]
    web = rewired(resolution, clique(range(first)) + clique(range(first, total)) + bridges)
    cut = weakest_cut(web, resolution.keys[: total + 1])
    assert set(cut.moved) == set(resolution.keys[first:total])
    assert [(link.first, link.second) for link in cut.links] == [
        (resolution.keys[1], resolution.keys[first + 1]),
        (resolution.keys[0], resolution.keys[first]),
    ]
    assert cut.weight == pytest.approx(1.3)
    assert f"{second} mentions hang on the other {first + 1} by 2 of" in cut.describe()


def test_the_users_links_are_never_cut(resolution):
    web = rewired(resolution, [*clique(range(4)), *clique(range(4, 8)), (0, 4, MANUAL)])
    cut = weakest_cut(web, resolution.keys[:8])
    assert (resolution.keys[0] in cut.moved) == (resolution.keys[4] in cut.moved)
    assert weakest_cut(web, [resolution.keys[0], resolution.keys[4]]) is None


def test_members_that_no_link_joins_come_apart_for_nothing(resolution):
    cut = weakest_cut(rewired(resolution, clique(range(3))), resolution.keys[:4])
    assert (cut.moved, cut.links) == ((resolution.keys[3],), ())


def test_every_real_chain_is_cut_the_same_whatever_the_order_of_the_files(ecb, large):
    backwards = resolve(ecb.select("test").documents[::-1], large.model)
    for members in large.prediction.chain_members.values():
        cut = weakest_cut(large, members)
        if len(members) == 1:
            assert cut is None
            continue
        assert sorted(cut.kept + cut.moved) == sorted(members)
        assert cut.links and 0 < len(cut.moved) <= len(cut.kept)
        assert len(weakest_cut(backwards, members).moved) == len(cut.moved)


def test_the_merged_template_counts_mentions_and_folds_variants(ecb):
    corpus = ecb.select("1")
    resolution = resolve(corpus.documents, load_model("lemma"))
    entered = next(action for action in corpus.document["1_7ecb"].actions)
    event = corpus.gold.chain_of[entered.span]
    members = [
        key for key, span in resolution.prediction.span_of.items() if corpus.gold.chain_of[span] == event
    ]
    merged = merged_template(resolution, [*members, "gone#1"])
    assert sum(count for _, count in merged[Slot.ACTION]) == len(members)
    assert sum(text.lower().startswith("check") for text, _ in merged[Slot.ACTION]) == 1
    assert merged[Slot.HUMAN][0][0] == "Tara Reid"
    for fillers in merged.values():
        assert [count for _, count in fillers] == sorted((count for _, count in fillers), reverse=True)
