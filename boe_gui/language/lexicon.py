"""Tags, lemmas and synsets, computed once and then recalled."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from boe_gui.corpus import Progress, Token, silent
from boe_gui.system.parallel import each

from . import headlines, word_cache, wordnet

_BATCH = 500  # a cancelled run keeps the batches that it finished


class Word(NamedTuple):
    lemma: str
    tag: str


class Senses(NamedTuple):
    glosses: Mapping[str, str]  # by synset name
    ancestors: Mapping[str, Mapping[str, int]]  # part of speech → ancestor → fewest steps up to it


def _key(sentence: Sequence[Token]) -> str:
    text = "\0".join(token.text for token in sentence)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]


class Lexicon:
    """`pinned` holds a project's own lemmas, which outrank whatever today's tagger would say."""

    def __init__(self, pinned: Mapping[str, Iterable[Sequence[str]]] | None = None) -> None:
        self._words = {key: _as_words(words) for key, words in (pinned or {}).items()}
        self._senses: dict[str, Senses] = {}

    def merged(self, *others: "Lexicon") -> "Lexicon":
        """A new lexicon that knows all that these do. Where they differ, this one's lemmas stay."""
        whole = Lexicon()
        for part in (*others, self):
            whole._words.update(part._words)
            whole._senses.update(part._senses)
        return whole

    def pins(self) -> dict[str, tuple[Word, ...]]:
        return dict(self._words)

    def words(self, sentence: Sequence[Token]) -> tuple[Word, ...]:
        key = _key(sentence)
        if key not in self._words:
            self.prepare_words([sentence])
        return self._words[key]

    def senses(self, lemma: str) -> Senses:
        if lemma not in self._senses:
            self.prepare_senses([lemma])
        return self._senses[lemma]

    def prepare_words(self, sentences: Iterable[Sequence[Token]], progress: Progress = silent) -> None:
        """Looks many sentences up at once, which is far quicker than one by one."""
        usual: dict[str, list[str]] = {}
        capitalized: dict[str, list[str]] = {}
        for sentence in sentences:
            if (key := _key(sentence)) not in self._words:
                words = [token.text for token in sentence]
                # Only raw text is recased: the shipped models learnt from ECB+ as it is spelt.
                is_raw = bool(sentence) and sentence[0].offset is not None
                (capitalized if is_raw and headlines.needs_recasing(words) else usual)[key] = words
        for kind, wanted, lemmatize in (
            ("words-1", usual, wordnet.lemmatize),
            ("recased-words-1", capitalized, _lemmatize_recased),
        ):
            for key, found in _fetch(kind, wanted, lemmatize, "Finding lemmas", progress):
                self._words[key] = _as_words(found)

    def prepare_senses(self, lemmas: Iterable[str], progress: Progress = silent) -> None:
        wanted = {lemma: lemma for lemma in lemmas if lemma not in self._senses}
        for lemma, found in _fetch("senses-2", wanted, wordnet.senses, "Looking up WordNet", progress):
            self._senses[lemma] = Senses(*found)


def _lemmatize_recased(words: Sequence[str]) -> list[tuple[str, str]]:
    return wordnet.lemmatize(headlines.recased(words))


def _as_words(pairs: Iterable[Sequence[str]]) -> tuple[Word, ...]:
    return tuple(map(Word._make, pairs))


def _fetch(
    kind: str, inputs: Mapping[str, Any], compute: Callable[[Any], Any], stage: str, progress: Progress
) -> Iterator[tuple[str, Any]]:
    keys = list(inputs)
    missing = []
    for start in range(0, len(keys), _BATCH):
        progress(stage, start, len(keys))
        known = word_cache.recall(kind, keys[start : start + _BATCH])
        yield from known.items()
        if batch := {key: inputs[key] for key in keys[start : start + _BATCH] if key not in known}:
            missing.append(batch)
    if missing:
        for fresh in each(partial(_compute, compute), missing, stage, progress):
            word_cache.remember(kind, fresh)
            yield from fresh.items()


def _compute(compute: Callable[[Any], Any], batch: Mapping[str, Any], progress: Progress) -> dict[str, Any]:
    computed: dict[str, Any] = {}
    for key, given in batch.items():
        progress("", len(computed), len(batch))
        computed[key] = compute(given)
    return computed
