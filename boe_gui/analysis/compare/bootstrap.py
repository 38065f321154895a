"""Whether the difference between two runs is more than the luck of the topics."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from boe_gui.corpus import Chains, Corpus, InputError, Span
from boe_gui.corpus.chains import in_use
from boe_gui.corpus.labels import without_singletons
from boe_gui.scoring.metrics import conll_of, conll_shares
from boe_gui.scoring.protocol import Unit
from boe_gui.scoring.units import unit_finder

MAX_SAMPLES = 1_000_000
_BATCH = 1000


@dataclass(frozen=True)
class Bootstrap:
    first: float  # CoNLL F1, as `score_corpus` gives it
    second: float
    low: float  # the 95% interval of the difference
    high: float
    topics: int
    samples: int

    @property
    def difference(self) -> float:
        """First minus second."""
        return self.first - self.second

    @property
    def is_significant(self) -> bool:
        return self.low > 0 or self.high < 0

    def describe(self) -> str:
        if self.is_significant:
            verdict = f"The {'first' if self.low > 0 else 'second'} is better."
        else:
            verdict = "The interval holds 0, so the difference may be chance."
        return (
            f"CoNLL F1 {self.first:.2f} against {self.second:.2f}: a difference of {self.difference:+.2f}, "
            f"95% interval {self.low:+.2f} to {self.high:+.2f} "
            f"({self.samples:,} paired resamples of {self.topics} topics). {verdict}"
        )


def paired_bootstrap(
    corpus: Corpus,
    first: Chains,
    second: Chains,
    *,
    singletons: bool = True,
    unit: Unit = Unit.CORPUS,
    samples: int = 2000,
    seed: int = 0,
) -> Bootstrap:
    """Draws the topics with replacement, the same ones for both runs, and adds up their counts.

    A chain across topics is scored whole, and its counts are shared among the topics by their part of its
    mentions. A wrong link between topics thus costs here what it costs in the run's own score.
    """
    if corpus.gold is None:
        raise InputError(f"{corpus.name} {corpus.why_no_gold}, so runs on it cannot be scored.")
    if not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"The number of resamples must be from 1 to {MAX_SAMPLES:,}.")
    unit_of = unit_finder(corpus, unit)

    def as_scored(chains: Chains) -> dict[Span, Hashable]:
        # Sorted, so that a tie in CEAF's matching falls the same way whatever the order given.
        used = in_use(corpus.documents, chains)
        cut: dict[Span, Hashable] = {span: (unit_of(span), used[span]) for span in sorted(used)}
        return cut if singletons else without_singletons(cut)

    key, *runs = map(as_scored, (corpus.gold.chain_of, first, second))
    topics = sorted({corpus.topic_of[span.doc] for chains in (key, *runs) for span in chains})
    if len(topics) < 2:
        raise InputError(f"{corpus.name}: a bootstrap over topics needs at least two topics with mentions.")
    number = {topic: place for place, topic in enumerate(topics)}
    shares = np.stack(
        [conll_shares(key, run, lambda span: number[corpus.topic_of[span.doc]], len(topics)) for run in runs],
        axis=1,
    )

    random = np.random.default_rng(seed)
    differences = []
    for done in range(0, samples, _BATCH):
        drawn = random.multinomial(len(topics), [1 / len(topics)] * len(topics), min(_BATCH, samples - done))
        scores = conll_of(np.tensordot(drawn, shares, axes=1))
        differences.append(scores[:, 0] - scores[:, 1])
    low, high = np.percentile(np.concatenate(differences), [2.5, 97.5]).tolist()
    first_score, second_score = conll_of(shares.sum(axis=0)).tolist()
    return Bootstrap(first_score, second_score, low, high, len(topics), samples)
