"""How alike two mentions' documents are, which helps where step 1 has joined two look-alike stories."""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np

from boe_gui.corpus import Document
from boe_gui.model.plus.stories.common_words import common_words
from boe_gui.model.plus.stories.profiles import content_word

from .base import PlusFeature
from .mention_context import Bag
from .pair_block import Matrix, PairBlock, spread

_NEAREST = 3  # documents
_OPENING = 1000  # tokens


def _bag(document: Document, counts: Callable[[str], bool]) -> Bag:
    texts = document.tokens.words[:_OPENING]
    uses, common = Counter(map(content_word, filter(counts, texts))), common_words()
    return {word: (1 + math.log(n)) * (1 - common.get(word, 0)) ** 2 for word, n in uses.items() if word}


def _features(name: str, what: str, counts: Callable[[str], bool]) -> tuple[PlusFeature, PlusFeature]:
    def between_documents(block: PairBlock) -> Matrix:
        return block.document_overlap(name, lambda document: _bag(document, counts))

    def plain(block: PairBlock) -> Matrix:
        return spread(between_documents(block), block.document)

    def relative(block: PairBlock) -> Matrix:
        similar = between_documents(block)
        others = (similar - np.diag(similar.diagonal()))[:, : block.document[: block.members].max() + 1]
        usual = np.sort(others, axis=1)[:, -_NEAREST:].mean(axis=1) + 0.02
        ratio = np.minimum(similar / np.sqrt(np.outer(usual, usual)), 1.5)
        np.fill_diagonal(ratio, 1)
        return spread(ratio, block.document)

    label = f"The {what} of their documents"
    return PlusFeature(name, None, label, plain), PlusFeature(
        f"{name}_relative", None, f"{label}, against their nearest ones", relative
    )


DOCUMENT_FEATURES = (
    *_features("document_names", "names and numbers", lambda text: not text[:1].islower()),
    *_features("document_words", "words", bool),
)
