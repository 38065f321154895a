"""The files inside a format 1 project are read as that release read them."""

from collections import defaultdict
from pathlib import Path

import pytest

from boe_gui.corpus import InputError, silent
from boe_gui.project.storage.encoding import encode
from boe_gui.project.storage.migrations.format_1_source import source_in

CASES = Path(__file__).parents[2] / "formats" / "cases"
STORED = (
    b'{"format":"bag-of-events-text","version":1,"name":"note","topic":"north","text":"It can\'t be.",'
    b'"sentences":[[[0,2],[3,8]],[[9,12]]]}'
)


def read(name, content):
    about = {"source": encode({"name": name, "problems": []})}
    return source_in(defaultdict(dict, project=about, file={f"cases/{name}": content}), silent)


@pytest.mark.parametrize(
    ("name", "starts"),
    [
        ("same-doc-id.json", {"1": [3, 8], "2": [2]}),
        ("xml-suffix.json", {"90_1ecb.xml": [3, 9, 14, 15], "91_1ecbplus.xml": [2, 8]}),
        ("whole-document-context.json", {"a": [3, 27, 50, 51], "b": [2, 19]}),
        ("wide-context.json", {"a": [3], "b": [2]}),
        ("old-corefud.conllu", {"canal": []}),
    ],
)
def test_it_keeps_the_names_and_ids_that_its_edits_cite(name, starts):
    corpus = read(name, (CASES / name).read_bytes())
    assert {doc.name: [mention.tokens[0] for mention in doc.mentions] for doc in corpus.documents} == starts


def test_a_file_that_was_no_corpus_then_adds_no_documents():
    with pytest.raises(InputError, match="no token id"):
        read("conll2012.conll", (CASES / "conll2012.conll").read_bytes())


def test_a_stored_text_keeps_its_own_tokens():
    corpus = read("a.json", STORED)
    assert corpus.document["note"].tokens[:] == ((1, 0, "It", 0), (2, 0, "can't", 3), (3, 1, "be.", 9))
    assert corpus.topic_of == {"note": "north"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b'"version":1', b'"version":2', "another version"), (b"[0,2]", b"[0,99]", "outside the text")],
)
def test_a_stored_text_is_checked(old, new, message):
    with pytest.raises(InputError, match=message):
        read("a.json", STORED.replace(old, new))
