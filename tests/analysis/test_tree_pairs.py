from collections import Counter
from itertools import combinations

import pytest

from boe_gui.analysis import tree_pairs as module
from boe_gui.analysis.tree_pairs import tree_pairs, tree_steps
from boe_gui.model.catalog import load_model
from boe_gui.model.explain.verdicts import explain
from boe_gui.model.paper import pairs as blocks
from boe_gui.model.pipeline import resolve


@pytest.fixture(scope="module")
def resolution(sample):
    return resolve(sample.select("101-102").documents, load_model("paper"), entities=sample.entities)


def compared(resolution, number):
    if number == 1:
        return list(combinations(resolution.filled, 2))
    groups = ([template.key for template in links.templates] for links in resolution.mention_links.values())
    return [pair for keys in groups for pair in combinations(keys, 2)]


def events(sample, key):
    mentions = sample.document[key].actions if key in sample.document else [sample.mention(key)]
    return {sample.gold.chain_of[mention.span] for mention in mentions}


@pytest.mark.parametrize("number", [1, 2])
def test_every_node_has_the_pairs_whose_explanations_pass_it(sample, resolution, number, monkeypatch):
    monkeypatch.setattr(blocks, "_PAIRS_IN_A_BLOCK", 20)
    tree = tree_steps(resolution)[number].tree
    expected = {node: set() for node in range(len(tree.nodes))}
    for first, second in compared(resolution, number):
        judgement = explain(resolution, first, second).judgement
        right = judgement.linked == bool(events(sample, first) & events(sample, second))
        for node in tree.path(judgement.leaf):
            expected[node].add((first, second, judgement.linked, right))

    found = tree_pairs(resolution, number, sample.gold)
    for node, rows in expected.items():
        pairs = found.at(node)
        assert {(pair.first.key, pair.second.key, pair.linked, pair.right) for pair in pairs} == rows
        verdicts = Counter(row[3] for row in rows)
        assert (pairs.total, pairs.right, pairs.wrong) == (len(rows), verdicts[True], verdicts[False])
        assert [pair.right for pair in pairs] == sorted(verdicts.elements())


@pytest.mark.parametrize("number", [1, 2])
def test_without_gold_no_pair_is_right_or_wrong(resolution, number):
    pairs = tree_pairs(resolution, number, None).at(0)
    assert (pairs.total, pairs.right, pairs.wrong) == (len(compared(resolution, number)), 0, 0)
    assert {pair.right for pair in pairs[:]} == {None}


def test_the_list_is_bounded_and_the_counts_are_not(sample, resolution, monkeypatch):
    whole = tree_pairs(resolution, 2, sample.gold).at(0)
    monkeypatch.setattr(module, "LISTED", 3)
    found = tree_pairs(resolution, 2, sample.gold)
    pairs = found.at(0)
    assert (pairs.total, pairs.right, pairs.wrong) == (whole.total, whole.right, whole.wrong)
    assert max(map(len, found.listed.values())) == 3
    assert len(pairs) < len(whole)


@pytest.mark.parametrize(("name", "numbers"), [("one-step", [2]), ("singleton", [2]), ("plus-words", [])])
def test_a_model_may_have_fewer_trees(sample, name, numbers):
    resolution = resolve(sample.documents, load_model(name))
    assert list(tree_steps(resolution)) == numbers
    for number in numbers:
        assert tree_pairs(resolution, number, sample.gold).at(0).total == len(compared(resolution, number))
