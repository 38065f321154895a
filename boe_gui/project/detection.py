"""Detected mentions: which sentences need them, and how they enter the corpus."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

from boe_gui.corpus import Corpus, Document, Mention, Origin, Progress, Slot, Span
from boe_gui.corpus.packing import digest
from boe_gui.language.detection import TAGGERS, Tagger, detect_each, load_tagger, tagger_from_bytes
from boe_gui.system.kept import Kept
from boe_gui.system.parallel import streamed

from .settings import Detection

_ALL_SLOTS = frozenset(Slot)
_ENTITY_SLOTS = _ALL_SLOTS - {Slot.ACTION}


# Tokens, slot and confidence: a detected mention as files hold it, whatever its document is called.
DetectedRow = tuple[tuple[int, ...], Slot, float]


@dataclass(frozen=True)
class DocumentDetection:
    """What a tagger made of one document."""

    sentences: frozenset[int]
    mentions: tuple[Mention, ...]
    tagger: str


def as_rows(mentions: Iterable[Mention]) -> tuple[DetectedRow, ...]:
    return tuple((mention.tokens, mention.slot, mention.confidence or 0.0) for mention in mentions)


def from_rows(doc: str, rows: Iterable[DetectedRow]) -> tuple[Mention, ...]:
    detected = Origin.DETECTED
    return tuple(
        [
            Mention(
                doc + ending, doc, shared, slot, origin=detected, confidence=_shared_confidence(confidence)
            )
            for tokens, slot, confidence in rows
            for ending, shared in [_place(tokens)]
        ]
    )


@lru_cache(maxsize=200_000)
def _place(tokens: tuple[int, ...]) -> tuple[str, tuple[int, ...]]:
    """The end of a mention's id, and one object for equal tokens. They recur in millions of mentions."""
    return Span("", tokens).first_id, tokens


_shared_confidence = lru_cache(maxsize=20_000)(float)  # one object for equal values


class _Detected(NamedTuple):
    mentions: tuple[DetectedRow, ...]
    tagger: str
    is_makeshift: bool  # the tagger stood in for one that did not load


_DETECTED = Kept("mentions", _Detected)


def detected_slots(source: Document, detection: Detection) -> frozenset[Slot]:
    if detection is Detection.OFF:
        return frozenset()
    if detection is Detection.ALL or (source.text is not None and not source.mentions):
        return _ALL_SLOTS
    return _ENTITY_SLOTS if detection is Detection.ENTITIES else frozenset()


def untagged(document: Document, known: DocumentDetection | None) -> frozenset[int]:
    return frozenset(filter(document.uses, document.sentences)) - (known.sentences if known else frozenset())


@dataclass(frozen=True)
class DetectionRequest:
    """A snapshot of all that detection reads, and what to do with each article meanwhile."""

    documents: Sequence[Document]
    known: Mapping[str, DocumentDetection]
    retrained_tagger: bytes | None
    read_ahead: Callable[[Document], None]  # is given each new article while the encoder works on the next

    def run(self, progress: Progress) -> Iterator[tuple[str, DocumentDetection]]:
        """One document at a time, so that the caller can keep what a cancelled run has done."""
        bare = [
            replace(doc, mentions=(), used=untagged(doc, self.known.get(doc.name))) for doc in self.documents
        ]
        tagger = digest(self.retrained_tagger)
        keys = [digest(tagger, document.tokens.fingerprint, sorted(document.used or ())) for document in bare]
        found = _DETECTED.each(
            keys, bare, partial(self._detected, progress), is_worth_keeping=lambda one: not one.is_makeshift
        )
        for given, document, (rows, description, _) in zip(self.documents, bare, found, strict=True):
            before = self.known.get(document.name, DocumentDetection(frozenset(), (), ""))
            sentences = before.sentences.union(document.used or ())
            whole = DocumentDetection(
                sentences, before.mentions + from_rows(document.name, rows), description
            )
            yield document.name, whole
            if len(bare) > 1 and given.text is not None and not given.mentions:
                self.read_ahead(_tagged(given, _ALL_SLOTS, whole))

    def _detected(self, progress: Progress, documents: Sequence[Document]) -> Iterator[_Detected]:
        tagger = tagger_from_bytes(self.retrained_tagger) if self.retrained_tagger else load_tagger()
        stage = f"Detecting mentions ({TAGGERS[tagger.name].lower()})"
        return streamed(partial(_detect, tagger), documents, stage, progress)


def _detect(tagger: Tagger, documents: Sequence[Document], progress: Progress) -> Iterator[_Detected]:
    for mentions in detect_each(documents, tagger, progress):
        yield _Detected(as_rows(mentions), tagger.description, bool(tagger.fallback_reason))


class Tagging:
    """Puts detected mentions into corpora. A document that is unchanged stays the same object each time."""

    def __init__(self) -> None:
        self._made: dict[str, _Tagged] = {}

    def applied(
        self, source: Corpus, detection: Detection, tagged: Mapping[str, DocumentDetection]
    ) -> Corpus:
        """The corpus with detected mentions in place of its own, in the slots that are detected."""
        documents, replaced = [], set()
        for document in source.documents:
            if slots := detected_slots(document, detection):
                replaced |= {mention.id for mention in document.mentions if mention.slot in slots}
                found, old = tagged.get(document.name), self._made.get(document.name)
                if not (old and old.source is document and old.slots == slots and old.found is found):
                    old = _Tagged(document, slots, found, _tagged(document, slots, found))
                    self._made[document.name] = old
                document = old.document
            documents.append(document)
        entities = {key: entity for key, entity in source.entities.items() if key not in replaced}
        return replace(source, documents=tuple(documents), entities=entities)


class _Tagged(NamedTuple):
    source: Document
    slots: frozenset[Slot]
    found: DocumentDetection | None
    document: Document


def _tagged(document: Document, slots: frozenset[Slot], found: DocumentDetection | None) -> Document:
    detected = found.mentions if found else ()
    if slots != _ALL_SLOTS:
        own = [mention for mention in document.mentions if mention.slot not in slots]
        taken = {mention.tokens for mention in own}
        detected = (*own, *(one for one in detected if one.slot in slots and one.tokens not in taken))
    return replace(document, mentions=detected)


def least_sure_first(corpus: Corpus) -> list[Mention]:
    """The detected mentions that the user has not yet accepted, changed or rejected."""
    waiting = [
        m for document in corpus.documents for m in document.used_mentions if m.origin is Origin.DETECTED
    ]
    return sorted(waiting, key=lambda mention: mention.confidence or 0.0)
