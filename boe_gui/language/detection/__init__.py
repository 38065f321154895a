"""Finds the mentions of the five slots in text that has none."""

from .detecting import detect, detect_each
from .loading import load_tagger, tagger_from_bytes
from .tagger import TAGGERS, Tagger
from .training.building import train_tagger
from .training.retraining import retrain

__all__ = [
    "TAGGERS",
    "Tagger",
    "detect",
    "detect_each",
    "load_tagger",
    "retrain",
    "tagger_from_bytes",
    "train_tagger",
]
