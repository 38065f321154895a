"""Keeps the garbage collector out of work that makes millions of small values."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """For a process of our own. The default setting would walk a corpus again and again, and once at exit."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


@contextmanager
def collection_paused() -> Iterator[None]:
    """Turns the cycle collector off. It would scan all tokens again and again, though they form no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
