"""Frozen values that every other package shares. No I/O."""

from .chains import Chains, Gold
from .collection import Corpus
from .constraints import Apart, Confirmed, Constraints, Move, Placement, Together
from .document import Document, Layer, Mention, Origin, Slot, Span, Token, TypedFiller, doc_of
from .errors import InputError
from .progress import Cancelled, Progress, silent

__all__ = [
    "Apart",
    "Cancelled",
    "Chains",
    "Confirmed",
    "Constraints",
    "Corpus",
    "Document",
    "Gold",
    "InputError",
    "Layer",
    "Mention",
    "Move",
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
