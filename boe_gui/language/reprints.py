"""Finds the documents that are one text in several outlets, so that they count as one voice."""

from collections import Counter
from collections.abc import Iterable, Sequence

from boe_gui.corpus import Document

_SHARED = 0.7  # of a reprint's words stand in sentences of the original; outlets cut, and add a headline


def originals(documents: Iterable[Document]) -> dict[str, str]:
    """For each document's name, that of the longest document of which it is a reprint, or else its own."""
    printed_in: dict[str, str] = {}
    original: dict[str, str] = {}
    for document in sorted(documents, key=lambda one: (-len(one.tokens), one.digest, one.name)):
        sentences = {
            " ".join(words).lower(): len(words)
            for tokens in document.tokens.words_by_sentence().values()
            for words in [list(filter(str.isalnum, tokens))]
        }
        shared: Counter[str] = Counter()
        for sentence in filter(printed_in.__contains__, sentences):
            shared[printed_in[sentence]] += sentences[sentence]
        most = max(shared, key=lambda name: (shared[name], name), default=document.name)
        is_reprint = shared[most] >= _SHARED * sum(sentences.values())
        original[document.name] = most if is_reprint else document.name
        for sentence in sentences:
            printed_in.setdefault(sentence, original[document.name])
    return original


def shares_of_voice(documents: Sequence[Document]) -> dict[str, float]:
    """By name. Five copies of one text have a fifth each."""
    if len(documents) == 1:
        return {documents[0].name: 1}
    original = originals(documents)
    copies = Counter(original.values())
    return {name: 1 / copies[first] for name, first in original.items()}
