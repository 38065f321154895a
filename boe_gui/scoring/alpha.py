"""Krippendorff's α for two people's chains, with Passonneau's MASI distance."""

from collections import Counter
from collections.abc import Hashable, Mapping

from .table import K


def alpha(first: Mapping[K, Hashable], second: Mapping[K, Hashable]) -> float | None:
    """Over the mentions that both have, each labelled with the set of its chain's members among those.

    None without such mentions. Only chains that overlap are nearer than 1, so no more pairs are visited.
    """
    cells = Counter((label, second[key]) for key, label in first.items() if key in second)
    if not (mentions := cells.total()):
        return None
    ours: Counter[Hashable] = Counter()
    theirs: Counter[Hashable] = Counter()
    for (a, b), shared in cells.items():
        ours[a] += shared
        theirs[b] += shared
    nearness = {(a, b): _masi(shared, ours[a], theirs[b]) for (a, b), shared in cells.items()}
    observed = 1 - sum(cells[cell] * near for cell, near in nearness.items()) / mentions
    # Ordered pairs of the 2 × mentions labels: within one person's chain, and across the two people.
    alike = sum(size**2 for sizes in (ours, theirs) for size in sizes.values())
    alike_across = 2 * sum(ours[a] * theirs[b] * near for (a, b), near in nearness.items())
    labels = 2 * mentions
    expected = (labels**2 - alike - alike_across) / (labels * (labels - 1))
    return 1 - observed / expected if observed else 1.0


def _masi(shared: int, first: int, second: int) -> float:
    monotonicity = 1 if shared == first == second else 2 / 3 if shared == min(first, second) else 1 / 3
    return shared / (first + second - shared) * monotonicity
