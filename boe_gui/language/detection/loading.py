"""Finds the taggers that ship, or those that `train_tagger` wrote, and opens stored ones."""

from dataclasses import replace
from functools import cache
from importlib import resources
from pathlib import Path

from boe_gui.corpus import InputError
from boe_gui.corpus.errors import unreadable

from .encoder import Encoder
from .storage import unpack
from .tagger import ENCODER, TAGGERS, WORDS, Tagger


def load_tagger(name: str | None = None, *, folder: Path | None = None) -> Tagger:
    """One of `TAGGERS`, or with None the best that loads. `folder` replaces the shipped files."""
    if name is None:
        try:
            return load_tagger(ENCODER, folder=folder)
        except InputError as error:
            reason = f"The fine-tuned encoder is not at hand: {error}"
            return replace(load_tagger(WORDS, folder=folder), fallback_reason=reason)
    name = known_name(name)
    return _read(weights_file(folder, name), folder) if folder else _shipped(name)


def tagger_from_bytes(
    content: bytes, where: str = "The stored tagger", *, folder: Path | None = None
) -> Tagger:
    """The reverse of `Tagger.to_bytes`. `where` opens the message of a refusal."""
    header, weights = unpack(content, where)
    encoder = None
    if header.encoder is not None:
        encoder = Encoder(folder) if folder else shipped_encoder()
        if encoder.digest != header.encoder:
            raise InputError(f"{where}: it was trained with another encoder than the one here. Retrain it.")
    if len(weights.head) != (encoder.width if encoder else 0):
        raise InputError(f"{where}: damaged (its weights do not fit its encoder).")
    return Tagger(weights, encoder, header.trained_on, header.corrected_sentences)


def known_name(name: str) -> str:
    if name.lower() not in TAGGERS:
        raise InputError(f"There is no tagger “{name}”. The taggers are {' and '.join(TAGGERS)}.")
    return name.lower()


def weights_file(folder: Path, name: str) -> Path:
    return folder / f"{name}.tagger"


def _read(path: Path, folder: Path | None) -> Tagger:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise unreadable(path, error) from error
    return tagger_from_bytes(content, str(path), folder=folder)


def shipped_folder() -> Path:
    return Path(str(resources.files("boe_gui.resources") / "taggers"))


@cache
def _shipped(name: str) -> Tagger:
    return _read(weights_file(shipped_folder(), name), None)


@cache
def shipped_encoder() -> Encoder:
    return Encoder(shipped_folder())
