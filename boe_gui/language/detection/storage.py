"""A tagger as bytes: a zip of JSON and plain little-endian arrays. Nothing in it is ever run."""

import io
import json
import lzma
import zipfile
import zlib
from dataclasses import replace

import numpy as np
from pydantic import BaseModel, NonNegativeInt, TypeAdapter

from boe_gui.corpus import InputError
from boe_gui.corpus.errors import too_new

from .tags import TAGS, Floats
from .weights import UNKNOWN, Weights

FORMAT = "bag-of-events tagger"
VERSION = 1
_LARGEST_PART = 128 * 1024 * 1024
# One byte a weight. The rounding moves a word's score by about 0.05, where mentions differ by units.
_ROW_STEP = 1 / 32
_SEEN_LIMIT = np.iinfo(np.uint16).max
_FEATURES = TypeAdapter(tuple[str, ...])


class Header(BaseModel, frozen=True):
    format: str = FORMAT
    version: int = VERSION
    encoder: str | None  # the digest of the encoder whose vectors the head reads
    trained_on: tuple[str, ...]
    corrected_sentences: NonNegativeInt


def pack(header: Header, weights: Weights) -> bytes:
    parts = {
        "header.json": header.model_dump_json().encode(),
        "features.json": _FEATURES.dump_json(weights.features),
        "rows": _in_steps(weights.rows).astype("i1").tobytes(),
        "seen": np.minimum(weights.seen, _SEEN_LIMIT).astype("<u2").tobytes(),
        "head": weights.head.astype("<f4").tobytes(),
        "transitions": weights.transitions.astype("<f4").tobytes(),
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts.items():
            # A bare ZipInfo has a fixed date, so equal taggers are equal bytes.
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def unpack(content: bytes, where: str) -> tuple[Header, Weights]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if any(part.file_size > _LARGEST_PART for part in archive.infolist()):
                raise InputError(f"{where}: too large to be a tagger.")
            return _header(archive, where), _weights(archive)
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        KeyError,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{where}: not a tagger, or a damaged one ({cause}).") from error


def _header(archive: zipfile.ZipFile, where: str) -> Header:
    stored = json.loads(_part(archive, "header.json"))
    if not (isinstance(stored, dict) and stored.get("format") == FORMAT):
        raise InputError(f"{where}: not a Bag of Events tagger.")
    version = stored.get("version")
    if isinstance(version, int) and version > VERSION:
        raise too_new(where, "tagger", version, VERSION)
    if version != VERSION:
        raise ValueError("its format version is unknown")
    return Header.model_validate(stored)


def _weights(archive: zipfile.ZipFile) -> Weights:
    def array(name: str, kind: str, *shape: int) -> Floats:
        values = np.frombuffer(_part(archive, name), kind).reshape(shape).astype(np.float32)
        if not np.isfinite(values).all():
            raise ValueError(f"“{name}” holds something that is not a number")
        return values

    features = _FEATURES.validate_json(_part(archive, "features.json"))
    if features[:1] != (UNKNOWN,) or len(set(features)) < len(features):
        raise ValueError("its list of features is wrong")
    return Weights(
        features,
        array("rows", "i1", len(features), TAGS) * _ROW_STEP,
        array("seen", "<u2", len(features)),
        array("head", "<f4", -1, TAGS),
        array("transitions", "<f4", TAGS, TAGS),
    )


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as part:
        return part.read(_LARGEST_PART)


def as_stored(weights: Weights) -> Weights:
    """Rounded as a file rounds them, so that a tagger finds the same before and after it is stored."""
    return replace(
        weights,
        rows=_in_steps(weights.rows) * _ROW_STEP,
        seen=np.minimum(weights.seen, _SEEN_LIMIT, dtype=np.float32),
    )


def _in_steps(rows: Floats) -> Floats:
    return np.clip(np.round(rows / _ROW_STEP), -127, 127)
