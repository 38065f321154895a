"""A small, plausible change to slots and words that reverses the model's decision on a pair."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

import numpy as np

from boe_gui.corpus import Document, Mention, Progress, TypedFiller, silent
from boe_gui.language import wordnet
from boe_gui.model.interface import Links, Step
from boe_gui.model.pipeline import resolve
from boe_gui.model.resolution import Resolution
from boe_gui.model.templates import Filler, Template, corrected_terms, typed_filler

from .explanation import Explanation, Verdict
from .verdicts import explain

_VARIANTS_A_SIDE = 700
_MOST_CHANGES_A_SIDE = 4
_LIKELIEST_RUN, _SMALLEST_RUN = 3, 2  # how many sets of changes are tried in a real run


@dataclass(frozen=True)
class Change:
    """One change to one template. Exactly one of `drop`, `add` and `lemma` is set."""

    template: Template
    drop: Filler | None = None
    add: Filler | None = None
    lemma: str | None = None

    @property
    def is_correction(self) -> bool:
        """A document template holds only what its text says, so nothing can be typed into it."""
        return self.template.active is not None or self.drop is not None

    def words(self, side: str) -> str:
        if self.drop:
            return f"take “{self.drop.text}” out of the {self.drop.slot.label} slot of {side}"
        if self.add:
            return f"add “{self.add.text}” to the {self.add.slot.label} slot of {side}"
        return f"give {side} the lemma “{self.lemma}”"


@dataclass(frozen=True)
class Flip:
    steps: str  # the changes in words
    effect: str
    documents: tuple[Document, ...] = ()  # as corrected, where the user can make the changes
    after: Explanation | None = None  # what a real run with those documents says

    @property
    def sentence(self) -> str:
        return f"{self.steps}, and {self.effect}."


def smallest_flip(
    resolution: Resolution, explanation: Explanation, progress: Progress = silent
) -> Flip | None:
    """None where an edit or the rest of their groups decide, or where no few changes reverse that."""
    first, second = explanation.judged
    if explanation.step == 1:
        step, links = resolution.model.document_step, resolution.document_links
    else:
        step, links = (
            resolution.model.sentence_step,
            resolution.mention_links[resolution.prediction.cluster_of[first.doc]],
        )
    if step is None or explanation.edit is not None or explanation.verdict is Verdict.INDIRECT:
        return None
    if explanation.is_outvoted:
        return None

    flips = []
    for changes in _reversing(resolution, step, links, first, second, explanation.judgement.linked):
        flip = _run(resolution, explanation, changes, progress)
        # What cannot be tried in a real run holds only where one linked pair is enough.
        if flip.after.verdict is not explanation.verdict if flip.after else step.traits.is_single_link:
            flips.append(flip)
            if flip.after and flip.after.same_chain != explanation.same_chain:
                return flip
    return flips[0] if flips else None


def _reversing(
    resolution: Resolution, step: Step, links: Links | None, first: Template, second: Template, linked: bool
) -> list[tuple[Change, ...]]:
    """A few sets of changes after which the step decides otherwise: the likeliest, then the smallest."""
    offered = [_changes(resolution, step, *pair) for pair in ((first, second), (second, first))]
    effort = {id(change): _effort(resolution, change) for side in offered for change in side}
    sides = [list(_subsets(side)) for side in offered]
    variants = [
        [_altered(resolution, template, changes) for changes in side]
        for template, side in zip((first, second), sides, strict=True)
    ]
    margins = step.margins(variants[0], variants[1], resolution.context, links)
    sizes = np.add.outer(*([len(changes) for changes in side] for side in sides))
    efforts = np.add.outer(*([sum(effort[id(c)] for c in changes) for changes in side] for side in sides))
    cells = np.nonzero(((margins >= 0) != linked) & (sizes > 0))
    sizes, efforts, force = sizes[cells], efforts[cells], abs(margins[cells])
    # A change that only just tips the pair seldom tips its chains, so more effort must buy no less force.
    order = np.lexsort((sizes, -force, efforts))
    likeliest = order[force[order] >= np.maximum.accumulate(force[order])][:_LIKELIEST_RUN]
    smallest = np.lexsort((efforts, -force, sizes))[:_SMALLEST_RUN]
    return [sides[0][cells[0][at]] + sides[1][cells[1][at]] for at in dict.fromkeys([*likeliest, *smallest])]


def _effort(resolution: Resolution, change: Change) -> int:
    """How unlikely a person is to make it. They work with what the text says, and seldom write against it."""
    template = change.template
    if not change.is_correction:
        return 100
    if change.lemma and template.active:
        senses = {name for term in template.active.terms for name in term.senses.glosses}
        is_synonym = any(senses & wordnet.senses(word).glosses.keys() for word in change.lemma.split())
        return 3 if is_synonym or change.lemma[:4] == template.active.text[:4].lower() else 12
    if change.add and change.add.mention is None:
        written = {token.text.casefold() for token in resolution.context.documents[template.doc].tokens}
        return 3 if written.issuperset(change.add.text.casefold().split()) else 5
    return 2  # dropping a filler, or taking one from elsewhere in the document


def _changes(resolution: Resolution, step: Step, template: Template, other: Template) -> list[Change]:
    own = {(filler.slot, filler.text.casefold()) for filler in template.fillers}
    changes = [
        Change(template, drop=filler)
        for filler in template.fillers
        if filler.slot in step.slots and filler != template.active
    ]
    for filler in {(f.slot, f.text.casefold()): f for f in other.fillers if f.slot in step.slots}.values():
        if (filler.slot, filler.text.casefold()) not in own:
            changes.append(Change(template, add=_at_hand(resolution, template, filler)))
    if template.active and other.active:
        ours, theirs = (
            " ".join(term.lemma for term in side.terms) for side in (template.active, other.active)
        )
        if ours != theirs:
            changes.append(Change(template, lemma=theirs))
    return changes


def _at_hand(resolution: Resolution, template: Template, wanted: Filler) -> Filler:
    """The filler as this side could get it: from elsewhere in its document, or else typed."""
    if template.active is None:
        return wanted
    for filler in resolution.filled[template.doc].template.slot(wanted.slot):
        same_entity = filler.entity is not None and filler.entity == wanted.entity
        if (
            same_entity or filler.text.casefold() == wanted.text.casefold()
        ) and filler not in template.fillers:
            return filler
    return typed_filler(TypedFiller(wanted.slot, wanted.text), resolution.context.lexicon)


def _subsets(changes: Sequence[Change]) -> Iterator[tuple[Change, ...]]:
    total = 0
    for size in range(_MOST_CHANGES_A_SIDE + 1):
        total += comb(len(changes), size)
        if size > 1 and total > _VARIANTS_A_SIDE:
            return
        yield from combinations(changes[:_VARIANTS_A_SIDE], size)


def _altered(resolution: Resolution, template: Template, changes: Sequence[Change]) -> Template:
    dropped = [change.drop for change in changes]
    fillers = [filler for filler in template.fillers if filler not in dropped]
    fillers += [change.add for change in changes if change.add]
    active = template.active
    for change in changes:
        if change.lemma and active and active.mention:
            terms = corrected_terms(change.lemma, active.mention)
            active = active._replace(terms=terms, mention=active.mention.changed(lemma=change.lemma))
            fillers = [active if filler == template.active else filler for filler in fillers]
    return template.holding(fillers, active)


def _run(
    resolution: Resolution, explanation: Explanation, changes: tuple[Change, ...], progress: Progress
) -> Flip:
    """Makes the changes as the user would, and resolves again."""
    side = {explanation.judged[0].key: "A", explanation.judged[1].key: "B"}
    names = side if explanation.step == 2 else {key: key for key in side}
    steps = " and ".join(change.words(names[change.template.key]) for change in changes)
    steps = steps[0].upper() + steps[1:]
    if not all(change.is_correction for change in changes):
        outcome = "no longer link" if explanation.judgement.linked else "link"
        return Flip(steps, f"step 1 would {outcome} the documents. The text would have to say so")

    documents = dict(resolution.context.documents)
    for change in changes:
        documents[change.template.doc] = _corrected(documents, change)
    rerun = resolve(
        list(documents.values()),
        resolution.model,
        layer=resolution.prediction.layer,
        entities=resolution.entities,
        constraints=resolution.constraints,
        previous=resolution,
        progress=progress,
    )
    keys = explanation.first.key, explanation.second.key
    if not all(key in rerun.templates or key in rerun.filled for key in keys):
        return Flip(steps, "", after=explanation)  # deleting one of the two is no answer
    after = explain(rerun, *keys)
    corrected = tuple(documents[name] for name in dict.fromkeys(change.template.doc for change in changes))
    return Flip(steps, f"the verdict becomes “{after.verdict.words.lower()}”", corrected, after)


def _corrected(documents: Mapping[str, Document], change: Change) -> Document:
    document = documents[change.template.doc]
    mentions = dict(document.mention)
    if change.template.active:
        mentions[change.template.key] = _corrected_action(mentions[change.template.key], change)
    elif change.drop and change.drop.mention:
        del mentions[change.drop.mention.id]
    return replace(document, mentions=tuple(mentions.values()))


def _corrected_action(action: Mention, change: Change) -> Mention:
    if filler := change.drop or change.add:
        source = filler.mention.id if filler.mention else TypedFiller(filler.slot, filler.text)
        return action.without_filler(source) if change.drop else action.with_filler(source)
    return action.changed(lemma=change.lemma)
