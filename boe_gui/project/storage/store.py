"""The `.boe` file: one SQLite database, changed only in whole transactions."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from boe_gui.corpus import InputError
from boe_gui.corpus.errors import too_new
from boe_gui.formats.source import limits
from boe_gui.system.files import draft_beside, not_written

SUFFIX = ".boe"
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"BoEv")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE parts (section NOT NULL, key NOT NULL, content NOT NULL, PRIMARY KEY (section, key));
"""

Parts = Mapping[tuple[str, str | int], bytes | None]
"""Content from `pack`, by section and key. None deletes."""


class CannotWrite(InputError):
    """The project can only be opened read-only."""


def pack(content: bytes) -> bytes:
    """Compressed, and so with a checksum that shows any damage."""
    return zlib.compress(content, 1)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and not path.is_dir()


def damaged(path: Path, cause: object) -> InputError:
    if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return InputError(f"{path}: another program is writing to it. Try again in a moment.")
    return InputError(f"{path}: the project file is damaged ({cause}). It was left as it is.")


class Store:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        if not path.is_file():
            raise InputError(f"{path}: no such project file.")
        self._lock = None if read_only else _locked(path)
        try:
            self._database = _connect(path, read_only)
        except BaseException:
            self._unlock()
            raise

    @classmethod
    def create(cls, path: Path, parts: Parts) -> "Store":
        """Writes a new project beside `path` and renames it, so that a failure leaves what was there."""
        target = Path(os.path.realpath(path))
        draft = draft_beside(target)
        lock = _locked(target)
        try:
            with _writing(path), closing(sqlite3.connect(draft)) as database:
                database.executescript(_SCHEMA)
                _put(database, parts)
            # A journal that a crash left would be rolled back into the new file.
            target.with_name(f"{target.name}-journal").unlink(missing_ok=True)
            draft.replace(target)
        except OSError as error:
            raise not_written(path, error) from error
        finally:
            draft.unlink(missing_ok=True)
            lock.release()
        return cls(path)

    @property
    def read_only(self) -> bool:
        return self._lock is None

    def read(self, *sections: str) -> dict[str, dict[str | int, bytes]]:
        """The parts of these sections, unpacked."""
        found: dict[str, dict[str | int, bytes]] = {section: {} for section in sections}
        query = f"SELECT section, key, content FROM parts WHERE section IN ({','.join('?' * len(sections))})"
        room = 2 * limits.SOURCE_BYTES
        try:
            for section, key, packed in self._database.execute(f"{query} ORDER BY rowid", sections):
                unpacker = zlib.decompressobj()
                found[section][key] = unpacker.decompress(packed, min(limits.FILE_BYTES, room) + 1)
                room -= len(found[section][key])
                if not unpacker.eof or room < 0:
                    raise damaged(self.path, "a part is cut short or too large")
        except (sqlite3.Error, zlib.error, TypeError, KeyError) as error:
            raise damaged(self.path, error) from error
        return found

    def write(self, parts: Parts) -> None:
        """On return the change is on disk. After an error the file is as it was."""
        if self.read_only:
            raise CannotWrite(f"{self.path} is open read-only. Use Save As to work on a copy.")
        with _writing(self.path):
            _put(self._database, parts)

    def close(self) -> None:
        self._database.close()
        self._unlock()

    def _unlock(self) -> None:
        if self._lock:
            self._lock.release()


def _put(database: sqlite3.Connection, parts: Parts) -> None:
    with database:
        for (section, key), content in parts.items():
            if content is None:
                database.execute("DELETE FROM parts WHERE section = ? AND key = ?", (section, key))
            else:
                database.execute("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", (section, key, content))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        causes = {
            sqlite3.SQLITE_FULL: "the disk is full",
            sqlite3.SQLITE_IOERR: "the disk is full or failing",
            sqlite3.SQLITE_READONLY: "it is read-only, or has been moved or deleted",
            sqlite3.SQLITE_CANTOPEN: "its folder is read-only or gone",
            sqlite3.SQLITE_BUSY: "another program is using it",
        }
        cause = causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, error)
        raise InputError(
            f"{path}: the change could not be saved, as {cause}. The file is as it was."
        ) from error


def _locked(path: Path) -> BaseFileLock:
    """The system drops the lock when its process dies, so a crash never leaves a project locked."""
    real = Path(os.path.realpath(path))
    if not real.parent.is_dir():
        raise InputError(f"{path}: its folder does not exist.")
    if real.exists() and not os.access(real, os.W_OK):
        raise CannotWrite(f"{path}: the file is read-only.")
    lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise CannotWrite(f"{path} is open for editing in another window or program.") from None
    except OSError as error:
        raise CannotWrite(f"{path}: its folder cannot be written to ({error.strerror}).") from error
    return lock


def _connect(path: Path, read_only: bool) -> sqlite3.Connection:
    # Even a reader asks for "rw": after a crash, the first to open the file must roll its journal back.
    try:
        database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, check_same_thread=False)
    except sqlite3.Error as error:
        raise InputError(f"{path}: cannot be opened ({error}).") from error
    try:
        database.execute("PRAGMA trusted_schema = OFF")
        application, version = (
            database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if application != _APPLICATION_ID:
            raise InputError(f"{path}: not a Bag of Events project.")
        if version > FORMAT_VERSION:
            raise too_new(path, "project", version, FORMAT_VERSION)
        if (fault := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise damaged(path, " ".join(fault.split()))
        database.execute(f"PRAGMA query_only = {int(read_only)}")
        database.execute("PRAGMA synchronous = EXTRA")
    except BaseException as error:
        database.close()
        if isinstance(error, sqlite3.Error | UnicodeDecodeError):
            raise damaged(path, error) from error
        raise
    return database
