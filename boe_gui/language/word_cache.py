"""Remembers on disk what NLTK computed, so that a later run need not import it.

Without this cache only time is lost, so its failures are passed over.
"""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from boe_gui.corpus import InputError
from boe_gui.system.caches import cache_database

_database = partial(cache_database, "words", "cache (kind, key, value, PRIMARY KEY (kind, key))")


def recall(kind: str, keys: Collection[str]) -> dict[str, Any]:
    query = "SELECT key, value FROM cache WHERE kind = ? AND key IN (SELECT value FROM json_each(?))"
    with suppress(InputError, ValueError), _database() as database:
        rows = database.execute(query, (kind, json.dumps(list(keys))))
        return {key: json.loads(value) for key, value in rows}
    return {}


def remember(kind: str, values: Mapping[str, Any]) -> None:
    rows = [(kind, key, json.dumps(value)) for key, value in values.items()]
    with suppress(InputError), _database() as database:
        database.executemany("INSERT OR REPLACE INTO cache VALUES (?, ?, ?)", rows)
