"""The log-odds that two documents tell of one incident: a weighted sum of their wording and their clues."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import combinations
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Progress
from boe_gui.model.edges import Edges
from boe_gui.slots import DocumentSlots

from .clues import TOPICS, Clues, Topic, clues_of, rarities
from .merging import Stories
from .profiles import EVENT_NAMES, NAMES, Profiles

BASELINE = Topic("baseline", "Baseline", None, (), ("baseline",))
WORDS = Topic("words", "The words", None, ("some_words", "many_words", "most_words"), ())
NAMES_AND_NUMBERS = Topic("names", "The names and numbers", None, ("some_names", "many_names"), ())
WORD_GROUP = Topic(
    "word_group", "The documents worded like them", None, ("word_group", "word_group_size", "stray_day"), ()
)
ALL_TOPICS = (BASELINE, WORDS, NAMES_AND_NUMBERS, WORD_GROUP, *TOPICS)
CLUES = tuple(name for topic in ALL_TOPICS for name in (*topic.agreeing, *topic.clashing))

# The similarities between which each weight counts. Still more says nothing: two police reports can share
# all their words but the day and the town.
_WORD_BANDS = tuple(zip(WORDS.agreeing, (0.02, 0.06, 0.15), (0.06, 0.15, 0.4), strict=True))
_NAME_BANDS = tuple(zip(NAMES_AND_NUMBERS.agreeing, (0.015, 0.06), (0.06, 0.2), strict=True))
_PLAIN_CLASHES = ("firmly_other_day", "other_weekday", "other_town", "other_first_age")
# Two first reports of different days or towns are two stories however alike they read, and a round-up is
# none of its incidents. These are rules, since the corpora have too few such pairs to learn them from.
VETOES = {"plainly_other_day": -12.0, "plainly_other_town": -8.0, "round_up": -8.0}
# Between these shares of agreeing pairs, a word group's one clash comes to be taken for a misdated page.
_DOUBTED_FROM, _OVERRULED_FROM = 0.5, 0.8
_SAMPLED = 10  # documents of a word group
_ALIKE_IN_FACT = 8  # documents that each one is compared with, for each fact that they share

Weights = Mapping[str, float]  # a clue that is newer than a model file weighs nothing in it


class Collection:
    """The documents of a run, as step 1 compares them.

    Words alone first gather them into word groups. A group whose members seldom clash is one story, and a
    clash within it is likely a misreading. A group whose members mostly clash is a pile of look-alikes.
    """

    def __init__(self, profiles: Profiles, slots: Sequence[DocumentSlots], progress: Progress) -> None:
        self.profiles, self.slots = profiles, slots
        self.rarity = rarities(slots)
        matrix = profiles.matrix
        columns = matrix.indices.astype(np.intp)
        rows = map(slice, matrix.indptr[:-1], matrix.indptr[1:])
        self._rows = [(columns[row], matrix.data[row]) for row in rows]
        self.is_name = np.isin(profiles.keys.sources, (NAMES, EVENT_NAMES))
        days = np.array([one.published.toordinal() if one.published else np.nan for one in slots], float)
        by_words = Stories(matrix, days, profiles.rule)
        self._alike = Edges.joined([by_words.gather(progress), by_words.neighbours])
        self.word_group: list[int] = by_words.label.tolist()
        self.group_size = {group: len(members) for group, members in by_words.members.items()}
        self.accord = {group: self._accord(members) for group, members in by_words.members.items()}

    def _accord(self, members: Sequence[int]) -> float:
        """The share of a word group's pairs that do not clash. A single pair counts for half."""
        pairs = combinations((self.slots[at] for at in sorted(members)[:_SAMPLED]), 2)
        found = [clues_of(first, second, self.rarity) for first, second in pairs]
        return sum(all(one.get(name, 0) <= 0.5 for name in _PLAIN_CLASHES) for one in found) / (
            len(found) + 1
        )

    def candidates(self) -> list[tuple[int, int]]:
        """The pairs worth comparing: a bounded number for each document, by words and by facts."""
        pairs = {*zip(self._alike.left.tolist(), self._alike.right.tolist(), strict=True)}
        sharing: dict[Hashable, list[int]] = defaultdict(list)
        for at, slots in enumerate(self.slots):
            for key in dict.fromkeys(_facts(slots)):
                pairs.update((other, at) for other in sharing[key][-_ALIKE_IN_FACT:])
                sharing[key].append(at)
        return sorted({(min(pair), max(pair)) for pair in pairs})

    def scorer(self, weights: Weights) -> Callable[[int, Sequence[int]], list[float]]:
        """The log-odds of one document with each of some others. It serves one thread."""
        scratch = self.new_scratch()
        return lambda one, others: [log_odds(each, weights) for each in self.clues(one, others, scratch)]

    def new_scratch(self) -> NDArray[np.float32]:
        return np.zeros(self.profiles.matrix.shape[1], np.float32)

    def clues(self, first: int, others: Sequence[int], scratch: NDArray[np.float32]) -> list[Clues]:
        """Of one document with each of some others. Each thread needs a `scratch` of its own."""
        columns, weights = self._rows[first]
        similarities = []
        for row in (weights, weights * self.is_name[columns]):
            scratch[columns] = row
            similarities.append(
                [float(scratch.take(at).dot(theirs)) for at, theirs in map(self._rows.__getitem__, others)]
            )
        scratch[columns] = 0
        return [self.clues_with(first, *each) for each in zip(others, *similarities, strict=True)]

    def clues_with(self, first: int, second: int, of_words: float, of_names: float) -> Clues:
        """Given the two documents' similarity, and the part of it that is owed to names and numbers."""
        clues = clues_of(self.slots[first], self.slots[second], self.rarity)
        clues["baseline"] = 1
        for similarity, bands in ((of_words, _WORD_BANDS), (of_names, _NAME_BANDS)):
            for name, low, high in bands:
                if similarity > low:
                    clues[name] = log(min(similarity, high) / low)
        if (group := self.word_group[first]) == self.word_group[second]:
            accord, size = self.accord[group], log(min(self.group_size[group], _SAMPLED))
            clues.update(word_group=accord, word_group_size=accord * size)
            clues["stray_day"] = accord**2 * clues.get("days_apart", 0)
            trust = min(1, max(0, (_OVERRULED_FROM - accord) / (_OVERRULED_FROM - _DOUBTED_FROM)))
            for name in clues.keys() & {"plainly_other_day", "plainly_other_town"}:
                clues[name] *= trust
        return clues


def log_odds(clues: Clues, weights: Weights) -> float:
    return sum([weights.get(name, 0) * value for name, value in clues.items()])


def word_log_odds(of_words: NDArray[Any], of_names: NDArray[Any], weights: Weights) -> NDArray[Any]:
    """The part of the log-odds that `clues_with` owes to the similarities, for many pairs at once."""
    return np.asarray(
        sum(
            weights.get(name, 0) * np.log(similarities.clip(low, high) / low)
            for similarities, bands in ((of_words, _WORD_BANDS), (of_names, _NAME_BANDS))
            for name, low, high in bands
        )
    )


def _facts(slots: DocumentSlots) -> Iterator[Hashable]:
    """A tribute and the first police report may share one of these, and hardly a word."""
    incident = slots.incident
    yield from (named.key for named in (*incident.people, *incident.sites) if named.weight >= 0.5)
    if incident.day:
        yield from ((incident.day.first, town.key) for town in incident.towns[:2])
        yield from ((incident.day.first, age) for age in incident.ages[:2])
