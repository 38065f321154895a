"""Tags a document."""

import re
from collections.abc import Sequence
from itertools import chain, tee

import numpy as np

from boe_gui.corpus import Document, Mention, Origin, Progress, Span, Token, silent

from .features import features
from .lattice import best_stretches
from .tagger import Tagger
from .vectors import ENCODER_DIGEST, TAGGER
from .words import word_of

LEAST_CONFIDENCE = 0.35
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]")


def detect(document: Document, tagger: Tagger, *, progress: Progress = silent) -> tuple[Mention, ...]:
    """The mentions of the used sentences, in reading order. No two overlap.

    Each sentence is tagged by itself, and the document's own mentions play no part.
    """
    sentences = [
        tokens for number, tokens in document.sentences.items() if document.uses(number) and _is_prose(tokens)
    ]
    ahead, behind = tee([word_of(token.text) for token in tokens] for tokens in sentences)
    scores, encoded = [], {}
    for done, (vectors, words) in enumerate(zip(tagger.vectors(ahead), behind, strict=True)):
        progress("Detecting mentions", done, len(sentences))
        encoded[tuple(token.text for token in sentences[done])] = vectors
        scores.append(tagger.weights.scores(features(words), vectors))
    if tagger.encoder and tagger.encoder.digest == ENCODER_DIGEST:
        TAGGER.remember(encoded)  # for the model plus-small
    if not sentences:
        return ()
    lengths, tokens = list(map(len, sentences)), list(chain.from_iterable(sentences))
    found = best_stretches(np.concatenate(scores), lengths, tagger.weights.transitions, LEAST_CONFIDENCE)
    mentions = []
    for (start, stop, slot), chance in found.items():
        if _has_word(tokens[start:stop]):
            span = Span(document.name, tuple(token.id for token in tokens[start:stop]))
            mentions.append(
                Mention(span.first_id, *span, slot, origin=Origin.DETECTED, confidence=round(chance, 4))
            )
    return tuple(mentions)


def _has_word(tokens: Sequence[Token]) -> bool:
    return any(_WORD.search(token.text) for token in tokens)


def _is_prose(tokens: Sequence[Token]) -> bool:
    """Half of the ECB+ files open with their web address, split into words as if it were a sentence."""
    split_address = tokens[0].offset is None and _WEB_ADDRESS.fullmatch("".join(t.text for t in tokens[:4]))
    return _has_word(tokens) and not split_address
