"""The callback by which slow work reports its progress and is cancelled."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with (stage, done, total); total is 0 when unknown. It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """The user stopped the work."""


def silent(stage: str, done: int, total: int) -> None:
    """A `Progress` that reports nothing and never cancels."""
