"""Takes a project's changes to its file, and loses none while the project moves to another."""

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

    def begin_move(self) -> None:
        self._missed = []

    def end_move(self, store: Store | None) -> None:
        """`store` holds all that there was at `begin_move`. With None or an error, the old one stays."""
        missed, self._missed = self._missed or [], None
        if store is None:
            return
        try:
            store.write({key: content for parts in missed for key, content in parts.items()})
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
