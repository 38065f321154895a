"""WordNet's broad classes (person, location, act, …) for a word, weighted by how common each sense is.

They are read from the sense index, which holds them all.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

from boe_gui.language.wordnet import irregular_forms, packaged_lines, regular_bases

_PART_OF_SPEECH = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


class Reading(NamedTuple):
    """A word as one part of speech."""

    lemma: str
    classes: Counter[int]  # by the number of WordNet's lexicographer file


def reading(word: str, part_of_speech: str) -> Reading:
    """The commonest lemma that a lower-case word can be a form of; the word itself if there is none."""
    lemmas = [word, *irregular_forms(part_of_speech).get(word, ()), *regular_bases(word, part_of_speech)]
    readings = [Reading(lemma, _classes(lemma, part_of_speech)) for lemma in lemmas]
    return max(readings, key=lambda found: found.classes.total())


def _classes(lemma: str, part_of_speech: str) -> Counter[int]:
    classes: Counter[int] = Counter()
    for line in _index().get(lemma, "").splitlines():
        key, _, rank, count = line.split()
        if _PART_OF_SPEECH[key[0]] == part_of_speech:
            # Most senses were never counted; among those the first is the commonest.
            classes[int(key[2:4])] += 2 * int(count) + (3 if rank == "1" else 1)
    return classes


@cache
def _index() -> dict[str, str]:
    """The lines of each lemma, left unparsed until a text uses it."""
    index: dict[str, str] = {}
    for line in packaged_lines("index.sense"):
        lemma, _, sense = line.partition("%")
        index[lemma] = f"{index.get(lemma, '')}{sense}\n"
    return index


def phrase_kind(lemmas: str) -> str:
    """The part of speech of `take_over` or `police_station`; "" where WordNet has no such entry."""
    return _index().get(lemmas, "")[:1]
