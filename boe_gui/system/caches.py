"""The SQLite files that keep what is slow to compute."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from boe_gui.corpus import InputError

from .folders import cache_folder


@contextmanager
def cache_database(name: str, table: str) -> Iterator[sqlite3.Connection]:
    """One transaction. `table` is written as after CREATE TABLE. A failure is an `InputError`."""
    path = cache_folder() / f"{name}.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            yield database
    except (sqlite3.Error, OSError) as error:
        raise InputError(
            f"{path}: this cache cannot be used ({error}). Delete it, or set BOE_CACHE_DIR to another folder."
        ) from error
