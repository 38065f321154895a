"""The weighting of words in these models' step 1. It knows neither dates nor common words."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Document
from boe_gui.model.plus.stories.merging import MergeRule
from boe_gui.model.plus.stories.profiles import (
    EVENT_NAMES,
    NAMES,
    SOURCES,
    TEXT,
    Profiles,
    counted,
    prose,
)
from boe_gui.model.plus.stories.word_counts import Key, Vocabulary

_UNSEEN_DOCUMENTS = 100
# A name in a third of a large collection is its subject, and must hold its story together.
_SUBJECT_SHARE, _SUBJECT_COUNTS_AS = 0.33, 0.02


class ForestModelProfiles(Profiles):
    rule = MergeRule(least_similarity=0.15, share_of_cohesion=0.9, reads_dates=False)
    sources = tuple(source for source in SOURCES if source.name != "word_pairs")

    def text_counts(self, document: Document) -> Counter[Key]:
        text = [word for sentence in prose(document).values() for word in sentence]
        with_actions = dict.fromkeys(document.sentence_of(action) for action in document.actions)
        event_text = [token.text for number in with_actions for token in document.sentences[number]]
        names, event_names = (
            (word for word in each if not word[:1].islower()) for each in (text, event_text)
        )
        return Counter(counted(TEXT, text) | counted(NAMES, names) | counted(EVENT_NAMES, event_names))

    def rarities(self, keys: Vocabulary, documents_with: NDArray[Any], documents: int) -> NDArray[Any]:
        total = documents + _UNSEEN_DOCUMENTS
        is_name = np.isin(keys.sources, (NAMES, EVENT_NAMES))
        documents_with = documents_with.copy()
        documents_with[is_name & (documents_with > _SUBJECT_SHARE * total)] = _SUBJECT_COUNTS_AS * total
        return np.asarray(
            (1 + np.log(total / (1 + documents_with))) ** 1.75 * np.where(documents_with == 1, 0.3, 1)
        )
