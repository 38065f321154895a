import json
from dataclasses import replace
from pathlib import Path

import pytest
import udapi
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from boe_gui.analysis.compare.clustering_files import load_clustering
from boe_gui.corpus import Cancelled, Corpus, Document, InputError, Mention, Slot, Span, Token, Tokens
from boe_gui.corpus.labels import grouped
from boe_gui.formats.ecb.writer import file_names
from boe_gui.formats.exports import FORMATS, export
from boe_gui.formats.opening.corpus import read_path
from boe_gui.formats.reading.parsed import document_name


def partition(chains):
    return {frozenset(members) for members in grouped(chains).values()}


def document(name, words, *actions, sentence_length=100):
    tokens = tuple(Token(at + 1, at // sentence_length, word) for at, word in enumerate(words))
    return Document(
        name, Tokens.of(tokens), tuple(Mention(Span(name, a).first_id, name, a, Slot.ACTION) for a in actions)
    )


def corpus_of(*documents, topic=""):
    return Corpus("own", documents, {doc.name: topic for doc in documents})


def udapi_chains(path):
    def span(mention):
        doc = mention.words[0].root.comment.split("source_doc = ")[1].split("\n")[0]
        tokens, gap = (word.misc["TokenId"] for word in mention.words), mention.other["gap"].split("+")
        return Span(doc, tuple(int(token) for token in tokens if token not in gap))

    read = udapi.Document()
    read.from_conllu_string(path.read_text(encoding="utf-8"))
    return {frozenset(map(span, entity.mentions)) for entity in read.coref_entities}


def test_all_of_ecb_reads_back_equal(ecb, tmp_path):
    export(ecb, ecb.gold.chain_of, tmp_path / "out", "ecb")
    assert replace(read_path(tmp_path / "out"), name=ecb.name) == ecb


def test_ecb_carries_corrections(sample, tmp_path):
    source = sample.documents[0]
    action = next(m for m in source.actions if sample.gold.chain_of[m.span] in sample.gold.names)
    reslotted = next(mention for mention in source.mentions if mention.slot is Slot.HUMAN)
    taken = {token for mention in source.mentions for token in mention.tokens}
    free = [token.id for token in source.tokens if token.id not in taken]
    moved = action.changed(tokens=tuple(sorted((*action.tokens, free[-1]))), lemma="a <b> & “c”")
    added = [Mention(f"{source.name}#{at}", source.name, (at,), Slot.TIME) for at in free[:2]]
    changed = {action: moved, reslotted: reslotted.changed(slot=Slot.LOCATION)}
    corrected = replace(source, mentions=(*(changed.get(m, m) for m in source.mentions), *added))
    entities = {**sample.entities, **{mention.id: 10**6 for mention in added}}
    corpus = replace(sample, documents=(corrected, *sample.documents[1:]), entities=entities)

    export(corpus, corpus.gold.chain_of, tmp_path / "out", "ecb")
    back = read_path(tmp_path / "out")
    found = {mention.span: mention for mention in back.documents[0].mentions}
    assert [(m.span, m.slot, m.lemma) for m in found.values()] == [
        (m.span, m.slot, m.lemma) for m in corrected.mentions
    ]
    assert back.gold.chain_of[moved.span] == sample.gold.chain_of[action.span]
    assert {mention.id for mention in added} in partition(back.entities)


def test_ecb_takes_predicted_chains_and_their_names(sample, tmp_path):
    a, b, c, *rest = sample.gold.chain_of
    export(sample, {a: 0, b: 0, c: 1}, tmp_path / "out", "ecb", names={1: "the quake"})
    gold = read_path(tmp_path / "out").gold
    assert partition(gold.chain_of) == {frozenset({a, b}), *(frozenset({span}) for span in (c, *rest))}
    assert gold.names == {gold.chain_of[c]: "the quake"}


def test_udapi_finds_the_same_chains(ecb, tmp_path):
    corpus = ecb.select("1,44")
    export(corpus, corpus.gold.chain_of, tmp_path / "out", "corefud")
    assert udapi_chains(tmp_path / "out") == partition(corpus.gold.chains(corpus.documents))
    assert (tmp_path / "out").read_text(encoding="utf-8").count("# newdoc") == 1


def test_conll_is_one_block_of_eight_columns(ecb, tmp_path):
    export(ecb.select("1,44").with_all_sentences(), ecb.gold.chain_of, tmp_path / "out")
    header, *rows, end = (tmp_path / "out").read_text(encoding="utf-8").splitlines()
    assert header.startswith("#begin document") and end == "#end document"
    assert {(row.count("\t"), len(row.split())) for row in rows} == {(7, 8)}
    assert "1\t1_0\t1_1ecb.xml\t1\t11\tWord\tTrue\t-" in rows


def test_jsonl_has_offsets_clusters_and_names(tmp_path):
    tokens = (Token(1, 0, "Zoë", 0), Token(2, 0, "checked", 5), Token(3, 0, "him", 13), Token(4, 0, "in", 17))
    corpus = corpus_of(Document("a b", Tokens.of(tokens), (), text="Zoë  checked him in"))
    options = {"clusters": {"a b": 0}, "names": {"x": "check-in"}}
    export(corpus, {Span("a b", (2, 4)): "x", Span("other", (1,)): "x"}, tmp_path / "out", "jsonl", **options)
    assert json.loads((tmp_path / "out").read_bytes()) == {
        "doc": "a b",
        "tokens": [2, 4],
        "text": "checked … in",
        "chain": 1,
        "cluster": 0,
        "sentence": 0,
        "name": "check-in",
        "offsets": [[5, 12], [17, 19]],
    }


@pytest.mark.parametrize(
    ("name", "first", "second", "cause"),
    [
        ("conll", (1, 2), (2, 3), "partly overlap"),
        ("conll", (1, 3), (1, 2, 3), "differ only in a gap"),
        ("corefud", (1, 2), (2, 3), "partly overlap"),
        ("corefud", (1, 3), (2, 4), "interleave"),
    ],
)
def test_what_brackets_cannot_express_is_refused(tmp_path, name, first, second, cause):
    with pytest.raises(InputError, match=cause):
        export(
            corpus_of(document("d", "abcd")),
            {Span("d", first): 1, Span("d", second): 1},
            tmp_path / "o",
            name,
        )
    assert not list(tmp_path.iterdir())


@st.composite
def own_corpora(draw):
    letters = st.text('ab é#(|)"<&-_1/', min_size=1, max_size=5)
    names = draw(st.lists(letters.map("d{}x".format).map(document_name), min_size=1, max_size=3, unique=True))
    token_sets = st.sets(st.integers(1, 6), min_size=1, max_size=3).map(lambda ids: tuple(sorted(ids)))
    words = st.lists(st.text(max_size=3) | letters, min_size=6, max_size=6)
    documents = [
        document(name, draw(words), *draw(st.sets(token_sets, min_size=1, max_size=3)), sentence_length=4)
        for name in names
    ]
    chains = {mention.span: draw(st.integers(0, 3)) for doc in documents for mention in doc.mentions}
    return corpus_of(*documents, topic=draw(st.sampled_from(["", "7", "#world news"]))), chains


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=25)
@given(own_corpora())
def test_any_corpus_loads_again_or_is_refused(tmp_path, name, drawn):
    corpus, chains = drawn
    path = tmp_path / f"out{FORMATS[name].suffix}"
    try:
        export(corpus, chains, path, name)
    except InputError as error:
        assert name in ("conll", "conll-2012", "corefud") and "cannot express" in str(error)
        return
    assert partition(load_clustering(corpus, path).chains) == partition(chains)


@settings(max_examples=8)  # udapi collects garbage after each file, which is slow beside a large corpus
@given(own_corpora())
def test_udapi_reads_any_corpus(tmp_path, drawn):
    corpus, chains = drawn
    try:
        export(corpus, chains, tmp_path / "out", "corefud")
    except InputError:
        reject()
    assert udapi_chains(tmp_path / "out") == partition(chains)


def test_no_file_is_named_after_a_device_of_windows():
    names = file_names(["con", "Aux.2", "COM1", "contest"])
    assert list(names.values()) == ["_con", "_Aux.2", "_COM1", "contest"]


def test_file_names_stay_inside_the_folder_and_apart(tmp_path):
    names = ["../../up", "A", "a", ".hidden", "é" * 300, "b.xml", "b", "c  d"]
    documents = (
        replace(document(name, "ab", (1,), sentence_length=1), used=frozenset({0})) for name in names
    )
    export(corpus_of(*documents, topic=".."), {}, tmp_path / "out", "ecb")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert [doc.used for doc in read_path(tmp_path / "out").documents] == [{0}] * len(names)


def test_only_an_untouched_export_is_replaced(sample, tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    out = tmp_path / "out"
    out.mkdir()
    export(sample, sample.gold.chain_of, out, "ecb")
    export(sample.only([sample.documents[0].name]), sample.gold.chain_of, out, "ecb")
    (only,) = out.rglob("*.xml")
    only.write_text("edited by hand")
    before = files()
    for target, message in ((out, only.name), (tmp_path, "already holds"), (only, "is a file")):
        with pytest.raises(InputError, match=message):
            export(sample, sample.gold.chain_of, target, "ecb")
    assert files() == before


def test_a_failure_leaves_the_earlier_folder(sample, tmp_path, monkeypatch):
    def full(path, content):
        raise OSError(28, "No space left on device")

    export(sample, sample.gold.chain_of, tmp_path / "out", "ecb")
    before = sorted(tmp_path.rglob("*"))
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(InputError, match="No space left"):
        export(sample, {}, tmp_path / "out", "ecb")
    assert sorted(tmp_path.rglob("*")) == before


def test_an_unknown_format_lists_the_known(sample, tmp_path):
    with pytest.raises(InputError, match="conll, conll-mentions, jsonl"):
        export(sample, {}, tmp_path / "out", "xml")


@pytest.mark.parametrize("name", ["conll", "corefud", "ecb"])
def test_a_cancelled_export_leaves_nothing(sample, tmp_path, name):
    def cancel(stage, done, total):
        if done == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        export(sample, sample.gold.chain_of, tmp_path / "out", name, progress=cancel)
    assert not list(tmp_path.iterdir())


def test_ecb_records_that_every_action_is_alone(tmp_path):
    corpus = corpus_of(document("d", "ab", (1,), (2,)))
    export(corpus, {Span("d", (1,)): 0, Span("d", (2,)): 1}, tmp_path / "out", "ecb")
    assert len(partition(read_path(tmp_path / "out").gold.chain_of)) == 2
