"""What the sentences of one chain say together."""

from collections import Counter
from collections.abc import Iterable

from boe_gui.corpus import Slot
from boe_gui.model.resolution import Resolution


def merged_template(resolution: Resolution, members: Iterable[str]) -> dict[Slot, list[tuple[str, int]]]:
    """Each slot's fillers, with how many of the mentions have them, the most frequent first.

    The action slot holds the chain's own mentions. Fillers with the same content lemmas count as one, under
    their commonest wording.
    """
    wordings: dict[Slot, dict[frozenset[str], Counter[str]]] = {slot: {} for slot in Slot}
    for template in (resolution.templates[key] for key in members if key in resolution.templates):
        said: dict[tuple[Slot, frozenset[str]], str] = {}
        for filler in (template.active, *(f for f in template.fillers if f.slot is not Slot.ACTION)):
            if filler:
                said.setdefault((filler.slot, frozenset(term.lemma for term in filler.content)), filler.text)
        for (slot, lemmas), text in said.items():
            wordings[slot].setdefault(lemmas, Counter())[text] += 1
    return {
        slot: sorted(
            ((min(texts.items(), key=_commonest)[0], texts.total()) for texts in found.values()),
            key=_commonest,
        )
        for slot, found in wordings.items()
    }


def _commonest(counted: tuple[str, int]) -> tuple[int, str]:
    return -counted[1], counted[0]
