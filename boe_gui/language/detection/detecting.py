"""Tags documents."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, tee

import numpy as np

from boe_gui.corpus import Document, Mention, Origin, Progress, Span, Token, silent
from boe_gui.system.blas import one_thread

from .features import features
from .lattice import best_stretches
from .tagger import Tagger
from .tags import Floats
from .vectors import ENCODER_DIGEST, TAGGER
from .words import word_of

LEAST_CONFIDENCE = 0.35
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]")

_Sentences = Sequence[Sequence[Token]]


def detect(document: Document, tagger: Tagger, *, progress: Progress = silent) -> tuple[Mention, ...]:
    """The mentions of the used sentences, in reading order. No two overlap.

    Each sentence is tagged by itself, and the document's own mentions play no part.
    """
    (mentions,) = detect_each([document], tagger, progress)
    return mentions


def detect_each(
    documents: Sequence[Document], tagger: Tagger, progress: Progress = silent
) -> Iterator[tuple[Mention, ...]]:
    """`detect` for each document. The encoder goes on to the next while one is finished."""
    prose, prose_ahead = tee(map(_prose, documents))
    ahead, behind = tee([word_of(t.text) for t in tokens] for tokens in chain.from_iterable(prose_ahead))
    coming = zip(tagger.vectors(ahead), behind, strict=True)
    for document, sentences in zip(documents, prose, strict=True):
        scores, encoded = [], {}
        with one_thread():
            for done, (vectors, words) in enumerate(islice(coming, len(sentences))):
                progress("Detecting mentions", done, len(sentences))
                encoded[tuple(token.text for token in sentences[done])] = vectors
                scores.append(tagger.weights.scores(features(words), vectors))
        if tagger.encoder and tagger.encoder.digest == ENCODER_DIGEST:
            TAGGER.remember(encoded)  # for the model plus-small
        yield tuple(_mentions(document.name, sentences, np.concatenate(scores), tagger)) if scores else ()


def _mentions(doc: str, sentences: _Sentences, scores: Floats, tagger: Tagger) -> Iterator[Mention]:
    lengths, tokens = list(map(len, sentences)), list(chain.from_iterable(sentences))
    found = best_stretches(scores, lengths, tagger.weights.transitions, LEAST_CONFIDENCE)
    for (start, stop, slot), chance in found.items():
        if _has_word(tokens[start:stop]):
            span = Span(doc, tuple(token.id for token in tokens[start:stop]))
            yield Mention(span.first_id, *span, slot, origin=Origin.DETECTED, confidence=round(chance, 4))


def _prose(document: Document) -> _Sentences:
    return [
        tokens for number, tokens in document.sentences.items() if document.uses(number) and _is_prose(tokens)
    ]


def _has_word(tokens: Sequence[Token]) -> bool:
    return any(_WORD.search(token.text) for token in tokens)


def _is_prose(tokens: Sequence[Token]) -> bool:
    """Half of the ECB+ files open with their web address, split into words as if it were a sentence."""
    split_address = tokens[0].offset is None and _WEB_ADDRESS.fullmatch("".join(t.text for t in tokens[:4]))
    return _has_word(tokens) and not split_address
