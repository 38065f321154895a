"""Finds words and mentions across the corpus."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from boe_gui.corpus import Corpus, Document, Mention, Progress, Slot, Span, silent
from boe_gui.language.lexicon import Lexicon


class By(StrEnum):
    WORD = "word"
    LEMMA = "lemma"
    CHAIN = "chain"
    NOTE = "note"


@dataclass(frozen=True)
class Query:
    """With no text, every mention of the slot is a hit."""

    text: str
    by: By = By.WORD
    slot: Slot | None = None


@dataclass(frozen=True)
class Hit:
    span: Span
    mention: Mention | None  # None for words that no mention holds
    note: str = ""


def search(
    corpus: Corpus,
    query: Query,
    lexicon: Lexicon,
    texts: Mapping[str, str],
    progress: Progress = silent,
) -> list[Hit]:
    """`texts` is the chain names or the notes to look in, by mention id or document name."""
    wanted = query.text.casefold().split()
    hits: list[Hit] = []
    for done, document in enumerate(corpus.documents):
        progress("Searching", done, len(corpus.documents))
        mentions = sorted(document.mentions, key=lambda mention: mention.tokens)
        if query.by is By.NOTE:
            hits += _by_note(document, mentions, wanted, texts)
        elif not wanted:
            hits += [Hit(mention.span, mention) for mention in mentions if query.slot]
        elif query.by is By.WORD:
            hits += _by_word(document, mentions, "".join(wanted))
        elif query.by is By.LEMMA:
            hits += [Hit(m.span, m) for m in mentions if set(wanted) <= set(lemmas_of(document, m, lexicon))]
        else:
            text = " ".join(wanted)
            hits += [Hit(m.span, m) for m in mentions if text in texts.get(m.id, "").casefold()]
    return [hit for hit in hits if query.slot is None or (hit.mention and hit.mention.slot is query.slot)]


def _by_note(
    document: Document, mentions: list[Mention], words: list[str], notes: Mapping[str, str]
) -> list[Hit]:
    """With no words, every note is a hit. One on the document stands at its first word."""
    places = {document.name: Hit(Span(document.name, (document.tokens[0].id,)), None)}
    places |= {mention.id: Hit(mention.span, mention) for mention in mentions if mention.id in notes}
    noted = ((hit, notes[key]) for key, hit in places.items() if key in notes)
    return [replace(hit, note=note) for hit, note in noted if all(word in note.casefold() for word in words)]


def lemmas_of(document: Document, mention: Mention, lexicon: Lexicon) -> list[str]:
    if mention.lemma:
        return mention.lemma.split()
    sentences = dict.fromkeys(document.token[token].sentence for token in mention.tokens)
    return [
        word.lemma
        for sentence in map(document.sentences.__getitem__, sentences)
        for token, word in zip(sentence, lexicon.words(sentence), strict=True)
        if token.id in mention.tokens
    ]


def _by_word(document: Document, mentions: list[Mention], letters: str) -> Iterator[Hit]:
    """Spaces do not count, so that "Reid's" finds the two tokens that it was split into."""
    tokens = document.tokens
    words = list(map(str.casefold, tokens.words))
    found: dict[Span, Mention | None] = {}
    for start, word in enumerate(words):
        if not word or not letters.startswith(word):
            continue
        end = start + 1
        while word != letters and end < len(words) and letters.startswith(word):
            word, end = word + words[end], end + 1
        if word == letters and tokens[start].sentence == tokens[end - 1].sentence:
            ids = tuple(token.id for token in tokens[start:end])
            holders = {mention.span: mention for mention in mentions if set(ids) <= set(mention.tokens)}
            found |= holders
            if not holders:
                found[Span(document.name, ids)] = None
    return (Hit(span, mention) for span, mention in found.items())
