"""The paper's Table 1: one template a document, and one for each action in its sentence."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Document, Layer, Mention, Progress, Slot, Token, TypedFiller, silent
from boe_gui.corpus.labels import grouped
from boe_gui.corpus.prose import mention_text
from boe_gui.language.lexicon import Lexicon, Senses
from boe_gui.language.stop_words import is_stop_word

from . import limits


class Term(NamedTuple):
    lemma: str
    is_stop_word: bool
    tokens: tuple[int, ...]  # the words that it stands for; none if it was typed
    senses: Senses


class Filler(NamedTuple):
    slot: Slot
    text: str
    terms: tuple[Term, ...]
    mention: Mention | None  # None if it was typed
    entity: Hashable | None = None  # read by feature E alone

    @property
    def content(self) -> Sequence[Term]:
        """Its terms less the stop words, unless those are all that it has."""
        return [term for term in self.terms if not term.is_stop_word] or self.terms


@dataclass(frozen=True, slots=True)
class Template:
    key: str  # the document's name, or the id of the active mention
    doc: str
    fillers: tuple[Filler, ...]
    rank: tuple[str, tuple[int, ...]]  # an order that depends on content alone
    active: Filler | None = None  # None in a document template
    sentence: int | None = None

    def slot(self, slot: Slot) -> list[Filler]:
        return [filler for filler in self.fillers if filler.slot is slot]


@dataclass(frozen=True)
class DocumentTemplates:
    """A document with all of its templates."""

    document: Document
    template: Template
    sentence_templates: tuple[Template, ...]  # one for each mention of the layer
    layer: Layer = Layer.EVENTS


def content_ranks(templates: Sequence[Template]) -> NDArray[np.int32]:
    """Each template's place in an order in which names decide only between equal texts."""
    # A text at a time: one long sort would keep the interpreter from the window.
    by_text = grouped({at: template.rank[0] for at, template in enumerate(templates)})
    order = [
        at
        for text in sorted(by_text)
        for at in sorted(by_text[text], key=lambda at: (templates[at].rank, templates[at].key))
    ]
    return np.argsort(order).astype(np.int32)


def sentence_slots(document: Document, action: Mention) -> list[Mention | TypedFiller]:
    """What fills an action's template: its sentence's mentions, as the user has corrected them."""
    own = document.used_by_sentence.get(document.sentence_of(action), [])
    borrowed = [document.mention[key] for key in action.borrowed_fillers if key in document.mention]
    mentions = dict.fromkeys(own + borrowed)
    return [
        *(mention for mention in mentions if mention.id not in action.dropped_fillers),
        *action.typed_fillers,
    ]


def fill_templates(
    documents: Sequence[Document],
    entities: Mapping[str, Hashable],
    lexicon: Lexicon,
    previous: Mapping[str, DocumentTemplates] | None = None,
    progress: Progress = silent,
    layer: Layer = Layer.EVENTS,
) -> dict[str, DocumentTemplates]:
    """Every document's templates, by name. Those in `previous` are kept where nothing has changed."""
    kept = {
        document.name: old
        for document in documents
        if (old := (previous or {}).get(document.name))
        and old.layer is layer
        and _still_holds(old, document, entities)
    }
    changed = [document for document in documents if document.name not in kept]
    limits.check_sentences(changed)
    sentences = [doc.sentences[number] for doc in changed for number in _sentences_read(doc)]
    lexicon.prepare_words(sentences, progress)
    lexicon.prepare_senses(
        (word.lemma for sentence in sentences for word in lexicon.words(sentence)), progress
    )
    for done, document in enumerate(changed):
        progress("Filling templates", done, len(changed))
        kept[document.name] = _fill(document, entities, lexicon, layer)
    return {document.name: kept[document.name] for document in documents}


def typed_filler(typed: TypedFiller, lexicon: Lexicon) -> Filler:
    words = lexicon.words([Token(0, 0, word) for word in re.findall(r"\w+", typed.text)])
    return Filler(typed.slot, typed.text, tuple(_term(word.lemma, (), lexicon) for word in words), None)


