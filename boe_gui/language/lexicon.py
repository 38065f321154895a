"""Each word's lemma and tag in its sentence."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from boe_gui.corpus import Document, Progress, Token, TypedFiller, silent
from boe_gui.corpus.packing import digest, packed, unpacked
from boe_gui.system.kept import Kept

from . import headlines, wordnet

_KEYS = Kept("document keys", str)


class Word(NamedTuple):
    lemma: str
    tag: str


_Words = tuple[Word, ...]


def _key(words: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(words).encode(errors="replace")).hexdigest()[:24]


class Lexicon:
    """`pinned` holds a project's own lemmas, which outrank whatever today's tagger would say."""

    def __init__(self, pinned: Iterable[tuple[str, Sequence[Sequence[str]]]] = ()) -> None:
        self._words = {key: packed(words) for key, words in pinned}  # millions, of which few are read
        self._keys: dict[str, str] = {}  # by the document's fingerprint

    def __eq__(self, other: object) -> bool:
        """By value, as all else that a project holds."""
        return isinstance(other, Lexicon) and self._words == other._words

    def merged(self, *others: "Lexicon") -> "Lexicon":
        """A new lexicon that knows all that these do. Where they differ, this one's lemmas stay."""
        whole = Lexicon()
        for part in (*others, self):
            whole._words.update(part._words)
            whole._keys.update(part._keys)
        return whole

    def only(self, documents: Sequence[Document]) -> "Lexicon":
        """What it knows of these documents, which is little enough to send to another process."""
        part = Lexicon()
        read = (
            words
            for one in documents
            for words in (*one.tokens.words_by_sentence().values(), *_typed_words(one))
        )
        part._words = {key: self._words[key] for key in map(_key, read) if key in self._words}
        part._keys = dict(zip((one.fingerprint for one in documents), self.keys_of(documents), strict=True))
        return part

    def pins(self, beyond: "Lexicon | None" = None) -> dict[str, tuple[Word, ...]]:
        """All, or those that the other lexicon lacks."""
        known = beyond._words if beyond else {}
        return {key: _unpacked(words) for key, words in self._words.copy().items() if key not in known}

    def words(self, sentence: Sequence[Token]) -> tuple[Word, ...]:
        return _unpacked(self._packed(sentence))

    def _packed(self, sentence: Sequence[Token]) -> bytes:
        words = [token.text for token in sentence]
        if (key := _key(words)) not in self._words:
            # Only raw text is recased: the shipped models learnt from ECB+ as it is spelt.
            if sentence and sentence[0].offset is not None and headlines.needs_recasing(words):
                words = headlines.recased(words)
            self._words[key] = packed(wordnet.lemmatize(words))
        return self._words[key]

    def learn(self, documents: Sequence[Document], progress: Progress = silent) -> None:
        """Finds the lemmas that a model may read in these documents, so that they can be pinned."""
        for done, document in enumerate(documents):
            progress("Finding lemmas", done, len(documents))
            self._learnt(document)

    def keys_of(self, documents: Sequence[Document], progress: Progress = silent) -> list[str]:
        """A digest of each document with its lemmas, which is all that work on that document depends on."""

        def made(wanted: Sequence[Document]) -> Iterator[str]:
            for done, document in enumerate(wanted):
                progress("Finding lemmas", done, len(wanted))
                yield digest(document.fingerprint, self._learnt(document))

        fresh: list[Document] = []
        for done, document in enumerate(documents):
            if document.fingerprint not in self._keys:
                progress("Reading documents", done, len(documents))
                if self._words and any(pinned := self._pinned(document)):
                    lemmas = self._learnt(document) if None in pinned else pinned
                    self._keys[document.fingerprint] = digest(document.fingerprint, lemmas)
                else:
                    fresh.append(document)
        if prints := [document.fingerprint for document in fresh]:
            self._keys.update(zip(prints, _KEYS.each(prints, fresh, made), strict=True))
        return [self._keys[document.fingerprint] for document in documents]

    def _learnt(self, document: Document) -> list[bytes]:
        return list(map(self._packed, (*sentences_read(document), *_typed_tokens_in(document))))

    def _pinned(self, document: Document) -> list[bytes | None]:
        """As `_learnt`, with None for what it lacks. It is quicker, since it makes no tokens."""
        words = document.tokens.words_by_sentence()
        read = (*map(words.__getitem__, _numbers_read(document)), *_typed_words(document))
        return list(map(self._words.get, map(_key, read)))


def sentences_read(document: Document) -> list[tuple[Token, ...]]:
    """Those that hold a word of a mention that counts, or of one that a person put in a template."""
    return [document.sentences[number] for number in _numbers_read(document)]


def _numbers_read(document: Document) -> list[int]:
    return document.tokens.sentences_with([id for mention in document.mentions_read for id in mention.tokens])


def typed_tokens(typed: TypedFiller) -> tuple[Token, ...]:
    return tuple(Token(0, 0, word) for word in re.findall(r"\w+", typed.text))


def _typed_tokens_in(document: Document) -> list[tuple[Token, ...]]:
    return [typed_tokens(filler) for mention in document.mentions for filler in mention.typed_fillers]


def _typed_words(document: Document) -> list[list[str]]:
    return [[token.text for token in tokens] for tokens in _typed_tokens_in(document)]


def _unpacked(words: bytes) -> tuple[Word, ...]:
    return unpacked(_Words, words)
