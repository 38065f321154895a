"""The named models."""

import functools
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from boe_gui.corpus import Corpus, InputError, Progress, silent
from boe_gui.language.encoder.loading import DOWNLOAD_MEGABYTES

from .interface import Model
from .model_file import model_from_bytes, read_model
from .paper.model import BASELINES
from .paper.recipe import RECIPES
from .paper.training import train
from .plus.training import train_plus

DEFAULT_MODEL = "paper"
RAW_TEXT_MODEL = "plus-small"


class NamedModel(NamedTuple):
    description: str
    train: Callable[[Corpus, Progress], Model]


def _trees(name: str, description: str) -> NamedModel:
    return NamedModel(description, lambda corpus, progress: train(corpus, RECIPES[name], progress=progress))


def _plus(name: str, description: str) -> NamedModel:
    return NamedModel(description, lambda corpus, progress: train_plus(name, corpus, progress))


MODELS = {
    "paper": _trees("paper", "Two small decision trees that you can read; made for annotated ECB+"),
    "plus-small": _plus("plus-small", "Good on any English news, events and entities; nothing to download"),
    "plus": _plus("plus", f"The most accurate; downloads a larger encoder once ({DOWNLOAD_MEGABYTES} MB)"),
    "paper-l": _trees("paper-l", "As paper, with lemmas alone in both steps; needs no entity chains"),
    "paper-lades": _trees("paper-lades", "As paper, with WordNet similarity of the actions"),
    "paper-2slot": _trees("paper-2slot", "As paper, with the four entity slots as one"),
    "one-step": _trees("one-step", "No document clusters: compares every two mentions"),
    "plus-words": _plus("plus-words", "As plus-small, from spelling alone: needs no encoder"),
    "lemma": NamedModel("Baseline: links actions with the same lemmas", lambda *_: BASELINES["lemma"]),
    "singleton": NamedModel("Baseline: links nothing", lambda *_: BASELINES["singleton"]),
}


def default_model(corpus: Corpus) -> Model:
    """The paper's model for a source that marks its mentions, and plus-small for raw text."""
    is_raw = all(document.text is not None and not document.mentions for document in corpus.documents)
    return load_model(RAW_TEXT_MODEL if is_raw else DEFAULT_MODEL)


def load_model(name_or_file: str | Path = DEFAULT_MODEL) -> Model:
    if isinstance(name_or_file, str) and name_or_file.lower() in MODELS:
        return _shipped(name_or_file.lower())
    path = Path(name_or_file)
    if not path.is_file():
        raise InputError(f"{path}: neither a model file nor one of the models {', '.join(MODELS)}.")
    return read_model(path)


def train_model(name: str, corpus: Corpus, progress: Progress = silent) -> Model:
    if name.lower() not in MODELS:
        raise InputError(f"There is no recipe “{name}”. The recipes are {', '.join(MODELS)}.")
    return MODELS[name.lower()].train(corpus, progress)


@functools.cache
def _shipped(name: str) -> Model:
    if name in BASELINES:
        return BASELINES[name]
    file = resources.files("boe_gui.resources") / "models" / f"{name}.json"
    return model_from_bytes(file.read_bytes(), str(file))
