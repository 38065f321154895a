"""Turns what a user asks of mentions and documents into checked edits. Nothing here changes the work."""

from collections.abc import Iterable, Sequence

from boe_gui.corpus import Document, InputError, Mention, Origin, Slot, Span, TypedFiller
from boe_gui.corpus.subtypes import SUBTYPES
from boe_gui.corpus.wording import counted, storable

from . import operations
from .edit import Edit
from .history import History
from .working_copy import WorkingCopy

LONGEST_TEXT = 10_000
LONGEST_GUIDELINES = 500_000


def _named(work: WorkingCopy, mentions: Sequence[Mention | Span]) -> str:
    if len(mentions) == 1:
        return f"“{work.corpus.text_of(mentions[0])}” in {mentions[0].doc}"
    return counted(len(mentions), "mention")


def _edit(words: str, made: Iterable[operations.Operation], about: Iterable[Mention]) -> Edit:
    return Edit(words, tuple(made), tuple(mention.id for mention in about)[:1])


def checked_text(text: str, limit: int = LONGEST_TEXT) -> str:
    if len(text) > limit:
        raise InputError(f"That is {len(text):,} characters, and the limit is {limit:,}.")
    return storable(text).strip()


def checked_name(name: str) -> str:
    return " ".join(checked_text(name).split())


def _checked_span(work: WorkingCopy, span: Span, but: Mention | None = None) -> Span:
    document = work.corpus.document[span.doc]
    span = Span(span.doc, tuple(sorted(set(span.tokens))))
    if not span.tokens:
        raise InputError("A mention needs at least one word. To take it away, delete it.")
    if not document.token.keys() >= set(span.tokens):
        raise InputError(f"{span}: the document has no such words.")
    if len({document.token[token].sentence for token in span.tokens}) > 1:
        raise InputError("A mention stays inside one sentence. Select fewer words.")
    for other in document.mentions:
        if other.tokens == span.tokens and other != but:
            raise InputError(f"{_named(work, [other])} is already a mention ({other.slot.label}).")
    return span


def mark(history: History, spans: Sequence[Span], slot: Slot) -> Edit:
    """Puts each span in a slot: as a new mention, or by changing the one that stands there."""
    work, taken = history.work, history.added_ids()
    made: list[operations.MentionOperation] = []
    for span in dict.fromkeys(spans):
        if there := next(
            (m for m in work.corpus.document[span.doc].mentions if m.tokens == span.tokens), None
        ):
            if there.slot is not slot:
                made.append(operations.SetSlot(there.id, slot))
            elif there.origin is Origin.DETECTED:
                made.append(operations.AcceptMention(there.id))
            continue
        span = _checked_span(work, span)
        # An id is never given twice, or old decisions would wake up for another mention.
        new_id = f"{span.first_id}+"
        while new_id in taken:
            new_id += "+"
        made.append(operations.AddMention(new_id, span.doc, span.tokens, slot))
    if not made:
        raise InputError(f"Nothing to change: the {slot.label} slot already holds {_named(work, spans)}.")
    return Edit(f"Mark {_named(work, spans)} as {slot.label}", tuple(made), (made[0].mention,))


def delete(work: WorkingCopy, mentions: Sequence[Mention]) -> Edit:
    made = tuple(operations.DeleteMention(mention.id) for mention in mentions)
    return Edit(f"Delete {_named(work, mentions)}", made, (mentions[0].doc,))


def accept(work: WorkingCopy, mentions: Sequence[Mention]) -> Edit:
    return _edit(
        f"Accept {_named(work, mentions)}", (operations.AcceptMention(m.id) for m in mentions), mentions
    )


def set_span(work: WorkingCopy, mention: Mention, tokens: Iterable[int]) -> Edit:
    span = _checked_span(work, Span(mention.doc, tuple(tokens)), but=mention)
    if span == mention.span:
        raise InputError("The mention already has exactly those words.")
    words = f"Change {_named(work, [mention])} to “{work.corpus.text_of(span)}”"
    return _edit(words, [operations.SetSpan(mention.id, span.tokens)], [mention])


def move_end(work: WorkingCopy, mention: Mention, *, start: bool, outward: bool) -> Edit:
    """Grows or shrinks a mention by one word."""
    document = work.corpus.document[mention.doc]
    if not outward:
        return set_span(work, mention, mention.tokens[1:] if start else mention.tokens[:-1])
    edge = document.token[mention.tokens[0 if start else -1]]
    sentence = document.sentences[edge.sentence]
    at = sentence.index(edge) + (-1 if start else 1)
    if not 0 <= at < len(sentence):
        raise InputError("The mention already reaches the edge of its sentence.")
    return set_span(work, mention, (*mention.tokens, sentence[at].id))


