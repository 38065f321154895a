"""Remembers on disk what NLTK computed, so that a later run need not import it.

Without this cache only time is lost, so its failures are passed over.
"""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from boe_gui.corpus import InputError
from boe_gui.system.caches import Cache


def recall(kind: str, keys: Collection[str]) -> dict[str, Any]:
    with suppress(InputError):
        return {key: json.loads(value) for key, value in Cache(kind).get(keys).items()}
    return {}


def remember(kind: str, values: Mapping[str, Any]) -> None:
    with suppress(InputError):
        Cache(kind).put({key: json.dumps(value).encode() for key, value in values.items()})
