"""The chains of one story, with numbers that stay put while a person moves mentions between them."""

import datetime
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from boe_gui.corpus import Constraints, Corpus
from boe_gui.corpus.labels import grouped


@dataclass(frozen=True)
class Chain:
    number: int  # its label in this story, from 1
    members: tuple[str, ...]  # those of other stories too
    proposed: frozenset[str]  # the members that are not confirmed

    @property
    def is_confirmed(self) -> bool:
        return not self.proposed


@dataclass(frozen=True, eq=False)
class Story:
    documents: tuple[str, ...]
    chains: tuple[Chain, ...]  # by number
    is_confirmed: bool  # its documents, their mentions and all its chains

    @cached_property
    def chain_of(self) -> Mapping[str, Chain]:
        return {key: chain for chain in self.chains for key in chain.members}

    @cached_property
    def singletons(self) -> list[Chain]:
        return [chain for chain in self.chains if len(chain.members) == 1]

    @cached_property
    def groups(self) -> list[Chain]:
        """The chains of several mentions."""
        return [chain for chain in self.chains if len(chain.members) > 1]


def by_date(corpus: Corpus, documents: Iterable[str]) -> list[str]:
    """The order in which a story is read: the earliest first, and those without a date last, as they came."""
    known = filter(corpus.document.__contains__, documents)
    return sorted(known, key=lambda name: corpus.document[name].date or datetime.date.max)


def story_of(
    corpus: Corpus,
    documents: Sequence[str],
    chain_of: Mapping[str, Hashable],
    constraints: Constraints,
    before: Story | None = None,
) -> Story:
    """Chains are numbered by size, unless they continue one of `before`."""
    own = [mention.id for name in documents for mention in corpus.document[name].mentions_in(corpus.layer)]
    labels = {chain_of[key] for key in own}
    elsewhere = (key for key, label in chain_of.items() if label in labels and corpus.is_in_layer(key))
    members = grouped({key: chain_of[key] for key in (*own, *elsewhere)}).values()
    groups = sorted(map(tuple, members), key=len, reverse=True)
    confirmed = constraints.confirmed_chain_of
    chains = [
        Chain(number, group, frozenset(key for key in group if key not in confirmed))
        for number, group in sorted(zip(_numbers(groups, before), groups, strict=True))
    ]
    is_fixed = all(name in constraints.confirmed_story_of for name in documents)
    return Story(tuple(documents), tuple(chains), is_fixed and all(chain.is_confirmed for chain in chains))


def _numbers(groups: Sequence[Sequence[str]], before: Story | None) -> list[int]:
    """An earlier number goes to the chain that holds the most of its members."""
    earlier = before.chain_of if before else {}
    shared = Counter(
        (at, earlier[key].number) for at, group in enumerate(groups) for key in group if key in earlier
    )
    numbers: dict[int, int] = {}
    taken: set[int] = set()
    for (at, number), _ in shared.most_common():
        if at not in numbers and number not in taken:
            numbers[at] = number
            taken.add(number)
    fresh = count(max(taken, default=0) + 1)
    return [numbers.get(at) or next(fresh) for at in range(len(groups))]


def confirmed_share(corpus: Corpus, documents: Sequence[str], constraints: Constraints) -> tuple[int, int]:
    """How many of the story's mentions in the corpus's layer are in confirmed chains, and of how many."""
    present = filter(None, map(corpus.document.get, documents))
    keys = [mention.id for document in present for mention in document.mentions_in(corpus.layer)]
    return sum(key in constraints.confirmed_chain_of for key in keys), len(keys)


def is_finished(corpus: Corpus, documents: Sequence[str], constraints: Constraints) -> bool:
    if not all(name in constraints.confirmed_story_of for name in documents if name in corpus.document):
        return False
    confirmed, mentions = confirmed_share(corpus, documents, constraints)
    return confirmed == mentions
