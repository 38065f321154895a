"""Takes a project's changes to its file, and loses none while the project moves to another."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from .store import Parts, Store


class ProjectWriter:
    """With no `store`, nothing is saved."""

    def __init__(self, store: Store | None) -> None:
        self.store = store
        self._missed: list[Parts] | None = None  # by the file that is being made

    def save(self, parts: Parts) -> None:
        if self.store:
            self.store.write(parts)
        self._note(parts)

    def keep(self, parts: Parts) -> None:
        """For what can be made again: a read-only project may still be rerun and viewed another way."""
        if self.store and not self.store.read_only:
            self.store.write(parts)
        self._note(parts)

    @contextmanager
    def all_or_none(self) -> Iterator[None]:
        """What is saved inside reaches the file in one transaction at the end, or after an error not at all.

        Memory is not rolled back, so after an error the project must be closed.
        """
        store, self.store = self.store, None
        self.begin_move()
        try:
            yield
        finally:
            self.store, held, self._missed = store, self._missed or [], None
        if held:
            self.save(_merged(held))

    def begin_move(self) -> None:
        self._missed = []

    def end_move(self, store: Store | None) -> None:
        """`store` holds all that there was at `begin_move`. With None or an error, the old one stays."""
        missed, self._missed = self._missed or [], None
        if store is None:
            return
        try:
            store.write(_merged(missed))
        except BaseException:
            store.close()
            raise
        self.close()
        self.store = store

    def close(self) -> None:
        if self.store:
            self.store.close()
            self.store = None

    def _note(self, parts: Parts) -> None:
        if self._missed is not None:
            self._missed.append(parts)


def _merged(changes: Iterable[Parts]) -> Parts:
    return {key: content for parts in changes for key, content in parts.items()}
