"""Arrays in a JSON model file: half-precision numbers in Base64."""

import base64
from typing import Any

import numpy as np

from boe_gui.language.encoder.vectors import Floats


def as_stored(array: Any) -> Floats:
    """Rounds as `packed` does, so that a model scores the same before and after it is saved."""
    return np.asarray(array).astype(np.float16).astype(np.float32)


def packed(array: Floats) -> dict[str, Any]:
    return {"shape": list(array.shape), "float16": base64.b64encode(array.astype("<f2").tobytes()).decode()}


def unpacked(stored: dict[str, Any]) -> Floats:
    numbers = np.frombuffer(base64.b64decode(stored["float16"], validate=True), "<f2")
    if not np.isfinite(numbers).all():
        raise ValueError("it holds a weight that is not a number")
    return numbers.reshape(stored["shape"]).astype(np.float32)
