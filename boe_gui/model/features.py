"""The paper's Table 3. Each feature is defined once: its value for many pairs, its evidence for one."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boe_gui.corpus import Slot

from .judgement import Evidence
from .templates import Filler, Template, Term

Values = NDArray[np.float64]
Block = Callable[[slice, slice], Values]
"""The values between two ranges of templates; NaN where a slot is empty on either side."""

OVERLAPS: dict[str, Callable[[Values, Values, Values], Values]] = {
    "dice": lambda shared, first, second: 2 * shared / (first + second),
    "jaccard": lambda shared, first, second: shared / (first + second - shared),
    "min": lambda shared, first, second: shared / np.minimum(first, second),
}


@dataclass(frozen=True)
class Part:
    """The fillers of a template that a feature reads."""

    name: str
    words: str
    slots: tuple[Slot, ...]  # none: the active mention alone

    def fillers(self, template: Template) -> Sequence[Filler]:
        if self.slots:
            return [filler for filler in template.fillers if filler.slot in self.slots]
        return [template.active] if template.active else []


ACTIVE = Part("active", "two action mentions", ())
ACTIONS = Part("action", "actions", (Slot.ACTION,))
FIVE_SLOT_ENTITIES = (
    Part("time", "times", (Slot.TIME,)),
    Part("location", "locations", (Slot.LOCATION,)),
    Part("human", "human participants", (Slot.HUMAN,)),
    Part("non_human", "non-human participants", (Slot.NON_HUMAN,)),
)
ENTITIES = Part(
    "entity", "times, places and participants", (Slot.TIME, Slot.LOCATION, Slot.HUMAN, Slot.NON_HUMAN)
)


class Bags:
    """Weighted items for each template, as a sparse matrix."""

    def __init__(self, bags: Iterable[Mapping[Any, float]]) -> None:
        from scipy import sparse

        columns: dict[Hashable, int] = {}
        indices: list[int] = []
        weights: list[float] = []
        starts = [0]
        for bag in bags:
            indices.extend([columns.setdefault(item, len(columns)) for item in bag])
            weights.extend(bag.values())
            starts.append(len(indices))
        shape = (len(starts) - 1, max(len(columns), 1))
        self.matrix = sparse.csr_array(
            (np.array(weights, float), np.array(indices, int), starts), shape=shape
        )
        squares = np.bincount(np.repeat(np.arange(shape[0]), np.diff(starts)), np.square(weights), shape[0])
        self.size: Values = np.where(squares > 0, squares, np.nan)  # squared length; NaN marks an empty bag

    def shared(self, rows: slice, columns: slice) -> Values:
        product: Values = (self.matrix[rows] @ self.matrix[columns].T).toarray()
        return product


@dataclass(frozen=True)
class Feature(ABC):
    part: Part

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    def slot(self) -> Slot | None:
        return None if len(self.part.slots) > 1 else next(iter(self.part.slots), Slot.ACTION)

    @abstractmethod
    def prepare(self, templates: Sequence[Template]) -> Block: ...

    @abstractmethod
    def evidence(self, first: Template, second: Template) -> Evidence: ...

    @abstractmethod
    def question(self, least: float) -> str:
        """Asks in plain words whether the value is `least` or more."""

    def reading(self, value: float) -> str:
        return f"{value:.0%}"

    def _marked(self, first: Template, second: Template, *lists: Iterable[str]) -> Evidence:
        shared, only_first, only_second, details = (tuple(words) for words in lists)
        tokens = [
            frozenset(token for f in self.part.fillers(side) if f.mention for token in f.mention.tokens)
            for side in (first, second)
        ]
        return Evidence(shared, only_first, only_second, details, *tokens)


@dataclass(frozen=True)
class WordFeature(Feature, ABC):
    drops_stop_words: bool

    def terms(self, template: Template) -> list[Term]:
        terms: list[Term] = []
        for filler in self.part.fillers(template):
            content = [term for term in filler.terms if not (term.is_stop_word and self.drops_stop_words)]
            # "It" or "do" may be all there is of an action.
            terms.extend(filler.terms if not content and filler.slot is Slot.ACTION else content)
        return terms

    def _compare(
        self, first: Template, second: Template, matches: Callable[[Term], bool], details: Iterable[str] = ()
    ) -> Evidence:
        ours, theirs = self.terms(first), self.terms(second)
        return self._marked(
            first,
            second,
            dict.fromkeys(term.lemma for term in ours + theirs if matches(term)),
            dict.fromkeys(term.lemma for term in ours if not matches(term)),
            dict.fromkeys(term.lemma for term in theirs if not matches(term)),
            details,
        )


@dataclass(frozen=True)
class LemmaOverlap(WordFeature):
    """L"""

    overlap: str

    @property
    def name(self) -> str:
        return f"{self.part.name}_lemma"

    def items(self, term: Term) -> Iterable[str]:
        return (term.lemma,)

    def bag(self, template: Template) -> dict[str, float]:
        return dict.fromkeys((item for term in self.terms(template) for item in self.items(term)), 1.0)

    def prepare(self, templates: Sequence[Template]) -> Block:
        bags = Bags(map(self.bag, templates))
        measure = OVERLAPS[self.overlap]
        return lambda rows, columns: measure(
            bags.shared(rows, columns), bags.size[rows, None], bags.size[columns]
        )

    def evidence(self, first: Template, second: Template) -> Evidence:
        shared = self.bag(first).keys() & self.bag(second).keys()
        return self._compare(first, second, lambda term: term.lemma in shared)

    def question(self, least: float) -> str:
        amount = "all" if least >= 1 else f"at least {least:.0%} of"
        return f"Do the {self.part.words} share {amount} their words?"


@dataclass(frozen=True)
class SynsetOverlap(LemmaOverlap):
    """S"""

    @property
    def name(self) -> str:
        return f"{self.part.name}_synset"

    def items(self, term: Term) -> Iterable[str]:
        return term.senses.glosses

    def evidence(self, first: Template, second: Template) -> Evidence:
        theirs = self.bag(second)
        shared = {
            synset: gloss
            for term in self.terms(first)
            for synset, gloss in term.senses.glosses.items()
            if synset in theirs
        }
        terms = self.terms(first) + self.terms(second)
        unknown = dict.fromkeys(term.lemma for term in terms if not term.senses.glosses)
        details = [f"{synset}: {gloss}" for synset, gloss in shared.items()]
        if unknown:
            details.append(f"Not in WordNet: {', '.join(unknown)}")
        found = self._compare(
            first, second, lambda term: not shared.keys().isdisjoint(self.items(term)), details
        )
        ours, theirs_alone = (
            tuple(w for w in words if w not in unknown) for words in (found.only_first, found.only_second)
        )
        return replace(found, only_first=ours, only_second=theirs_alone)

    def question(self, least: float) -> str:
        amount = "all" if least >= 1 else f"at least {least:.0%} of"
        return f"Do the {self.part.words} share {amount} their WordNet meanings?"


@dataclass(frozen=True)
class ActionSimilarity(WordFeature):
    """A: Leacock-Chodorow, for the two nearest senses of one part of speech."""

    _DEPTH = (("n", 19), ("v", 13))  # of WordNet 3.0's taxonomies, as NLTK counts them
    _BASE = 1e6

    @property
    def name(self) -> str:
        return f"{self.part.name}_similarity"

    def _steps(self, template: Template, part_of_speech: str) -> dict[str, int]:
        steps: dict[str, int] = {}
        for term in self.terms(template):
            for ancestor, distance in term.senses.ancestors[part_of_speech].items():
                steps[ancestor] = min(distance, steps.get(ancestor, distance))
        return steps

    def prepare(self, templates: Sequence[Template]) -> Block:
        # With weights BASE ** -steps, the shortest path through a common ancestor dominates the product.
        taxonomies = [
            (
                Bags({a: self._BASE**-steps for a, steps in self._steps(t, pos).items()} for t in templates),
                depth,
            )
            for pos, depth in self._DEPTH
        ]

        def block(rows: slice, columns: slice) -> Values:
            found = []
            for bags, depth in taxonomies:
                shared = bags.shared(rows, columns)
                distance = np.round(-np.log(np.where(shared > 0, shared, np.nan)) / math.log(self._BASE))
                found.append(-np.log((distance + 1) / (2 * depth)))
            best: Values = np.fmax(*found)
            return best

        return block

    def evidence(self, first: Template, second: Template) -> Evidence:
        details = []
        for pos, _ in self._DEPTH:
            ours, theirs = self._steps(first, pos), self._steps(second, pos)
            if paths := [
                (ours[ancestor] + theirs[ancestor], ancestor) for ancestor in ours if ancestor in theirs
            ]:
                steps, ancestor = min(paths)
                through = "the top of WordNet" if ancestor == "*ROOT*" else ancestor
                details.append(
                    f"As {'nouns' if pos == 'n' else 'verbs'}: {steps} steps apart, through {through}"
                )
        shared = {term.lemma for term in self.terms(first)} & {term.lemma for term in self.terms(second)}
        return self._compare(first, second, lambda term: term.lemma in shared, details)

    def question(self, least: float) -> str:
        return f"Are the {self.part.words} close in WordNet (at least {least:.1f} of 3.6)?"

    def reading(self, value: float) -> str:
        return f"{value:.1f}"


@dataclass(frozen=True)
class EntityCoreference(Feature):
    """E: the cosine of how often each template mentions each entity chain."""

    @property
    def name(self) -> str:
        return f"{self.part.name}_entity"

    def _chains(self, template: Template) -> dict[int, list[str]]:
        chains: dict[int, list[str]] = {}
        for filler in self.part.fillers(template):
            if filler.entity is not None:
                chains.setdefault(filler.entity, []).append(filler.text)
        return chains

    def prepare(self, templates: Sequence[Template]) -> Block:
        bags = Bags(
            Counter(f.entity for f in self.part.fillers(t) if f.entity is not None) for t in templates
        )
        return lambda rows, columns: (
            bags.shared(rows, columns) / np.sqrt(bags.size[rows, None] * bags.size[columns])
        )

    def evidence(self, first: Template, second: Template) -> Evidence:
        ours, theirs = self._chains(first), self._chains(second)
        return self._marked(
            first,
            second,
            (" = ".join(dict.fromkeys(ours[chain] + theirs[chain])) for chain in ours if chain in theirs),
            (texts[0] for chain, texts in ours.items() if chain not in theirs),
            (texts[0] for chain, texts in theirs.items() if chain not in ours),
            () if ours or theirs else ["No entity chains are known here, so feature E is inactive."],
        )

    def question(self, least: float) -> str:
        return f"Are the {self.part.words} the same entities (a match of at least {least:.0%})?"


@dataclass(frozen=True)
class Discourse(Feature):
    """D"""

    unit: str  # "document" or "sentence"

    @property
    def name(self) -> str:
        return f"same_{self.unit}"

    @property
    def slot(self) -> None:
        return None

    def prepare(self, templates: Sequence[Template]) -> Block:
        return Bags({(t.doc, t.sentence if self.unit == "sentence" else None): 1.0} for t in templates).shared

    def evidence(self, first: Template, second: Template) -> Evidence:
        places = [f"{side.doc}, sentence {side.sentence}" for side in (first, second)]
        return self._marked(first, second, (), (), (), [" and ".join(dict.fromkeys(places))])

    def question(self, least: float) -> str:
        return f"Are the two mentions in the same {self.unit}?"

    def reading(self, value: float) -> str:
        return f"same {self.unit}" if value else f"different {self.unit}s"
