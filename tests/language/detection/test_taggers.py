"""The shipped taggers, through the package's own functions."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boe_gui.corpus import Cancelled, Document, InputError, Mention, Origin, Slot, Span, Token, Tokens
from boe_gui.language.detection import TAGGERS, detect, load_tagger, retrain, tagger_from_bytes
from boe_gui.language.detection.loading import shipped_folder
from tests.benchmarks.tagger_accuracy import accuracy_by_slot

NEWS = "Police arrested Maria Lopez in Paris on Tuesday after she stole a car ."


@pytest.fixture(scope="module", params=TAGGERS)
def tagger(request):
    return load_tagger(request.param)


def document(*sentences, name="news"):
    split = [words.split() if isinstance(words, str) else words for words in sentences]
    words = [(number, word) for number, sentence in enumerate(split) for word in sentence]
    return Document(name, Tokens.of(Token(n, *word) for n, word in enumerate(words, start=1)), ())


def found(doc, tagger, **options):
    return [(" ".join(doc.token[t].text for t in m.tokens), m.slot) for m in detect(doc, tagger, **options)]


def mention(doc, slot, *tokens):
    return Mention(Span(doc.name, tokens).first_id, doc.name, tokens, slot)


def accuracy(documents, tagger):
    key = [m for doc in documents for m in doc.used_mentions]
    return accuracy_by_slot(key, [m for doc in documents for m in detect(doc, tagger)])


def test_it_fills_all_five_slots(tagger):
    mentions = found(document(NEWS), tagger)
    assert {slot for _, slot in mentions} == set(Slot)
    assert {("arrested", Slot.ACTION), ("Maria Lopez", Slot.HUMAN), ("on Tuesday", Slot.TIME)} <= set(
        mentions
    )


def test_it_was_trained_on_topics_1_to_35_alone(tagger, ecb):
    assert set(tagger.trained_on) == {doc.digest for doc in ecb.select("train").documents if doc.mentions}


def test_it_keeps_its_accuracy_on_the_test_topics(tagger, ecb):
    f1 = {slot: score.f1 for slot, score in accuracy(ecb.select("test").documents, tagger).items()}
    action, others = {"encoder": (79, 60), "words": (76, 46)}[
        tagger.name
    ]  # a point or two under the measured
    assert f1.pop(Slot.ACTION) >= action
    assert sum(f1.values()) / 4 >= others


@given(st.lists(st.lists(st.text(max_size=8) | st.sampled_from(NEWS.split()), min_size=1), max_size=3))
def test_any_tokens_give_well_formed_mentions(tagger, sentences):
    doc = document(*sentences)
    mentions = detect(doc, tagger)
    tokens = [token for m in mentions for token in m.tokens]
    assert tokens == sorted(set(tokens))
    for m in mentions:
        assert (m.id, m.doc, m.origin) == (m.span.first_id, doc.name, Origin.DETECTED)
        assert 0 < m.confidence <= 1
        assert len({doc.token[token].sentence for token in m.tokens}) == 1


def test_a_sentence_is_tagged_the_same_in_any_company(tagger):
    alone = detect(document(NEWS), tagger)
    among = detect(document(NEWS, "An earthquake struck .", NEWS * 3), tagger)
    assert among[: len(alone)] == alone


def test_a_very_long_sentence_is_tagged_to_its_end(tagger):
    doc = document(f"{NEWS} " * 150)
    assert found(doc, tagger).count(("arrested", Slot.ACTION)) == 150


def test_words_of_many_pieces_do_not_overflow_the_encoder(tagger):
    doc = document(["x.y-z/q;" * 500] * 200 + NEWS.split())
    assert ("stole", Slot.ACTION) in found(doc, tagger)


def test_unused_sentences_and_web_addresses_are_left_alone(tagger):
    doc = replace(
        document("http : / / news . com / police - arrested - man", NEWS, NEWS), used=frozenset({0, 2})
    )
    assert {doc.sentence_of(m) for m in detect(doc, tagger)} == {2}


def test_a_documents_own_mentions_play_no_part(tagger):
    doc = document(NEWS)
    everything = detect(doc, tagger)
    marked = replace(doc, mentions=(mention(doc, Slot.ACTION, 3, 4),))
    assert detect(marked, tagger) == everything
    assert (3, 4) in {m.tokens for m in everything}


def corrected():
    doc = document("The committee tabled the flibber on Monday .", "Nothing more happened .", name="minutes")
    marks = [(Slot.HUMAN, 2), (Slot.ACTION, 3), (Slot.LOCATION, 5), (Slot.TIME, 6, 7)]
    return replace(doc, mentions=tuple(mention(doc, *mark) for mark in marks))


def test_retraining_learns_a_correction_and_carries_it_to_new_text(tagger):
    new = document("Two men painted the flibber on Friday .")
    before = found(new, tagger)
    taught = retrain(tagger, [corrected()], {"minutes": [0]})
    assert ("flibber", Slot.LOCATION) in set(found(new, taught)) - set(before)
    assert found(new, tagger) == before
    assert taught.description.endswith("retrained on 1 corrected sentence")
    assert corrected().digest in taught.trained_on


def test_retraining_learns_a_rejection(tagger):
    assert ("happened", Slot.ACTION) in found(corrected(), tagger)
    taught = retrain(tagger, [corrected()], {"minutes": [0, 1]})
    assert ("happened", Slot.ACTION) not in found(corrected(), taught)


def test_retraining_on_one_story_does_not_cost_the_others(tagger, ecb):
    story, others = ecb.select("37").documents, ecb.select("38,42").documents
    taught = retrain(tagger, story, {doc.name: doc.used for doc in story})
    before, after = (sum(s.f1 for s in accuracy(others, each).values()) / 5 for each in (tagger, taught))
    assert after > before - 2


@pytest.mark.parametrize(
    ("sentences", "cause"),
    [({"minutes": []}, "nothing to learn"), ({"gone": [0]}, "gone: "), ({"minutes": [7]}, "sentence 7")],
)
def test_retraining_refuses_sentences_that_are_not_there(sentences, cause):
    with pytest.raises(InputError, match=cause):
        retrain(load_tagger("words"), [corrected()], sentences)


def test_both_can_be_cancelled(tagger):
    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        detect(corrected(), tagger, progress=cancel)
    with pytest.raises(Cancelled):
        retrain(tagger, [corrected()], {"minutes": [0]}, cancel)


def test_a_stored_tagger_finds_exactly_what_it_found_before(tagger):
    taught = retrain(tagger, [corrected()], {"minutes": [0]})
    content = taught.to_bytes()
    again = tagger_from_bytes(content)
    assert detect(corrected(), again) == detect(corrected(), taught) != detect(corrected(), tagger)
    assert (again.description, again.trained_on) == (taught.description, taught.trained_on)
    assert again.to_bytes() == content
    assert len(content) < 2_000_000


def altered(content, name, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out, "w") as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return out.getvalue()


def header(**changes):
    return lambda part: json.dumps(json.loads(part) | changes)


@pytest.fixture(scope="module")
def stored():
    return (shipped_folder() / "words.tagger").read_bytes()


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("header.json", header(version=2), "newer than this program"),
        ("header.json", header(version="1"), "damaged"),
        ("header.json", header(format="other"), "not a Bag of Events tagger"),
        ("header.json", header(corrected_sentences=-1), "damaged"),
        ("header.json", header(encoder="0123"), "another encoder"),
        ("features.json", lambda _: "[1]", "damaged"),
        ("rows", lambda part: part[:-42], "damaged"),
        ("head", lambda _: bytes(84), "do not fit"),
        ("transitions", lambda part: np.float32("nan").tobytes() + part[4:], "not a number"),
    ],
)
def test_a_wrong_tagger_is_refused_with_its_cause(stored, name, change, cause):
    with pytest.raises(InputError, match=f"^work.boe: .*{cause}"):
        tagger_from_bytes(altered(stored, name, change), "work.boe")


@given(st.data())
def test_a_cut_or_flipped_tagger_is_refused_or_unharmed(stored, data):
    place = data.draw(st.integers(0, len(stored) - 1) | st.integers(len(stored) - 400, len(stored) - 1))
    with pytest.raises(InputError):
        tagger_from_bytes(stored[:place])
    try:
        read = tagger_from_bytes(stored[:place] + bytes([stored[place] ^ 0x55]) + stored[place + 1 :])
    except InputError:
        return
    assert np.array_equal(read.weights.rows, load_tagger("words").weights.rows)


def test_the_encoder_is_the_default():
    assert (load_tagger().name, load_tagger().description) == ("encoder", "Fine-tuned encoder")
    with pytest.raises(InputError, match="encoder and words"):
        load_tagger("best")


def test_words_stand_in_for_a_damaged_encoder_and_say_so(tmp_path):
    folder = shutil.copytree(shipped_folder(), tmp_path / "taggers")
    (folder / "encoder.onnx").write_bytes(b"cut short")
    stand_in = load_tagger(folder=folder)
    assert stand_in.name == "words"
    assert "the encoder cannot be loaded" in stand_in.description
    with pytest.raises(InputError, match="the encoder cannot be loaded"):
        load_tagger("encoder", folder=folder)


def test_the_import_is_light_and_onnxruntime_is_optional():
    script = """
import sys
from boe_gui.language.detection import load_tagger
print(sorted({"nltk", "onnxruntime", "scipy", "textblob", "tokenizers", "torch"} & set(sys.modules)))
sys.modules["onnxruntime"] = None
print(load_tagger().name)
"""
    resolution = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert resolution.stdout.split() == ["[]", "words"]
