"""The tests that get as far as running the encoder download it from the hub on first use."""

import numpy as np
import pytest

from boe_gui.corpus import Cancelled, InputError
from boe_gui.language.encoder import loading as encoder
from boe_gui.language.encoder import vectors
from boe_gui.language.encoder.loading import load_encoder
from boe_gui.language.encoder.vectors import Passage, vectors_of
from boe_gui.system import caches


def passage(text, word):
    words = tuple(text.split())
    return Passage(words, (words.index(word),))


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BOE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def no_vectors_yet(tmp_path, monkeypatch):
    """Keeps the converted encoder, which takes seconds to make."""
    monkeypatch.setattr(caches, "cache_folder", lambda: tmp_path)


def test_a_word_takes_its_meaning_from_its_sentence():
    fired, sacked, shot = vectors_of(
        [
            passage("The club fired its coach after the defeat .", "fired"),
            passage("The team sacked the manager on Monday .", "sacked"),
            passage("The soldier fired his rifle at the crowd .", "fired"),
        ]
    ).marked
    assert cosine(fired, sacked) > cosine(shot, sacked) + 0.1


def test_the_graph_computes_what_pytorch_computes():
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    words = ("The police said that a man was held in the town on Monday after a long chase . " * 9).split()
    pieces = transformers.AutoTokenizer.from_pretrained(encoder.REPOSITORY)(
        " ".join(words), return_tensors="pt"
    )
    with torch.no_grad():
        reference = transformers.AutoModel.from_pretrained(encoder.REPOSITORY)(
            **pieces, output_hidden_states=True
        )
    [(_, ours)] = load_encoder().encode([words])
    alike = [cosine(a, b) for a, b in zip(ours, reference.hidden_states[7][0, 1:-1].numpy(), strict=True)]
    assert min(alike) > 0.95
    assert np.mean(alike) > 0.985


def test_a_sentence_gets_the_same_vectors_in_any_batch():
    texts = [["Two", "men", "died"], ["Prices", "rose", "again"], ["He", "was", "held"]]
    assert np.array_equal(dict(load_encoder().encode(texts))[1], dict(load_encoder().encode(texts[1:2]))[0])


def test_odd_words_get_finite_vectors():
    odd = [Passage.whole(words) for words in ([" "], ["\ud800", "x"], ["x" * 5000], ["a-b-c-d"] * 100)]
    assert np.isfinite(vectors_of(odd)).all()


def test_cached_vectors_need_no_encoder_and_survive_a_cancelled_run(no_vectors_yet, monkeypatch):
    wanted = [Passage.whole([f"storm{number}"]) for number in range(100)]

    def cancel_late(stage, done, total):
        if stage == "Encoding sentences" and done == 80:
            raise Cancelled

    with pytest.raises(Cancelled):
        vectors_of(wanted, cancel_late)
    assert 0 < len(vectors.unknown(wanted)) < 50
    first = vectors_of(wanted)
    monkeypatch.setattr(vectors, "load_encoder", None)
    assert np.array_equal(vectors_of(wanted), first)


def test_a_damaged_cache_of_vectors_says_what_to_delete(empty_cache):
    empty_cache.mkdir(exist_ok=True)
    (empty_cache / f"vectors-{encoder.IDENTITY}.sqlite").write_text("damaged " * 50)
    with pytest.raises(InputError, match=r"sqlite: .* Delete it"):
        vectors_of([Passage.whole(["storm"])])
