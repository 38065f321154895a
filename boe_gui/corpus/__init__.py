"""Frozen values that every other package shares. No I/O."""

from .chains import Chains, Gold
from .collection import Corpus
from .document import Document, Layer, Mention, Origin, Slot, Span, TypedFiller, doc_of
from .errors import InputError
from .progress import Cancelled, Progress, silent
from .tokens import Token, Tokens

__all__ = [
    "Cancelled",
    "Chains",
    "Corpus",
    "Document",
    "Gold",
    "InputError",
    "Layer",
    "Mention",
    "Origin",
    "Progress",
    "Slot",
    "Span",
    "Token",
    "Tokens",
    "TypedFiller",
    "doc_of",
    "silent",
]
