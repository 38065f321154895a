"""Names that people can read, for clusters and chains that have only numbers."""

import math
from collections import Counter
from collections.abc import Sequence

from boe_gui.corpus import Corpus, Document
from boe_gui.language.stop_words import is_stop_word
from boe_gui.model.resolution import Prediction

_WORDS_IN_A_NAME = 3
_NAME_WEIGHT = 1.5
_MENTIONS_READ = 50


def cluster_names(corpus: Corpus, prediction: Prediction) -> dict[int, str]:
    """Each cluster's telling words: those that many of its documents have, and few other clusters."""
    counts: dict[int, Counter[str]] = {cluster: Counter() for cluster in prediction.cluster_members}
    spelling: dict[str, str] = {}
    for name, cluster in prediction.cluster_of.items():
        if document := corpus.document.get(name):
            words = _words(document)
            counts[cluster].update(words.keys())
            spelling |= {key: word for key, word in words.items() if key not in spelling or word.islower()}
    spread = Counter(word for words in counts.values() for word in words)
    names = {}
    # A word that is never in lower case is a name, and tells more.
    weight = {
        word: math.log((1 + len(counts)) / clusters) * (1 if spelling[word].islower() else _NAME_WEIGHT)
        for word, clusters in spread.items()
    }
    for cluster, count in counts.items():
        telling = sorted(count, key=lambda word: -count[word] * weight[word])
        names[cluster] = ", ".join(map(spelling.__getitem__, telling[:_WORDS_IN_A_NAME]))
    return {cluster: name or prediction.cluster_members[cluster][0] for cluster, name in names.items()}


def _words(document: Document) -> dict[str, str]:
    texts = (document.token[token].text for mention in document.used_mentions for token in mention.tokens)
    return {text.lower(): text for text in texts if len(text) > 2 and not is_stop_word(text.lower())}


def chain_name(corpus: Corpus, members: Sequence[str]) -> str:
    """The commonest wording among a chain's mentions."""
    mentions = filter(None, map(corpus.mention, members[:_MENTIONS_READ]))
    texts = Counter(corpus.text_of(mention).lower() for mention in mentions)
    return texts.most_common(1)[0][0] if texts else "(deleted)"
