"""Hidden files and folders that become an output by one rename, and are cleared away after a crash."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PATTERN = f".boe-{'[0-9a-f]' * 16}.*"


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """A free name on the same disk, from which a rename is atomic. Whatever is left under it is removed."""
    from filelock import FileLock

    path.parent.stat()  # the lock would create a missing folder
    _clear_abandoned(path.parent)
    draft = path.parent / f".boe-{secrets.token_hex(8)}.tmp"
    try:
        with FileLock(draft.with_suffix(".lock")):
            yield draft
    finally:
        _remove(draft)


def _clear_abandoned(folder: Path) -> None:
    """Deletes drafts whose lock is free: the system drops a lock when its process dies."""
    from filelock import FileLock

    for draft in {found.with_suffix(".tmp") for found in folder.glob(_PATTERN)}:
        with suppress(OSError):  # a lock that is held times out with one
            with FileLock(draft.with_suffix(".lock"), timeout=0):
                pass
            _remove(draft)


def _remove(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    for file in (draft, draft.with_suffix(".lock")):
        with suppress(OSError):
            file.unlink()
