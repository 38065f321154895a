"""Names a story as a person would: `Earthquake in Aceh`, `Warren Jeffs trial`, or by a headline."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, dropwhile, islice
from typing import NamedTuple

from boe_gui.corpus import Corpus, Document, Mention, Slot
from boe_gui.corpus.prose import mention_text
from boe_gui.language.stop_words import is_stop_word
from boe_gui.model.resolution import Prediction
from boe_gui.system.kept import Kept

from .naming import headline, is_telling

_DOCUMENTS_READ = 30
_SENTENCES_READ = 8
_DETERMINERS = frozenset(("a", "an", "the", "his", "her", "its", "their", "'s", "’s"))
_CAPITALISED = re.compile(r"\b[A-ZÀ-ÖØ-Þ][\w&-]*(?: [A-ZÀ-ÖØ-Þ][\w&-]*)*")
_SHORT_HEADLINE = 64  # letters
_NOUN_SHARE = 0.2  # of a wording's uses that must follow a determiner; headlines drop theirs
_RUNNER_UP = 0.5  # the least weight, against the best, of a wording that may stand in for it


class _Phrase(NamedTuple):
    slot: Slot
    text: str  # an action in lower case, or a proper name


class _Opening(NamedTuple):
    """What a document's first sentences could name its story by."""

    first: dict[_Phrase, int]  # the sentence in which each comes first
    actions: list[str]
    nouns: list[str]  # those actions that follow a determiner


_OPENINGS = Kept("openings", _Opening)


class _Story:
    def __init__(self, documents: Sequence[Document], openings: Iterable[_Opening]) -> None:
        self.documents = documents
        self.weights: dict[_Phrase, float] = defaultdict(float)  # the most for an early sentence
        self._uses: Counter[str] = Counter()
        self._noun_uses: Counter[str] = Counter()
        for first, actions, nouns in openings:
            self._uses.update(actions)
            self._noun_uses.update(nouns)
            for phrase, rank in first.items():
                self.weights[phrase] += 1 / math.sqrt(1 + rank)

    def is_noun(self, text: str) -> bool:
        return not text.endswith("ed") and self._noun_uses[text] >= _NOUN_SHARE * self._uses[text]

    def names(self, rarity: Mapping[_Phrase, float]) -> Iterator[str]:
        """The best first."""
        worth = {phrase: weight * rarity[phrase] for phrase, weight in self.weights.items()}
        ranked = sorted(worth, key=lambda phrase: (-worth[phrase], phrase))
        actions, named = (
            [p for p in group if worth[p] >= _RUNNER_UP * worth[group[0]]]
            for group in (
                [p for p in ranked if (p.slot is Slot.ACTION) is wanted] for wanted in (True, False)
            )
        )
        nouns = [action.text for action in actions[:6] if self.is_noun(action.text)]
        pairs = [(noun, name) for noun in nouns for name in named[:2]] if len(self.documents) > 1 else []

        def density(title: str) -> float:
            """Of telling phrases, with some patience for length."""
            held = (p for p in ranked[:12] if p.text.lower() in title.lower())
            return sum(map(worth.__getitem__, held)) / (len(title) + 20)

        yield from (
            f"{noun.capitalize()} in {name.text}" for noun, name in pairs if name.slot is Slot.LOCATION
        )
        titles = sorted(map(headline, self.documents), key=density, reverse=True)
        yield from (title for title in titles[:3] if len(title) <= _SHORT_HEADLINE)
        yield from (
            f"{_fullest(name, named)} {noun}" for noun, name in pairs if name.slot is not Slot.LOCATION
        )
        yield from titles


def story_names(
    corpus: Corpus, prediction: Prediction, known: Mapping[int, str] | None = None
) -> dict[int, str]:
    """By its most telling event and place or, failing those, a short headline, or an event and a name.

    A phrase is telling if it comes early in many of the story's documents, and in few other stories.
    The `known` stories keep their names.
    """
    names = dict(known or {})
    if names.keys() >= prediction.cluster_members.keys():
        return names
    read = {
        number: documents
        for number, members in prediction.cluster_members.items()
        if (documents := list(filter(None, map(corpus.document.get, members[:_DOCUMENTS_READ]))))
    }
    every = list(chain.from_iterable(read.values()))
    with closing(
        _OPENINGS.each([one.fingerprint for one in every], every, partial(map, _opening))
    ) as openings:
        stories = {number: _Story(some, islice(openings, len(some))) for number, some in read.items()}
    spread = Counter(phrase for story in stories.values() for phrase in story.weights)
    rarity = {phrase: 1 + math.log((1 + len(stories)) / count) for phrase, count in spread.items()}
    taken = set(names.values())
    for number, story in sorted(stories.items(), key=lambda item: -len(item[1].documents)):
        if number in names:
            continue
        free = (name for name in story.names(rarity) if name not in taken)
        names[number] = next(free, None) or next(story.names(rarity))
        taken.add(names[number])
    return names


def _opening(document: Document) -> _Opening:
    opening = _Opening({}, [], [])
    for rank, (_, mentions) in enumerate(islice(document.sentence_mentions(), _SENTENCES_READ)):
        for mention in mentions:
            if mention.slot is Slot.ACTION:
                opening.actions.append(text := mention_text(document, mention.tokens).lower())
                if _is_noun(document, mention, mentions):
                    opening.nouns.append(text)
                texts = [text] if is_telling(text) and "…" not in text else []
            else:
                texts = [] if mention.slot is Slot.TIME else list(_proper_names(document, mention))
            for text in texts:
                opening.first.setdefault(_Phrase(mention.slot, text), rank)
    return opening


def _is_noun(document: Document, action: Mention, sentence: Sequence[Mention]) -> bool:
    before = document.token.get(action.tokens[0] - 1)
    # In `the new phone` and `his pregnant wife`, the action only describes a participant.
    describes = any(m.tokens[0] == action.tokens[-1] + 1 and m.slot is not Slot.ACTION for m in sentence)
    return bool(before and before.text.lower() in _DETERMINERS and not describes)


def _proper_names(document: Document, mention: Mention) -> Iterator[str]:
    for found in _CAPITALISED.findall(mention_text(document, mention.tokens)):
        words = dropwhile(lambda word: is_stop_word(word.lower()), found.split())
        if len(text := " ".join(words)) > 1:
            yield text


def _fullest(name: _Phrase, others: Sequence[_Phrase]) -> str:
    """`Warren Jeffs`, though most documents go on to say `Jeffs`."""
    return next((other.text for other in others if other.text.endswith(f" {name.text}")), name.text)
