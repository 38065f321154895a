"""A corpus as the decisions have it."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

from boe_gui.corpus import Document, Layer, Mention, Origin

from .grouping import Grouping
from .state import Decisions, MentionForm, is_added, part


def corrected_document(base: Document, decisions: Decisions, decided: Iterable[str]) -> Document:
    """`decided` holds every mention id of this document that the decisions may name."""
    closed = {layer for layer in Layer if decisions.is_checked(base.name, layer)}
    forms = decisions.mentions
    by_span: dict[tuple[int, ...], Mention] = {}
    for key in (*base.mention, *sorted(key for key in decided if key not in base.mention)):
        mention, form = base.mention.get(key), forms.get(key)
        if form:
            mention = _formed(key, base.name, mention, form)
        elif mention and mention.slot.layer in closed:
            mention = None
        if mention is None:
            continue
        # A later detection may land on a span that a person's mention holds, and must give way.
        rival = by_span.get(mention.tokens)
        if rival is None or (form and (rival.id not in forms or forms[rival.id].edit <= form.edit)):
            by_span[mention.tokens] = _with_details(mention, decisions)
    used = base.used
    said = {
        n: use for n in base.sentences if (use := decisions.sentences.get(part(base.name, n))) is not None
    }
    if said:
        used = frozenset(number for number in base.sentences if said.get(number, base.uses(number)))
    return replace(base, mentions=tuple(by_span.values()), used=used)


def _formed(key: str, doc: str, base: Mention | None, form: MentionForm) -> Mention | None:
    if form.is_removed or not (base or form.is_kept):
        return None
    if base is None:
        origin = Origin.CORRECTED if is_added(key) else Origin.CONFIRMED
        return Mention(key, doc, form.tokens, form.slot, form.subtype, origin=origin)
    if (base.tokens, base.slot, base.tag) != (form.tokens, form.slot, form.subtype):
        return base.changed(tokens=form.tokens, slot=form.slot, tag=form.subtype, origin=Origin.CORRECTED)
    return base.changed(origin=Origin.CONFIRMED) if base.origin is Origin.DETECTED else base


def _with_details(mention: Mention, decisions: Decisions) -> Mention:
    if (lemma := decisions.lemmas.get(mention.id)) is not None:
        mention = mention.changed(lemma=lemma or None, origin=Origin.CORRECTED)
    if fillers := decisions.fillers.get(mention.id):
        mention = mention.changed(
            dropped_fillers=fillers.dropped,
            borrowed_fillers=fillers.borrowed,
            typed_fillers=fillers.typed,
            origin=Origin.CORRECTED,
        )
    return mention


def corrected_entities(labels: Mapping[str, Hashable], entities: Grouping) -> Mapping[str, Hashable]:
    """The input of feature E: the source's entity chains, with the mentions that a person has moved."""
    moved: dict[str, Hashable] = {}
    for group in (group for group in entities.groups.values() if group.placed):
        label = next((labels[key] for key in group.anchors if key in labels), None)
        joining = group.members if label is None else group.placed
        # The source's labels are strings, so a tuple is never taken.
        moved |= dict.fromkeys(joining, (group.key,) if label is None else label)
    return {**labels, **moved} if moved else labels
