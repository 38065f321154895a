"""What a tagger sees of each word of a sentence.

Stored weights are keyed by these names: a change here needs a new `storage.VERSION` and new taggers.
"""

from collections.abc import Sequence

from .senses import phrase_kind
from .words import Word

# Outside the validated sentences ECB+ is marked more sparsely. This feature takes the blame for that in
# training, and is never set afterwards.
UNCHECKED = "unchecked"

_EDGE = Word(*["^"] * len(Word._fields))


def traits(words: Sequence[Word]) -> list[list[str]]:
    """The few features, of few values each, that the encoder reads beside the lower-case word pieces."""
    long_words = [word for word in words if len(word.text) > 3 and word.text.isalpha()]
    headline = sum(word.shape[0] == "X" for word in long_words) > 0.8 * len(long_words)
    return [
        [
            f"shape={word.shape}",
            f"capital={word.shape[0] == 'X'},{headline or place == 0}",
            f"tag={word.tag}",
            f"lower_tag={word.lower_tag}",
            f"noun={word.noun_class}",
            f"verb={word.verb_class}",
            f"usage={word.usage}",
            f"eventive={word.eventive}",
            f"opens={phrase_kind(f'{word.lemma}_{after.text}')}",
            f"closes={phrase_kind(f'{before.lemma}_{word.text}')}",
        ]
        for place, (before, word, after) in enumerate(
            zip([_EDGE, *words], words, [*words[1:], _EDGE], strict=False)
        )
    ]


def features(words: Sequence[Word]) -> list[list[str]]:
    """The same number of features for every word."""
    padded = [_EDGE, _EDGE, *words, _EDGE, _EDGE]
    return [[*own, *_in_context(*padded[place : place + 5])] for place, own in enumerate(traits(words))]


def _in_context(far_before: Word, before: Word, word: Word, after: Word, far_after: Word) -> list[str]:
    return [
        "bias",
        f"w={word.text}",
        f"l={word.lemma}",
        f"end2={word.text[-2:]}",
        f"end3={word.text[-3:]}",
        f"end4={word.text[-4:]}",
        f"start4={word.text[:4]}",
        f"n,x={word.noun_class} {word.shape}",
        f"w-1={before.text}",
        f"w+1={after.text}",
        f"l-2={far_before.lemma}",
        f"l+2={far_after.lemma}",
        f"w-1,w={before.text} {word.text}",
        f"l,w+1={word.lemma} {after.text}",
        f"t-1={before.lower_tag}",
        f"t+1={after.lower_tag}",
        f"t-2,t-1={far_before.tag} {before.tag}",
        f"t-1,t={before.tag} {word.tag}",
        f"t,t+1={word.tag} {after.tag}",
        f"t+1,t+2={after.tag} {far_after.tag}",
        f"t-1,u={before.lower_tag} {word.usage}",
        f"u,t+1={word.usage} {after.lower_tag}",
        f"x-1,x,x+1={before.shape} {word.shape} {after.shape}",
        f"n-1={before.noun_class}",
        f"n+1={after.noun_class}",
        f"n+2={far_after.noun_class}",
        f"t,n+1={word.tag} {after.noun_class}",
        f"n,t+1={word.noun_class} {after.tag}",
        f"w-1,x={before.text} {word.shape}",
        f"w,x+1={word.text} {after.shape}",
    ]
