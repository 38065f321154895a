"""Tells whether a text is in English, the only language that the taggers and models know."""

import re
from functools import cache
from typing import Any

_SAMPLE = 2000  # characters
_FEWEST_LETTERS = 30  # a shorter text cannot be judged
_LEAST_CHANCE = 0.99  # that the text is not English
_ENGLISH = ("en", "pcm")  # the model often takes a headline for Nigerian Pidgin
# No other language has these as common words. A text rich in them needs no model, which is slow to load.
_ONLY_ENGLISH = re.compile(r"\b(the|and|were|with|that|from|have|said|after|his|they|this|been|who|which)\b")
_ENGLISH_SHARE = 0.06


def foreign_language(text: str) -> str | None:
    """The ISO 639 code of the text's language. None for English, and where there is doubt."""
    sample = text[:_SAMPLE].lower()
    if sum(map(str.isalpha, sample)) < _FEWEST_LETTERS:
        return None
    if len(_ONLY_ENGLISH.findall(sample)) >= _ENGLISH_SHARE * len(sample.split()):
        return None
    ranked = _identifier().rank(sample)
    english = sum(chance for code, chance in ranked if code in _ENGLISH)
    return str(ranked[0][0]) if 1 - english > _LEAST_CHANCE else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
