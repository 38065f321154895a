"""A tagger: linear weights over word features and, if it has an encoder, over its vectors too."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from boe_gui.corpus.wording import counted

from . import storage
from .encoder import Encoder
from .tags import Floats
from .weights import Weights
from .words import Word

ENCODER, WORDS = "encoder", "words"
TAGGERS = {ENCODER: "Fine-tuned encoder", WORDS: "Word-feature tagger"}  # the better first


@dataclass(frozen=True, eq=False)
class Tagger:
    weights: Weights
    encoder: Encoder | None
    trained_on: tuple[str, ...]  # digests of the documents, so that a score on one of them can be flagged
    corrected_sentences: int = 0  # how many it was retrained on
    fallback_reason: str = ""  # why it stands in for a better one

    @property
    def name(self) -> str:
        return ENCODER if self.encoder else WORDS

    @property
    def description(self) -> str:
        count = self.corrected_sentences
        retrained = f", retrained on {counted(count, 'corrected sentence')}" if count else ""
        reason = f". {self.fallback_reason}" if self.fallback_reason else ""
        return f"{TAGGERS[self.name]}{retrained}{reason}"

    def to_bytes(self) -> bytes:
        """Everything but the encoder, which is named by its digest."""
        header = storage.Header(
            encoder=self.encoder.digest if self.encoder else None,
            trained_on=self.trained_on,
            corrected_sentences=self.corrected_sentences,
        )
        return storage.pack(header, self.weights)

    def vectors(self, sentences: Iterable[Sequence[Word]]) -> Iterator[Floats]:
        if self.encoder:
            return self.encoder.vectors(sentences)
        return (np.zeros((len(words), 0), dtype=np.float32) for words in sentences)
