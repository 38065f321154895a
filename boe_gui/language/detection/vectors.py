"""The shipped tagger's encoder as a source of word vectors, so that raw text is encoded only once."""

from collections.abc import Iterator, Sequence

from boe_gui.corpus import InputError, Progress
from boe_gui.language.encoder.vectors import Floats, Text, WordEncoder

from .loading import shipped_encoder
from .words import word_of

ENCODER_DIGEST = "602f1e6acadc00e5"  # of the encoder that the model plus-small was trained with


def _encode(texts: Sequence[Text], progress: Progress) -> Iterator[tuple[int, Floats]]:
    progress("Loading the encoder", 0, 0)
    try:
        encoder = shipped_encoder()
    except InputError as error:
        raise InputError(f"{error} Choose the model plus-words, which needs no encoder.") from error
    if encoder.digest != ENCODER_DIGEST:
        raise InputError(
            "The tagger's encoder is not the one that this model was trained with. Install the program "
            "again, or choose the model plus-words, which needs no encoder."
        )
    return enumerate(encoder.vectors([word_of(word) for word in text] for text in texts))


TAGGER = WordEncoder(f"tagger-{ENCODER_DIGEST}", 704, _encode)
