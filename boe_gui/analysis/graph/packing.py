"""Places for discs that must not touch. A point is a complex number, and nodes stand about 1 apart."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.complex128]
Radii = NDArray[np.float64]

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_WIDTH_TO_HEIGHT = 1.6
_ALWAYS_NAMED = 14
_LEAST_GAP = 0.3


def sunflower(count: int) -> Points:
    """Evenly spread points that fill a disc, from its centre outward."""
    steps = np.arange(count)
    if count < 7:
        ring = 0.55 / math.sin(math.pi / count) if count > 1 else 0
        return _polar(ring, math.pi * (2 * steps / count + 0.15))
    return _polar(0.62 * np.sqrt(steps + 0.5), _GOLDEN_ANGLE * steps)


def _polar(distances: ArrayLike, angles: ArrayLike) -> Points:
    return np.asarray(np.asarray(distances) * np.exp(1j * np.asarray(angles)), np.complex128)


def name_rooms(radii: Radii) -> tuple[Radii, Radii]:
    """The width and height that is left for the name below each disc.

    The first few get a share of the whole picture, so that they can be named while all of it is in view.
    """
    widths, heights = 2.2 * radii + 2.0, 0.1 * radii + 1.7
    whole_height = math.sqrt(float(widths @ (2 * radii + heights)) / _WIDTH_TO_HEIGHT)
    named = np.flatnonzero(radii[:_ALWAYS_NAMED] > 1)
    widths[named] = np.maximum(widths[named], 0.3 * whole_height)
    heights[named] = np.maximum(heights[named], 0.125 * whole_height)
    return widths, heights


def shelve(radii: Radii) -> Points:
    """Rows in the given order, which should be by falling size, with room for a name below each disc."""
    widths, below = name_rooms(radii)
    heights = 2 * radii + below
    ideal = math.sqrt(_WIDTH_TO_HEIGHT * float(widths @ heights))
    limits = [max(ideal * stretch, widths.max(initial=0)) for stretch in (1, 1.05, 1.1, 1.15, 1.2, 1.3, 1.4)]
    tries = [(limit, *_rows(radii, widths, heights, limit, math.inf)) for limit in limits]
    return min(tries, key=lambda tried: max(tried[0], _WIDTH_TO_HEIGHT * tried[2]))[1]


def _rows(radii: Radii, widths: Radii, heights: Radii, width: float, height: float) -> tuple[Points, float]:
    """The centres of as many of the first discs as fit in a box, and the height that they take."""
    rows = [np.empty(0, complex)]
    ends = np.cumsum(widths)
    start, top = 0, 0.0
    while start < len(radii):
        before = ends[start] - widths[start]
        stop = int(np.searchsorted(ends, before + width + 1e-6, side="right"))
        if stop == start or top + (tallest := heights[start:stop].max()) > height:
            break
        # Far smaller discs stand in rows of their own, beside the large ones.
        row = slice(start, start + 1 + int(np.cumprod(heights[start + 1 : stop] > tallest / 2).sum()))
        used, rest = ends[row][-1] - before, slice(row.stop, None)
        beside = _rows(radii[rest], widths[rest], heights[rest], width - used, tallest)[0]
        indent = 0 if len(beside) else (width - used) / 2
        across = indent + ends[row] - widths[row] / 2 - before
        rows += [across + 1j * (top + 2 * radii[row].max() - radii[row]), beside + complex(used, top)]
        start, top = row.stop + len(beside), top + tallest
    return np.concatenate(rows), top


def settle(radii: Radii, wished: Points, disturbed: NDArray[np.bool_]) -> Points:
    """Places each disc as near to its `wished` centre as it can be without touching an earlier one.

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
        ring = _polar(distance, np.radians(range(0, 360, 10)))
        ring += wish
        near = np.abs(np.abs(centres - wish) - distance) < radii + radius + _LEAST_GAP
        free = _are_free(ring, radius, centres[near], radii[near])
        if free.any():
            return complex(ring[free.argmax()])
        distance = 1.05 * distance + 0.25


def _are_free(points: Points, radius: float, centres: Points, radii: Radii) -> NDArray[np.bool_]:
    return np.asarray((np.abs(points[:, None] - centres) >= radii + radius + _LEAST_GAP).all(axis=1))
