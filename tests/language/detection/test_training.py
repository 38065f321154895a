"""Training from nothing, on the sample corpus."""

from dataclasses import replace
from importlib import resources

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from boe_gui.cli.commands.train_tagger import train_tagger as command
from boe_gui.corpus import Document, InputError, Mention, Origin, Slot, Token, Tokens
from boe_gui.language.detection import detect, load_tagger, train_tagger
from boe_gui.language.detection.loading import shipped_folder
from boe_gui.language.detection.tags import Stretch, tags_of
from boe_gui.language.detection.training.examples import annotated_examples
from tests.benchmarks.tagger_accuracy import accuracy_by_slot


def action_f1(documents, tagger):
    key = [m for doc in documents for m in doc.used_mentions]
    return accuracy_by_slot(key, [m for doc in documents for m in detect(doc, tagger)])[Slot.ACTION].f1


def test_accuracy_needs_both_span_and_slot():
    def marks(*pairs):
        return [Mention("", "doc", tokens, slot) for tokens, slot in pairs]

    key = marks(((1,), Slot.ACTION), ((2, 3), Slot.ACTION), ((5,), Slot.ACTION), ((7,), Slot.ACTION))
    scores = accuracy_by_slot(key, marks(((1,), Slot.ACTION), ((2,), Slot.ACTION), ((5,), Slot.TIME)))
    assert scores[Slot.ACTION] == pytest.approx((50, 25, 100 / 3))
    assert scores[Slot.TIME] == scores[Slot.HUMAN] == (0, 0, 0)


def test_unannotated_sentences_are_no_examples_and_a_gap_ends_a_mention():
    words = [(0, "Nobody"), (0, "marked"), (1, "She"), (1, "checked"), (1, "herself"), (1, "in")]
    tokens = tuple(Token(number, *word) for number, word in enumerate(words))
    (example,) = annotated_examples(
        [Document("doc", Tokens.of(tokens), (Mention("m", "doc", (3, 5), Slot.ACTION),))]
    )
    assert example.tags.tolist() == tags_of(4, [Stretch(1, 2, Slot.ACTION)]).tolist()


def test_the_command_trains_a_tagger_that_loads(sample, tmp_path):
    app = typer.Typer()
    app.command()(command)
    source = resources.files("boe_gui.resources") / "sample"
    result = CliRunner().invoke(app, [str(source), "--out", str(tmp_path / "new")])
    assert result.exit_code == 0, result.output
    tagger = load_tagger(folder=tmp_path / "new")
    assert set(tagger.trained_on) == {doc.digest for doc in sample.documents}
    assert action_f1(sample.documents, tagger) > 85


def test_the_order_of_the_documents_changes_nothing(sample, tmp_path):
    documents = sample.documents[:6]
    first, second = (train_tagger("words", order, tmp_path) for order in (documents, documents[::-1]))
    assert first.to_bytes() == second.to_bytes()


def test_detected_mentions_are_not_learnt_from(sample, tmp_path):
    doc = sample.documents[0]
    guessed = replace(doc, mentions=tuple(m.changed(origin=Origin.DETECTED) for m in doc.mentions))
    with pytest.raises(InputError, match="annotated mention"):
        train_tagger("words", [guessed], tmp_path)


def test_an_output_folder_that_is_a_file_is_refused_before_training(sample, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        train_tagger("words", sample.documents, tmp_path / "file", lambda *_: pytest.fail("it began"))


@pytest.fixture
def small_bert(tmp_path):
    """An untrained model with the real vocabulary, so that no download is needed."""
    torch = pytest.importorskip("torch", reason="need the extra `train`")
    transformers = pytest.importorskip("transformers", reason="need the extra `train`")
    torch.manual_seed(0)
    config = transformers.BertConfig(
        hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64
    )
    transformers.BertModel(config).save_pretrained(tmp_path / "base")
    vocabulary = str(shipped_folder() / "encoder-tokenizer.json")
    transformers.PreTrainedTokenizerFast(tokenizer_file=vocabulary).save_pretrained(tmp_path / "base")
    return str(tmp_path / "base")


def test_an_encoder_is_fine_tuned_exported_and_loaded(sample, small_bert, tmp_path):
    documents = sample.documents[:12]
    train_tagger("encoder", documents, tmp_path / "new", base=small_bert, epochs=60)
    tagger = load_tagger("encoder", folder=tmp_path / "new")
    without_words = replace(
        tagger.weights, rows=np.zeros_like(tagger.weights.rows), head=2 * tagger.weights.head
    )
    assert action_f1(documents, replace(tagger, weights=without_words)) > 60


def test_a_folder_without_a_model_is_refused(sample, small_bert, tmp_path):
    with pytest.raises(InputError, match="base model cannot be loaded"):
        train_tagger("encoder", sample.documents[:1], tmp_path / "new", base=str(tmp_path))
