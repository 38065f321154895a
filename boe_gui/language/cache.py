"""Remembers on disk what NLTK computed, so that a later run need not import it."""

import json
import logging
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from .folders import cache_folder

_log = logging.getLogger(__name__)


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    cache_folder().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(cache_folder() / "words.sqlite", timeout=30)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS cache (kind, key, value, PRIMARY KEY (kind, key))")
        yield database


def recall(kind: str, keys: Collection[str]) -> dict[str, Any]:
    query = "SELECT key, value FROM cache WHERE kind = ? AND key IN (SELECT value FROM json_each(?))"
    try:
        with _database() as database:
            return {
                key: json.loads(value)
                for key, value in database.execute(query, (kind, json.dumps(list(keys))))
            }
    except (sqlite3.Error, OSError, ValueError) as error:
        _log.info("The word cache cannot be read: %s", error)  # only time is lost
        return {}


def remember(kind: str, values: Mapping[str, Any]) -> None:
    rows = [(kind, key, json.dumps(value)) for key, value in values.items()]
    try:
        with _database() as database:
            database.executemany("INSERT OR REPLACE INTO cache VALUES (?, ?, ?)", rows)
    except (sqlite3.Error, OSError) as error:
        _log.info("The word cache cannot be written: %s", error)