def corrected_terms(lemma: str, mention: Mention, lexicon: Lexicon) -> tuple[Term, ...]:
    return tuple(_term(word, mention.tokens, lexicon) for word in lemma.lower().split())


def _term(lemma: str, tokens: tuple[int, ...], lexicon: Lexicon) -> Term:
    return Term(lemma, is_stop_word(lemma), tokens, lexicon.senses(lemma))


def _still_holds(old: DocumentTemplates, document: Document, entities: Mapping[str, Hashable]) -> bool:
    if old.document is not document and old.document != document:
        return False
    # Any other sentence template holds only fillers that the document template has too.
    borrowing = (t for t in old.sentence_templates if document.mention[t.key].borrowed_fillers)
    return all(
        filler.entity == (_entity(filler.mention, entities) if entities and filler.mention else None)
        for template in (old.template, *borrowing)
        for filler in template.fillers
    )


def _entity(mention: Mention, entities: Mapping[str, Hashable]) -> Hashable | None:
    return None if mention.slot is Slot.ACTION else entities.get(mention.id)


def _mentions_read(document: Document) -> Iterable[Mention]:
    borrowed = (key for action in document.actions for key in action.borrowed_fillers)
    return [*document.used_mentions, *(document.mention[key] for key in borrowed if key in document.mention)]


def _sentences_read(document: Document) -> set[int]:
    return {
        document.token[token].sentence for mention in _mentions_read(document) for token in mention.tokens
    }


def _fill(
    document: Document, entities: Mapping[str, Hashable], lexicon: Lexicon, layer: Layer
) -> DocumentTemplates:
    lemmas = {
        token.id: word.lemma
        for sentence in (document.sentences[number] for number in _sentences_read(document))
        for token, word in zip(sentence, lexicon.words(sentence), strict=True)
    }
    filler_of = {}
    for mention in _mentions_read(document):
        if mention.lemma:
            terms = corrected_terms(mention.lemma, mention, lexicon)
        else:
            terms = tuple(_term(lemmas[token], (token,), lexicon) for token in mention.tokens)
        text = mention_text(document, mention.tokens)
        filler_of[mention.id] = Filler(mention.slot, text, terms, mention, _entity(mention, entities))

    of_sentence = {
        number: tuple(filler_of[mention.id] for mention in mentions)
        for number, mentions in document.used_by_sentence.items()
    }

    def sentence_template(action: Mention) -> Template:
        sentence = document.sentence_of(action)
        fillers = of_sentence[sentence]
        if action.has_own_fillers:
            fillers = tuple(
                filler_of[item.id] if isinstance(item, Mention) else typed_filler(item, lexicon)
                for item in sentence_slots(document, action)
            )
        rank = (document.digest, action.tokens)
        return Template(action.id, document.name, fillers, rank, filler_of[action.id], sentence)

    bag_of_events = tuple(filler_of[mention.id] for mention in document.used_mentions)
    return DocumentTemplates(
        document,
        Template(document.name, document.name, bag_of_events, (document.digest, ())),
        tuple(map(sentence_template, document.mentions_in(layer))),
        layer,
    )


def in_content_order(templates: Iterable[Template]) -> tuple[Template, ...]:
    """Sorts by the documents' text, so that renaming or reordering files changes no result."""
    return tuple(sorted(templates, key=lambda template: (template.rank[0], template.doc, template.rank[1])))


def are_unchanged(before: Sequence[Template], now: Sequence[Template]) -> bool:
    """Compares by identity: `fill_templates` keeps a template only while its document is unchanged."""
    return list(map(id, before)) == list(map(id, now))


def earlier_places(before: Sequence[Template], now: Sequence[Template]) -> NDArray[np.intp]:
    """Where each template stood before, or -1 if it is new or has changed."""
    place = {id(template): at for at, template in enumerate(before)}
    return np.array([place.get(id(template), -1) for template in now], np.intp)
