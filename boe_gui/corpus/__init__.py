"""Frozen values that every other package shares. No I/O."""

from .chains import Chains, Gold
from .collection import Corpus
from .constraints import Apart, Constraints, Placement, Together
from .document import Document, Mention, Origin, Slot, Span, Token, TypedFiller, doc_of
from .errors import InputError
from .progress import Cancelled, Progress, silent

__all__ = [
    "Apart",
    "Cancelled",
    "Chains",
    "Constraints",
    "Corpus",
    "Document",
    "Gold",
    "InputError",
    "Mention",
    "Origin",
    "Placement",
    "Progress",
    "Slot",
    "Span",
    "Together",
    "Token",
    "TypedFiller",
    "doc_of",
    "silent",
]
