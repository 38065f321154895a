"""Fits the linear weights with AdaGrad, from nothing or from where earlier training left them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from boe_gui.corpus import Progress
from boe_gui.language.detection.features import UNCHECKED, features
from boe_gui.language.detection.lattice import gradients
from boe_gui.language.detection.tags import GROUPS, Floats
from boe_gui.language.detection.weights import UNKNOWN, Weights

from .examples import Example, batches


class Schedule(NamedTuple):
    passes: int
    batch_words: int
    rate: float
    head_rate: float
    dropout: float  # the share of a word's features hidden at each step
    least_count: int  # of a new feature, for it to get a weight
    inertia: float  # how much each earlier sighting of a feature slows its change


class _AdaGrad:
    def __init__(self, values: Floats, rate: float, squares: Floats | float) -> None:
        self.values = values.copy()
        self._rate = rate
        self._squares = np.zeros((len(values), len(GROUPS)), dtype=np.float32) + squares

    def step(self, gradient: Floats, rows: slice | np.ndarray = slice(None)) -> None:
        by_group = gradient @ GROUPS.T
        self._squares[rows] += by_group**2
        self.values[rows] -= (self._rate * by_group / np.sqrt(self._squares[rows])) @ GROUPS


def learn(
    weights: Weights,
    examples: Sequence[Example],
    vectors: Sequence[Floats],
    schedule: Schedule,
    progress: Progress,
) -> Weights:
    from scipy.sparse import csr_array

    named = []
    for done, example in enumerate(examples):
        progress("Reading the sentences", done, len(examples))
        named.append(
            [[*names, UNKNOWN if example.checked else UNCHECKED] for names in features(example.words)]
        )
    counts = Counter(name for sentence in named for names in sentence for name in names)
    weights = weights.knowing({name for name, count in counts.items() if count >= schedule.least_count})
    inputs = [weights.rows_of(sentence) for sentence in named]

    earlier = schedule.inertia * float(weights.seen.max())
    rows = _AdaGrad(weights.rows, schedule.rate, 0.1 + schedule.inertia * weights.seen[:, None])
    head = _AdaGrad(weights.head, schedule.head_rate, 0.1 + earlier)
    transitions = _AdaGrad(weights.transitions, schedule.rate, 0.1 + earlier)
    random = np.random.default_rng(0)
    lengths = [len(example.words) for example in examples]
    steps = [
        batch for _ in range(schedule.passes) for batch in batches(lengths, schedule.batch_words, random)
    ]
    for done, batch in enumerate(steps):
        progress("Learning the weights", done, len(steps))
        active = np.concatenate([inputs[n] for n in batch])
        shown = (random.random(active.shape) >= schedule.dropout) & (active != 0)
        touched, columns = np.unique(active[shown], return_inverse=True)
        strengths = np.full(len(columns), 1 / (1 - schedule.dropout), dtype=np.float32)
        sparse = csr_array((strengths, (shown.nonzero()[0], columns)), shape=(len(active), len(touched)))
        dense = np.concatenate([vectors[n] for n in batch])
        by_score, by_transition = gradients(
            sparse @ rows.values[touched] + dense @ head.values,
            [lengths[n] for n in batch],
            transitions.values,
            np.concatenate([examples[n].tags for n in batch]),
        )
        rows.step(sparse.T @ by_score, touched)
        head.step(dense.T @ by_score)
        transitions.step(by_transition)

    seen = weights.seen + np.bincount(np.concatenate(inputs).ravel(), minlength=len(weights.seen))
    return replace(
        weights,
        rows=rows.values,
        seen=seen.astype(np.float32),
        head=head.values,
        transitions=transitions.values,
    )
