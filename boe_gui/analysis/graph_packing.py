"""Places for discs that must not touch. A point is a complex number, and nodes stand about 1 apart."""

import math

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Radii = NDArray[np.float64]

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_WIDTH_TO_HEIGHT = 1.25
_LEAST_GAP = 0.3


def sunflower(count: int) -> Points:
    """Evenly spread points that fill a disc, from its centre outward."""
    if count < 7:
        ring = 0.55 / math.sin(math.pi / count) if count > 1 else 0
        return ring * np.exp(1j * math.pi * (2 * np.arange(count) / count + 0.15))
    steps = np.arange(count)
    return 0.62 * np.sqrt(steps + 0.5) * np.exp(1j * _GOLDEN_ANGLE * steps)


def cell_widths(radii: Radii) -> Radii:
    """A disc with the room that its name may take."""
    return 2.2 * radii + 2.0


def shelve(radii: Radii) -> Points:
    """Centred rows in the given order, which should be by falling size, with room for a name below each."""
    widths, heights = cell_widths(radii), 2.1 * radii + 1.7
    limit = max(math.sqrt(_WIDTH_TO_HEIGHT * float(widths @ heights)) * 1.1, widths.max(initial=0))
    centres = np.zeros(len(radii), complex)
    ends = np.cumsum(widths)
    start, top = 0, 0.0
    while start < len(radii):
        before = ends[start] - widths[start]
        row = slice(start, max(start + 1, int(np.searchsorted(ends, before + limit, side="right"))))
        across = ends[row] - widths[row] / 2 - (before + ends[row][-1]) / 2
        centres[row] = across + 1j * (top + 2 * radii[row].max() - radii[row])
        start, top = row.stop, top + heights[row].max()
    return centres


def settle(radii: Radii, wished: Points, disturbed: NDArray[np.bool_]) -> Points:
    """Each disc, in turn, as near to its wish as the earlier ones allow.

    Those that are not `disturbed` are known to be clear of one another where they wish to be.
    """
    centres = wished.copy()
    moved: list[int] = []
    for at, radius in enumerate(radii):
        if disturbed[at] or not _are_free(wished[at : at + 1], radius, centres[moved], radii[moved])[0]:
            centres[at] = nearest_free(wished[at], radius, centres[:at], radii[:at])
            moved.append(at)
    return centres


def nearest_free(wish: complex, radius: float, centres: Points, radii: Radii) -> complex:
    distance = 0.0
    while True:
        ring = wish + distance * np.exp(2j * math.pi * np.arange(36) / 36)
        near = np.abs(np.abs(centres - wish) - distance) < radii + radius + _LEAST_GAP
        free = _are_free(ring, radius, centres[near], radii[near])
        if free.any():
            return complex(ring[free.argmax()])
        distance = 1.05 * distance + 0.25


def _are_free(points: Points, radius: float, centres: Points, radii: Radii) -> NDArray[np.bool_]:
    return np.asarray((np.abs(points[:, None] - centres) >= radii + radius + _LEAST_GAP).all(axis=1))