def set_lemma(work: WorkingCopy, mentions: Sequence[Mention], lemma: str) -> Edit:
    """An empty lemma goes back to the computed one."""
    lemma = " ".join(checked_text(lemma).lower().split())
    words = f"Give {_named(work, mentions)} " + (f"the lemma “{lemma}”" if lemma else "the computed lemma")
    return _edit(words, (operations.SetLemma(mention.id, lemma or None) for mention in mentions), mentions)


def set_subtype(work: WorkingCopy, mentions: Sequence[Mention], tag: str) -> Edit:
    if strangers := [mention for mention in mentions if tag not in SUBTYPES[mention.slot]]:
        raise InputError(f"{_named(work, strangers)} cannot have that subtype: it belongs to another slot.")
    words = f"Give {_named(work, mentions)} the subtype “{SUBTYPES[mentions[0].slot][tag]}”"
    return _edit(words, (operations.SetSubtype(mention.id, tag) for mention in mentions), mentions)


def set_entity(work: WorkingCopy, mentions: Sequence[Mention], like: Mention | None) -> Edit:
    if any(mention.slot is Slot.ACTION for mention in (*mentions, *([like] if like else []))):
        raise InputError("Actions have event chains, not entity chains. Link or unlink them instead.")
    whose = f"the entity chain of {_named(work, [like])}" if like else "an entity chain of its own"
    made = (operations.SetEntity(mention.id, like.id if like else None) for mention in mentions)
    return _edit(f"Put {_named(work, mentions)} in {whose}", made, mentions)


def _set_fillers(action: Mention) -> operations.SetFillers:
    return operations.SetFillers(
        action.id, action.dropped_fillers, action.borrowed_fillers, action.typed_fillers
    )


def set_filler(work: WorkingCopy, action: Mention, filler: Mention | TypedFiller, *, present: bool) -> Edit:
    """Adds a filler to one action's sentence template, or takes it out."""
    if action.slot is not Slot.ACTION:
        raise InputError("Only an action has a sentence template. Choose an action first.")
    item: str | TypedFiller
    if isinstance(filler, Mention):
        if filler.doc != action.doc or filler.id == action.id:
            raise InputError("A filler is another mention of the action's own document.")
        item, text = filler.id, work.corpus.text_of(filler)
    else:
        text = checked_text(filler.text)
        item = TypedFiller(filler.slot, text)
        if not text:
            raise InputError("Type the words that should fill the slot.")
    changed = action.with_filler(item) if present else action.without_filler(item)
    verb = f"Add “{text}” to" if present else f"Take “{text}” out of"
    return _edit(f"{verb} the template of {_named(work, [action])}", [_set_fillers(changed)], [action])


def adopt(work: WorkingCopy, documents: Iterable[Document], words: str, about: tuple[str, ...]) -> Edit:
    """The edits that turn the working documents into these, which a counterfactual has corrected."""
    made: list[operations.Operation] = []
    for document in documents:
        for now in work.corpus.document[document.name].mentions:
            then = document.mention.get(now.id)
            if then is None:
                made.append(operations.DeleteMention(now.id))
                continue
            if then.lemma != now.lemma:
                made.append(operations.SetLemma(now.id, then.lemma))
            if _set_fillers(then) != _set_fillers(now):
                made.append(_set_fillers(then))
    return Edit(words, tuple(made), about)


def use_sentence(doc: str, sentence: int, used: bool) -> Edit:
    words = f"{'Include' if used else 'Exclude'} sentence {sentence} of {doc}"
    return Edit(words, (operations.UseSentence(doc, sentence, used),), (doc,))


def remove_documents(work: WorkingCopy, names: Sequence[str]) -> Edit:
    if work.corpus.document.keys() <= set(names):
        raise InputError("A project needs at least one document.")
    what = names[0] if len(names) == 1 else counted(len(names), "document")
    return Edit(f"Remove {what}", tuple(map(operations.RemoveDocument, names)), ())


def note(work: WorkingCopy, about: str, text: str) -> Edit:
    mention = work.corpus.mention(about)
    where, text = _named(work, [mention]) if mention else about, checked_text(text)
    words = f"Note on {where}: {' '.join(text.split())[:80]}" if text else f"Remove the note on {where}"
    return Edit(
        words,
        (operations.Note(mention.doc if mention else about, mention.id if mention else None, text),),
        (about,),
    )


def set_guidelines(text: str) -> Edit:
    text = checked_text(text, LONGEST_GUIDELINES)
    return Edit(
        "Set the guidelines" if text else "Remove the guidelines", (operations.SetGuidelines(text),), ()
    )


def reopen_mentions(doc: str) -> Edit:
    return Edit(f"Reopen the mentions of {doc}", (operations.ReviewDocument(doc, False),), (doc,))


def restore_document(doc: str) -> Edit:
    return Edit(f"Restore {doc}", (operations.RestoreDocument(doc),), (doc,))
