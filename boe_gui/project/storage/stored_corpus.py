"""A corpus as a project stores it: parsed, so that it opens quickly and no later reader can shift a token."""

import datetime
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass

from boe_gui.corpus import Corpus, Document, Gold, Layer, Mention, Progress, Slot, Span, Tokens
from boe_gui.corpus.chains import entity_input
from boe_gui.corpus.collection import Origin
from boe_gui.project.detection import DetectedRow, DocumentDetection, as_rows, from_rows
from boe_gui.system.garbage import collection_paused
from boe_gui.system.gate import protect_origins

from .encoding import decode, decode_plain, encode

# Tokens, slot, subtype, the source's id, lemma, gold label, and the place in gold's own order.
_StoredMention = tuple[tuple[int, ...], Slot, str, str, str | None, str | None, int]


@dataclass(frozen=True, kw_only=True)
class StoredDocument:
    topic: str
    title: str
    date: datetime.date | None
    fields: tuple[tuple[str, str], ...]
    source_id: str
    text: str | None
    used: tuple[int, ...] | None
    ids: list[int]
    sentences: list[int]
    words: list[str]
    offsets: list[int | None] | None
    mentions: list[_StoredMention]


@dataclass(frozen=True, kw_only=True)
class StoredCorpus:
    """All that belongs to no one document."""

    name: str
    documents: tuple[str, ...]
    chain_names: dict[Layer, dict[str, str]]  # an entry for each layer that has gold
    validated: bool
    problems: tuple[str, ...]
    caution: str
    added: tuple[str, ...]
    fingerprints: tuple[Origin, ...]


@dataclass(frozen=True)
class StoredDetection:
    sentences: frozenset[int]
    mentions: tuple[DetectedRow, ...]
    tagger: str


def stored_detection(found: DocumentDetection) -> StoredDetection:
    return StoredDetection(found.sentences, as_rows(found.mentions), found.tagger)


def decoded_detection(name: str, content: bytes) -> DocumentDetection:
    stored = decode_plain(StoredDetection, content)
    return DocumentDetection(stored.sentences, from_rows(name, stored.mentions), stored.tagger)


def encoded_corpus(corpus: Corpus) -> bytes:
    stored = StoredCorpus(
        name=corpus.name,
        documents=tuple(corpus.document),
        chain_names={layer: dict(gold.names) for layer, gold in corpus.gold_by_layer.items()},
        validated=corpus.validated,
        problems=corpus.problems,
        caution=corpus.caution,
        added=corpus.added,
        fingerprints=corpus.origins,
    )
    return encode(stored)


def encoded_documents(corpus: Corpus, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    gold: dict[Span, tuple[str | None, int]] = {
        span: (label, place)
        for layer in corpus.gold_by_layer.values()
        for place, (span, label) in enumerate(layer.chain_of.items())
    }
    for document in map(corpus.document.__getitem__, names):
        tokens = document.tokens
        stored = StoredDocument(
            topic=corpus.topic_of[document.name],
            title=document.title,
            date=document.date,
            fields=document.fields,
            source_id=document.source_id,
            text=document.text,
            used=None if document.used is None else tuple(sorted(document.used)),
            ids=list(tokens.ids),
            sentences=list(tokens.sentences),
            words=list(tokens.words),
            offsets=list(tokens.offsets) if any(offset is not None for offset in tokens.offsets) else None,
            mentions=[
                (m.tokens, m.slot, m.tag, m.source_id, m.lemma, *gold.get(m.span, (None, 0)))
                for m in document.mentions
            ],
        )
        yield document.name, encode(stored)


@collection_paused()
def decoded_corpus(
    description: bytes,
    contents: Mapping[str | int, bytes],
    progress: Progress,
    only: Container[str] | None = None,
) -> Corpus:
    """Raises KeyError or ValueError where a document is missing or unsound."""
    about = decode(StoredCorpus, description)
    protect_origins(about.fingerprints)
    documents, topics = [], {}
    labelled: dict[Layer, list[tuple[int, Span, str]]] = {layer: [] for layer in about.chain_names}
    names = [name for name in about.documents if only is None or name in only]
    for done, name in enumerate(names):
        progress("Reading documents", done, len(names))
        stored = decode_plain(StoredDocument, contents[name])
        documents.append(_document(name, stored))
        topics[name] = stored.topic
        for tokens, slot, _, _, _, label, place in stored.mentions:
            if label is not None:
                labelled[slot.layer].append((place, Span(name, tokens), label))
    gold = {
        layer: Gold({span: label for _, span, label in sorted(rows)}, about.chain_names[layer])
        for layer, rows in labelled.items()
    }
    return Corpus(
        about.name,
        tuple(documents),
        topics,
        gold,
        entity_input(documents, gold),
        validated=about.validated,
        problems=about.problems,
        caution=about.caution,
        added=about.added,
        origins=about.fingerprints,
    )


def _document(name: str, stored: StoredDocument) -> Document:
    if not (ids := stored.ids):
        raise ValueError(f"{name} has no tokens")
    known = set(ids if stored.mentions else ())
    if not all(tokens and known.issuperset(tokens) for tokens, *_ in stored.mentions):
        raise ValueError(f"a mention of {name} lies outside it")
    return Document(
        name,
        Tokens.from_columns(ids, stored.sentences, stored.words, stored.offsets or [None] * len(ids)),
        tuple(
            Mention(Span(name, tokens).first_id, name, tokens, slot, tag, source_id, lemma=lemma)
            for tokens, slot, tag, source_id, lemma, _, _ in stored.mentions
        ),
        used=None if stored.used is None else frozenset(stored.used),
        text=stored.text,
        source_id=stored.source_id,
        title=stored.title,
        date=stored.date,
        fields=stored.fields,
    )
