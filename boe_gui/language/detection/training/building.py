"""Builds the taggers from an annotated corpus."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from boe_gui.corpus import Document, InputError, Origin, Progress, silent
from boe_gui.language.detection.encoder import Encoder
from boe_gui.language.detection.loading import known_name, weights_file
from boe_gui.language.detection.storage import as_stored
from boe_gui.language.detection.tagger import ENCODER, Tagger
from boe_gui.language.detection.tags import Floats
from boe_gui.language.detection.weights import Weights
from boe_gui.system.files import not_written, write_whole

from .examples import Example, annotated_examples
from .learning import Schedule, learn

BASE_MODEL = "intfloat/e5-small-v2"
EPOCHS = 5
_SCHEDULE = Schedule(
    passes=8, batch_words=600, rate=0.03, head_rate=0, dropout=0.15, least_count=2, inertia=0
)
# The two are trained apart and their scores added: trained together, the encoder leaves the words no work.
_ENCODER_SHARE = 0.55
_WORDS_SHARE = 0.3
_TRAINING_PACKAGES = ("torch", "transformers", "onnx")


def train_tagger(
    name: str,
    documents: Iterable[Document],
    out: Path,
    progress: Progress = silent,
    *,
    base: str = BASE_MODEL,
    epochs: int = EPOCHS,
) -> Tagger:
    """Writes one of `TAGGERS` into the folder `out`, where `load_tagger(name, folder=out)` finds it.

    `base`, the BERT model to start from, and `epochs` concern the encoder alone.
    """
    name = known_name(name)
    if name == ENCODER and (missing := [package for package in _TRAINING_PACKAGES if not find_spec(package)]):
        raise InputError(
            f"Training the encoder needs {', '.join(missing)}. Install Bag of Events with its “train” extra."
        )
    annotated = [document for document in map(_without_guesses, documents) if document.mentions]
    if not annotated:
        raise InputError("None of these documents has an annotated mention to learn from.")
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise not_written(out, error) from error

    examples = annotated_examples(annotated)
    weights, encoder = word_weights(examples, progress), None
    if name == ENCODER:
        from .export import write_encoder
        from .fine_tuning import fine_tune, load_base

        bert, tokenizer = load_base(base)
        network, trait_ids = fine_tune(bert, tokenizer, examples, epochs, progress)
        progress("Writing the encoder", 0, 0)
        write_encoder(network, trait_ids, tokenizer, out)
        encoder = Encoder(out)
        weights = blended(
            weights, network.tag_weights().detach().numpy(), network.transitions.detach().numpy()
        )
    tagger = Tagger(as_stored(weights), encoder, tuple(sorted({document.digest for document in annotated})))
    write_whole(weights_file(out, name), tagger.to_bytes())
    return tagger


def word_weights(examples: Sequence[Example], progress: Progress) -> Weights:
    no_vectors = [np.zeros((len(example.words), 0), dtype=np.float32) for example in examples]
    return learn(Weights.blank(), examples, no_vectors, _SCHEDULE, progress)


def blended(words: Weights, head: Floats, transitions: Floats) -> Weights:
    return replace(
        words,
        rows=_WORDS_SHARE * words.rows,
        head=_ENCODER_SHARE * head,
        transitions=_WORDS_SHARE * words.transitions + _ENCODER_SHARE * transitions,
    )


def _without_guesses(document: Document) -> Document:
    """A sentence that still holds a detected mention has not been checked, and is no example."""
    guessed = {document.sentence_of(m) for m in document.mentions if m.origin is Origin.DETECTED}
    return replace(
        document, mentions=tuple(m for m in document.mentions if document.sentence_of(m) not in guessed)
    )
