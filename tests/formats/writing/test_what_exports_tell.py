"""An export says what it could not hold, and claims no gold that it was not given."""

from dataclasses import replace
from warnings import catch_warnings

import pytest

import boe_gui
from boe_gui.corpus import Layer, Tokens
from boe_gui.formats.exports import FORMATS, export
from boe_gui.formats.opening.corpus import read_path

ARTICLES = """id,text
mill1,A fire destroyed the old mill in Orrin on Monday.
mill2,The fire that destroyed the Orrin mill began in a dryer.
barge1,A coal barge sank near Dunmarrow harbour after a storm.
"""


@pytest.fixture
def confirmed(boe, tmp_path):
    (tmp_path / "news.csv").write_text(ARTICLES)
    boe("new", tmp_path / "news.csv", project := tmp_path / "p.boe", "--model", "plus-words")
    for document in ("mill1", "barge1"):
        boe("edit", project, "confirm-story", document)
    return ("export", project, "--chains", "confirmed", "--out")


@pytest.mark.parametrize("name", FORMATS)
def test_a_filled_gap_is_told_by_the_formats_that_fill_it(boe, tmp_path, name):
    boe("export", "--chains", "gold", "--format", name, "--out", tmp_path / "out")
    if name in ("conll", "conll-2012"):
        assert "cannot hold a gap" in boe.errors and "“shut … down”" in boe.errors
    else:
        assert boe.errors == ""


def test_python_warns_of_what_was_lost(tmp_path):
    with pytest.warns(UserWarning, match="shut … down"):
        boe_gui.write(boe_gui.resolve(boe_gui.read()), tmp_path / "out.conll")
    articles = [{"text": "A fire destroyed the mill.", "note": "a" * 40_000}]
    with pytest.warns(UserWarning, match="cut short in Documents!F2"):
        boe_gui.write_events(boe_gui.resolve(boe_gui.read(articles), model="lemma"), tmp_path / "t.xlsx")


@pytest.mark.parametrize("name", ["conll", "conll-2012", "corefud", "ecb", "brat"])
def test_a_changed_word_is_told(sample, tmp_path, name):
    document = sample.document["103_1ecb"]
    odd = replace(
        document, tokens=Tokens.of((*document.tokens[:-1], document.tokens[-1]._replace(text="a\x01b")))
    )
    corpus = replace(sample, documents=(replace(odd, used=None),))
    (told,) = export(corpus, {}, tmp_path / "out", name)
    assert f"replaced in 103_1ecb:{document.tokens[-1].id} " in told


def test_conll_2012_says_that_it_has_no_parse(sample, tmp_path):
    export(sample, sample.gold.chain_of, tmp_path / "out", "conll-2012")
    rows = [line.split("\t") for line in (tmp_path / "out").read_text().splitlines() if "\t" in line]
    assert {row[4] for row in rows} == {"XX"}


def test_the_subtopic_tells_confirmed_stories_apart(boe, confirmed, tmp_path):
    boe(*confirmed, tmp_path / "c.conll")
    rows = [line.split("\t") for line in (tmp_path / "c.conll").read_text().splitlines() if "\t" in line]
    story = {row[2]: row[1] for row in rows}
    assert story["mill1"] == story["mill2"] != story["barge1"]


def test_confirmed_work_opens_again_or_says_why_not(boe, confirmed, tmp_path):
    for name, known in FORMATS.items():
        boe(*confirmed, out := tmp_path / f"{name}{known.suffix}", "--format", name)
        if name in ("jsonl", "conll-mentions"):
            assert "can be scored but not opened as a corpus" in boe("stats", out, code=1)
        else:
            assert boe("stats", out, "--json")["event_chains"] > 0


@pytest.mark.parametrize("name", ["ecb", "brat"])
@pytest.mark.parametrize("layer", Layer)
def test_a_layer_without_gold_reads_back_without_gold(sample, tmp_path, name, layer):
    corpus = replace(sample.in_layer(layer), gold_by_layer={}, entities={})
    export(corpus, sample.gold_by_layer[layer].chain_of, tmp_path / "out", name)
    back = read_path(tmp_path / "out")
    assert list(back.gold_by_layer) == [layer]
    assert [len(doc.mentions) for doc in back.documents] == [len(doc.mentions) for doc in sample.documents]


@pytest.mark.parametrize("name", ["ecb", "brat"])
def test_a_layer_of_singletons_reads_back_as_gold(sample, tmp_path, name):
    alone = {span: number for number, span in enumerate(sample.gold.chain_of)}
    export(sample, alone, tmp_path / "out", name)
    assert len(set(read_path(tmp_path / "out").gold.chain_of.values())) == len(alone)


@pytest.mark.parametrize(
    ("name", "start"), [("x.JSONL", '{"doc"'), ("x.conllu", "# newdoc"), ("x", "#begin")]
)
def test_the_suffix_chooses_the_format(boe, tmp_path, name, start):
    boe("run", "--topics", "101", "--out", tmp_path / f"a{name}")
    boe("export", "--topics", "101", "--chains", "predicted", "--out", tmp_path / f"b{name}")
    with catch_warnings(action="ignore"):
        boe_gui.write(boe_gui.resolve(boe_gui.read(topics="101")), tmp_path / f"c{name}")
    assert {(tmp_path / f"{each}{name}").read_text()[: len(start)] for each in "abc"} == {start}


@pytest.mark.parametrize(("name", "advice"), [("x.jsonl", "format jsonl"), ("events.CSV", "No format")])
def test_a_suffix_that_promises_another_format_is_warned_of(boe, tmp_path, name, advice):
    with pytest.warns(UserWarning, match=f"written as corefud.*{advice}"):
        boe_gui.write(boe_gui.resolve(boe_gui.read(topics="101")), tmp_path / name, format="corefud")
    boe("export", "--chains", "gold", "--format", "corefud", "--out", tmp_path / name)
    assert advice in boe.errors


def test_python_warns_of_what_could_not_be_read():
    with pytest.warns(UserWarning, match="line 2"):
        assert len(boe_gui.read(["A mill burned down.", " "]).documents) == 1
