"""A document as step 1 sees it: one sparse TF-IDF vector of its words, its names and its template."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Document, Progress, Slot, silent
from boe_gui.corpus.packing import digest
from boe_gui.language.stop_words import is_stop_word
from boe_gui.model.templates import Template, release
from boe_gui.system.kept import Kept

from .common_words import common_words
from .merging import MergeRule
from .word_counts import Key, Vocabulary, WordCounts

TEXT, NAMES, EVENT_NAMES, WORD_PAIRS = range(4)
_PART_WEIGHTS = (2.0, 2.0, 1.0, 1.0, 1.0)  # those four, then the template
_OPENING_PAIRS = 80  # news says first what happened
_USUAL_DOCUMENTS = 100  # of ordinary news, counted with the collection: three documents show no word's rarity
_RARITY_POWER = 1.75
_ONCE_ONLY = 0.3  # a word of one document can match nothing, and should not drown those that can
# A name that is in very many documents belongs to a large story, and must still hold that story together.
_EVERYDAY = 0.5  # unless this share of all topics use it, as they do Police and Monday
_LARGE_STORY, _LARGE_SHARE = 25, 0.05  # it counts as in so many documents at most, or this share of them
_SUBJECT_SHARE, _SUBJECT_COUNTS_AS = 1 / 3, 0.01  # and for still more if it is the collection's subject
_AUXILIARIES = frozenset(("is", "are", "was", "were", "been", "has", "had", "s", "said", "says"))


class WordSource(NamedTuple):
    """Where in a document a word was read."""

    name: str
    label: str
    slot: Slot | None = None


SOURCES = (
    WordSource("text", "Words of the whole text"),
    WordSource("names", "Names and numbers of the whole text"),
    WordSource("event_names", "Names and numbers in the actions' sentences"),
    WordSource("word_pairs", "Pairs of adjacent words in the opening"),
    *(WordSource(slot.value, f"The {slot.label} fillers", slot) for slot in Slot),
)

Sentence = tuple[str, ...]
_Read = tuple[Template, Document]

_COUNTS = Kept("word counts", WordCounts)


@functools.lru_cache(maxsize=200_000)
def content_word(text: str) -> str:
    """In lower case; empty for a function word."""
    word = text.lower()
    return "" if word in _AUXILIARIES or is_stop_word(word) else word


def counted(source: int, texts: Iterable[str]) -> dict[Key, int]:
    return {(source, word): n for word, n in Counter(map(content_word, texts)).items() if word}


def prose(document: Document) -> dict[int, Sentence]:
    """The sentences by number, less a web address, which names the publisher and not the story."""
    return {
        number: words
        for number, words in document.tokens.words_by_sentence().items()
        if words[0].lower() not in ("http", "https")
    }


class Profiles:
    """Unit vectors, so that the similarity of two documents is a sum over their shared words."""

    rule: ClassVar = MergeRule(least_similarity=0.125, share_of_cohesion=0.88, reads_dates=True)
    sources: ClassVar[tuple[WordSource, ...]] = SOURCES

    def __init__(
        self,
        templates: Sequence[Template],
        documents: Sequence[Document],
        progress: Progress = silent,
        earlier: "Profiles | None" = None,
    ) -> None:
        """The `earlier` profiles only save time."""
        self._texts = [document.tokens for document in documents]
        self._boilerplate: set[Sentence] = (
            earlier._boilerplate
            if earlier and earlier._texts == self._texts
            else _in_most(documents, progress)
        )
        self._weigh(self._kept_counts(list(zip(templates, documents, strict=True)), progress))

    @classmethod
    def of_counts(cls, counts: Iterable[Counter[Key]]) -> "Profiles":
        """For documents that exist only as their counted words."""
        profiles = cls((), ())
        profiles._weigh(map(WordCounts.of, counts))
        return profiles

    def _weigh(self, documents: Iterable[WordCounts]) -> None:
        self.keys, counts = Vocabulary.with_counts(list(documents))
        documents_with = np.bincount(counts.indices, minlength=len(self.keys))
        self._rarity = self.rarities(self.keys, documents_with, counts.shape[0])
        self.matrix = self._weighted(counts)

    def like(self, templates: Sequence[Template], documents: Sequence[Document]) -> Any:
        """Rows for altered copies of templates, weighted as in this collection."""
        counts = self.counts(list(zip(templates, documents, strict=True)), silent)
        return self._weighted(self.keys.counts_of(list(map(WordCounts.of, counts))))

    def text_counts(self, document: Document) -> Counter[Key]:
        sentences = prose(document)
        own = {number: words for number, words in sentences.items() if words not in self._boilerplate}
        if 2 * sum(map(len, own.values())) >= sum(map(len, sentences.values())):  # or else it is a reprint
            sentences = own
        text = [word for sentence in sentences.values() for word in sentence]
        with_actions = dict.fromkeys(document.sentence_of(action) for action in document.actions)
        event_text = [word for number in with_actions for word in sentences.get(number, ())]
        pairs = (
            f"{a} {b}" for each in sentences.values() for a, b in pairwise(map(content_word, each)) if a and b
        )
        return Counter(
            counted(TEXT, text)
            | counted(NAMES, filter(_is_name, text))
            | counted(EVENT_NAMES, filter(_is_name, event_text))
            | {(WORD_PAIRS, pair): n for pair, n in Counter(islice(pairs, _OPENING_PAIRS)).items()}
        )

    def rarities(self, keys: Vocabulary, documents_with: NDArray[Any], documents: int) -> NDArray[Any]:
        """Inverse document frequency: a word that all documents use, or all news, weighs next to nothing."""
        common, total = common_words(), documents + _USUAL_DOCUMENTS
        usual = keys.looked_up(common)
        is_subject = documents_with > _SUBJECT_SHARE * total
        most = np.where(is_subject, _SUBJECT_COUNTS_AS * total, max(_LARGE_STORY, _LARGE_SHARE * total))
        counts = documents_with.astype(float)
        for at in np.flatnonzero(documents_with > most).tolist():
            if all(common.get(word, 0) < _EVERYDAY and (NAMES, word) in keys for word in keys[at][1].split()):
                counts[at] = most[at]
        rarity = np.log((total + 1) / (counts + _USUAL_DOCUMENTS * usual**2)) ** _RARITY_POWER
        return np.asarray(rarity * np.where(documents_with == 1, _ONCE_ONLY, 1))

    def counts(self, read: Sequence[_Read], progress: Progress) -> Iterator[Counter[Key]]:
        """Altered copies of one template come in a row, and share the counts of its text."""
        source_of = {source.slot: at for at, source in enumerate(SOURCES)}
        last: tuple[Document, Counter[Key]] | None = None
        for done, (template, document) in enumerate(read):
            progress("Reading documents", done, len(read))
            if last is None or last[0] is not document:
                last = document, self.text_counts(document)
            counts = last[1].copy()
            counts.update(
                (source_of[filler.slot], term.lemma)
                for filler in template.fillers
                for term in filler.terms
                if not term.is_stop_word
            )
            yield counts

    def _kept_counts(self, read: Sequence[_Read], progress: Progress) -> Iterator[WordCounts]:
        def counted_anew(wanted: Sequence[_Read]) -> Iterator[WordCounts]:
            for (template, _), counts in zip(wanted, self.counts(wanted, progress), strict=True):
                release([template])
                yield WordCounts.of(counts)

        way = type(self).__name__, sorted(self._boilerplate)
        keys = [digest(way, template.source.lexicon.keys_of([document])) for template, document in read]
        return _COUNTS.each(keys, read, counted_anew)

    def _weighted(self, counts: Any) -> Any:
        """Each part of a row gets its share of the row's length."""
        from scipy import sparse

        weights = (1 + np.log(counts.data)) * self._rarity[counts.indices]
        row = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        part = np.minimum(self.keys.sources, len(_PART_WEIGHTS) - 1)[counts.indices]
        cell = row * len(_PART_WEIGHTS) + part
        weights *= np.sqrt(np.array(_PART_WEIGHTS)[part] / np.bincount(cell, weights**2)[cell])
        weights = (weights / np.sqrt(np.bincount(row, weights**2)[row])).astype(np.float32)
        return sparse.csr_array((weights, counts.indices, counts.indptr), shape=counts.shape)


def _is_name(word: str) -> bool:
    return word[:1].isupper() or word[:1].isdigit()


def _in_most(documents: Sequence[Document], progress: Progress) -> set[Sentence]:
    """The sentences that more than half of the documents share word for word, such as an agency's footer."""
    uses: Counter[Sentence] = Counter()
    for document in documents:
        progress("Reading documents", 0, len(documents))
        uses.update(set(prose(document).values()))
    return {sentence for sentence, count in uses.items() if count > max(1, len(documents) / 2)}
