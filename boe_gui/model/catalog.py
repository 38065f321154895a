"""The named models, and model files."""

import functools
import json
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from boe_gui.corpus import Corpus, InputError, Progress, silent
from boe_gui.corpus.errors import too_new, unreadable
from boe_gui.system.files import write_whole

from .interface import Model
from .plus.model import PlusModel
from .plus.training import train_plus
from .recipe import RECIPES
from .training import train
from .tree_model import BASELINES, TreeModel

FORMAT = "bag-of-events model"
FORMAT_VERSION = 1
DEFAULT_MODEL = "paper"
_LARGEST_FILE = 64 * 1024 * 1024


class Entry(NamedTuple):
    description: str
    train: Callable[[Corpus, Progress], Model]


def _trees(name: str, description: str) -> Entry:
    return Entry(description, lambda corpus, progress: train(corpus, RECIPES[name], progress=progress))


def _plus(name: str, description: str) -> Entry:
    return Entry(description, lambda corpus, progress: train_plus(name, corpus, progress))


MODELS = {
    "paper": _trees("paper", "The paper's best: lemmas, then lemmas, discourse, entities and synsets"),
    "paper-l": _trees("paper-l", "Lemmas alone in both steps; needs no entity chains"),
    "paper-lades": _trees("paper-lades", "As paper, with WordNet similarity of the actions"),
    "paper-2slot": _trees("paper-2slot", "As paper, with the four entity slots as one"),
    "one-step": _trees("one-step", "No document clusters: compares every two mentions"),
    "plus": _plus("plus", "The most accurate: adds a neural encoder, downloaded on first use (440 MB)"),
    "plus-words": _plus("plus-words", "As plus, from words alone: quicker, and needs no download"),
    "lemma": Entry("Baseline: links actions with the same lemmas", lambda *_: BASELINES["lemma"]),
    "singleton": Entry("Baseline: links nothing", lambda *_: BASELINES["singleton"]),
}

LOADERS: dict[str, Callable[[dict[str, Any]], Model]] = {
    "trees": TreeModel.from_json,
    "plus": PlusModel.from_json,
}
"""By the file's `kind`. A loader raises ValueError for content that it cannot use."""


def load_model(name_or_file: str | Path = DEFAULT_MODEL) -> Model:
    if isinstance(name_or_file, str) and name_or_file.lower() in MODELS:
        return _shipped(name_or_file.lower())
    path = Path(name_or_file)
    if not path.is_file():
        raise InputError(f"{path}: neither a model file nor one of the models {', '.join(MODELS)}.")
    if path.stat().st_size > _LARGEST_FILE:
        raise InputError(f"{path}: too large to be a model file.")
    try:
        return model_from_bytes(path.read_bytes(), str(path))
    except OSError as error:
        raise unreadable(path, error) from error


def train_model(name: str, corpus: Corpus, progress: Progress = silent) -> Model:
    if name.lower() not in MODELS:
        raise InputError(f"There is no recipe “{name}”. The recipes are {', '.join(MODELS)}.")
    return MODELS[name.lower()].train(corpus, progress)


def save_model(model: Model, path: Path) -> None:
    write_whole(path, model_to_bytes(model))


def model_to_bytes(model: Model) -> bytes:
    return json.dumps({"format": FORMAT, "version": FORMAT_VERSION, **model.to_json()}).encode() + b"\n"


def model_from_bytes(content: bytes, where: str) -> Model:
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where}: not a model file, or a damaged one ({error}).") from error
    if (
        not isinstance(stored, dict)
        or stored.get("format") != FORMAT
        or not isinstance(stored.get("version"), int)
    ):
        raise InputError(f"{where}: not a Bag of Events model file.")
    if stored["version"] > FORMAT_VERSION:
        raise too_new(where, "model", stored["version"], FORMAT_VERSION)
    if (loader := LOADERS.get(str(stored.get("kind")))) is None:
        raise InputError(f"{where}: “{stored.get('kind')}” is not a kind of model that this program knows.")
    try:
        return loader(stored)
    except (ValueError, InputError) as error:
        cause = " ".join(line.split(" [type=")[0].strip() for line in str(error).splitlines()[:3])
        raise InputError(f"{where}: the model file is damaged ({cause}).") from error


@functools.cache
def _shipped(name: str) -> Model:
    if name in BASELINES:
        return BASELINES[name]
    file = resources.files("boe_gui.resources") / "models" / f"{name}.json"
    return model_from_bytes(file.read_bytes(), str(file))
