"""Keeps the garbage collector out of work that makes millions of small values."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY = 100_000  # objects


def collect_seldom() -> None:
    """For a process of our own. The default setting would walk a corpus again and again, and once at exit."""
    gc.set_threshold(_MANY)
    atexit.register(gc.freeze)


@contextmanager
def collection_paused() -> Iterator[None]:
    """Turns the cycle collector off. It would scan new values over and over, though they form no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            _count_as_old()
            gc.enable()


def _count_as_old() -> None:
    """Or else the next collection of young objects would scan all that was made meanwhile."""
    if gc.get_count()[0] > _MANY and not gc.get_freeze_count():
        gc.freeze()
        gc.unfreeze()
