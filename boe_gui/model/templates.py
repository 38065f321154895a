"""The paper's Table 1: one template a document, and one for each action in its sentence."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

from boe_gui.corpus import Document, Layer, Mention, Progress, Slot, TypedFiller, silent
from boe_gui.corpus.labels import grouped
from boe_gui.corpus.prose import mention_text
from boe_gui.language import wordnet
from boe_gui.language.lexicon import Lexicon, sentences_read, typed_tokens
from boe_gui.language.stop_words import is_stop_word

from . import limits


class Term(NamedTuple):
    lemma: str
    is_stop_word: bool
    tokens: tuple[int, ...]  # the words that it stands for; none if it was typed

    @property
    def senses(self) -> wordnet.Senses:
        return wordnet.senses(self.lemma)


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


class Content(NamedTuple):
    fillers: tuple[Filler, ...]
    active: Filler | None = None


class TemplateSource:
    """Fills a document's templates when one is first read, so a run that reuses its work fills none."""

    def __init__(
        self, document: Document, entities: Mapping[str, Hashable], lexicon: Lexicon, layer: Layer
    ) -> None:
        self.document, self.entities, self.lexicon, self.layer = document, entities, lexicon, layer
        self._contents: dict[str, Content] | None = None

    def contents(self) -> Mapping[str, Content]:
        """By the templates' keys."""
        if (contents := self._contents) is None:
            self._contents = contents = _fill(self.document, self.entities, self.lexicon, self.layer)
        return contents

    def release(self) -> None:
        self._contents = None


# The collector can pass them by only as long as no source refers back to a template.
class Template(Struct, frozen=True, eq=False, gc=False):
    key: str  # the document's name, or the id of the active mention
    doc: str
    source: TemplateSource
    mention: Mention | None = None  # the active one; None in a document template
    altered: Content | None = None  # in a copy that tries out a change

    @property
    def fillers(self) -> tuple[Filler, ...]:
        return (self.altered or self.source.contents()[self.key]).fillers

    @property
    def active(self) -> Filler | None:
        return (self.altered or self.source.contents()[self.key]).active

    @property
    def sentence(self) -> int | None:
        return self.source.document.sentence_of(self.mention) if self.mention else None

    @property
    def rank(self) -> tuple[str, tuple[int, ...]]:
        """An order that depends on content alone."""
        return self.source.document.digest, self.mention.tokens if self.mention else ()

    def slot(self, slot: Slot) -> list[Filler]:
        return [filler for filler in self.fillers if filler.slot is slot]

    def holding(self, fillers: Iterable[Filler], active: Filler | None) -> "Template":
        return structs.replace(
            self, mention=active.mention if active else None, altered=Content(tuple(fillers), active)
        )


@dataclass(frozen=True)
class DocumentTemplates:
    """A document with all of its templates."""

    document: Document
    template: Template
    sentence_templates: tuple[Template, ...]  # one for each mention of the layer


def sources_of(templates: Iterable[Template]) -> list[TemplateSource]:
    return list(dict.fromkeys(template.source for template in templates))


def fill_now(templates: Iterable[Template], progress: Progress) -> None:
    """For a step that reads them all, so that the wait shows and can be cancelled."""
    sources = sources_of(templates)
    for done, source in enumerate(sources):
        progress("Filling templates", done, len(sources))
        source.contents()


def release(templates: Iterable[Template]) -> None:
    """Frees their fillers, which take more memory than their documents. They are filled again if read."""
    for source in sources_of(templates):
        source.release()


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
    limits.check_sentences(documents)
    filled = {}
    for done, document in enumerate(documents):
        progress("Reading documents", done, len(documents))
        own, old = _entities_in(document, entities), previous.get(document.name) if previous else None
        if old is None or not _still_holds(old.template.source, document, own, layer):
            name, source = document.name, TemplateSource(document, own, lexicon, layer)
            templates = [
                Template(mention.id, name, source, mention) for mention in document.mentions_in(layer)
            ]
            old = DocumentTemplates(document, Template(name, name, source), tuple(templates))
        old.template.source.lexicon = lexicon  # or each run's copy would stay in memory
        filled[document.name] = old
    return filled


def typed_filler(typed: TypedFiller, lexicon: Lexicon) -> Filler:
    words = lexicon.words(typed_tokens(typed))
    return Filler(typed.slot, typed.text, tuple(_term(word.lemma, ()) for word in words), None)


def corrected_terms(lemma: str, mention: Mention) -> tuple[Term, ...]:
    return tuple(_term(word, mention.tokens) for word in lemma.lower().split())


def _term(lemma: str, tokens: tuple[int, ...]) -> Term:
    return Term(lemma, is_stop_word(lemma), tokens)


def _entities_in(document: Document, entities: Mapping[str, Hashable]) -> dict[str, Hashable]:
    mentions = document.mentions_read if entities else ()
    return {m.id: entities[m.id] for m in mentions if m.id in entities and m.slot is not Slot.ACTION}


def _still_holds(
    old: TemplateSource, document: Document, entities: Mapping[str, Hashable], layer: Layer
) -> bool:
    return (
        old.layer is layer
        and old.entities == entities
        and (old.document is document or old.document == document)
    )


def _fill(
    document: Document, entities: Mapping[str, Hashable], lexicon: Lexicon, layer: Layer
) -> dict[str, Content]:
    lemmas = {
        token.id: word.lemma
        for sentence in sentences_read(document)
        for token, word in zip(sentence, lexicon.words(sentence), strict=True)
    }
    filler_of = {}
    for mention in document.mentions_read:
        if mention.lemma:
            terms = corrected_terms(mention.lemma, mention)
        else:
            terms = tuple([_term(lemmas[token], (token,)) for token in mention.tokens])
        text = mention_text(document, mention.tokens)
        filler_of[mention.id] = Filler(mention.slot, text, terms, mention, entities.get(mention.id))

    bag_of_events = tuple(filler_of[mention.id] for mention in document.used_mentions)
    contents = {document.name: Content(bag_of_events)}
    for _, mentions in document.sentence_mentions():
        of_sentence = tuple(filler_of[mention.id] for mention in mentions)
        for active in (mention for mention in mentions if mention.slot.layer is layer):
            fillers = of_sentence
            if active.has_own_fillers:
                fillers = tuple(
                    filler_of[item.id] if isinstance(item, Mention) else typed_filler(item, lexicon)
                    for item in sentence_slots(document, active)
                )
            contents[active.id] = Content(fillers, filler_of[active.id])
    return contents


def in_content_order(templates: Iterable[Template]) -> tuple[Template, ...]:
    """Sorts by the documents' text, so that renaming or reordering files changes no result."""
    return tuple(sorted(templates, key=_content_order))


def _content_order(template: Template) -> tuple[str, str, tuple[int, ...]]:
    text, tokens = template.rank
    return text, template.doc, tokens


def are_unchanged(before: Sequence[Template], now: Sequence[Template]) -> bool:
    """Compares by identity: `fill_templates` keeps a template only while its document is unchanged."""
    return list(map(id, before)) == list(map(id, now))


def earlier_places(before: Sequence[Template], now: Sequence[Template]) -> NDArray[np.intp]:
    """Where each template stood before, or -1 if it is new or has changed."""
    place = {id(template): at for at, template in enumerate(before)}
    return np.array([place.get(id(template), -1) for template in now], np.intp)
