"""Bag of Events: cross-document event coreference that explains its links.

Only the names in `__all__` are public. docs/python.md has an example.
"""

import importlib
from typing import TYPE_CHECKING, Any

from .corpus import InputError

if TYPE_CHECKING:
    from .api import explain, load_model, read, resolve, score, write

__all__ = ["InputError", "explain", "load_model", "read", "resolve", "score", "write"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that importing one small module does not import them all.
    if name in __all__:
        return getattr(importlib.import_module(".api", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
