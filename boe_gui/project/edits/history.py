"""The edits in order, how many of them are in force, and the work that they give."""

from collections.abc import Sequence

from boe_gui.corpus import Corpus

from .builder import WorkingCopyBuilder
from .edit import Edit
from .operations import AddMention
from .working_copy import WorkingCopy


class History:
    """Edits are numbered from 1. Those past `position` are undone, and wait for redo."""

    def __init__(self, base: Corpus, entries: Sequence[Edit] = (), position: int = 0) -> None:
        self.entries = list(entries)
        self.position = position
        self._builder = self._replayed(base)
        self.work: WorkingCopy = self._builder.work(None)

    @property
    def base(self) -> Corpus:
        return self._builder.base

    @property
    def corrections(self) -> int:
        return sum(entry.is_correction for entry in self.entries[: self.position])

    def words(self, number: int) -> str:
        return f"edit {number}, “{self.entries[number - 1].words}”" if number else "the stories as handed out"

    def is_corrected(self, name: str) -> bool:
        document, base = self.work.corpus.document.get(name), self.base.document.get(name)
        return document is not base and document != base

    def added_ids(self) -> set[str]:
        made = (operation for edit in self.entries[: self.position] for operation in edit.operations)
        return {operation.mention for operation in made if isinstance(operation, AddMention)}

    def touched_documents(self) -> set[str]:
        """Those that any edit touches, undone ones too, since they can be redone."""
        return {name for edit in self.entries for name in edit.touches().documents}

    def append(self, entry: Edit) -> None:
        self.entries[self.position :] = [entry]
        self.move_to(self.position + 1)

    def move_to(self, position: int) -> None:
        start, self.position = self.position, position
        if position < start:
            # Replaying needs no inverse of each edit, so undo cannot drift from a fresh start.
            self._builder = self._replayed(self.base)
        else:
            self._apply(self._builder, start)
        self.work = self._builder.work(self.work)

    def rebase(self, base: Corpus) -> None:
        self._builder = self._replayed(base)
        self.work = self._builder.work(self.work)

    def _replayed(self, base: Corpus) -> WorkingCopyBuilder:
        builder = WorkingCopyBuilder(base)
        self._apply(builder, 0)
        return builder

    def _apply(self, builder: WorkingCopyBuilder, start: int) -> None:
        for number in range(start + 1, self.position + 1):
            builder.number, builder.edit_id = number, self.entries[number - 1].id
            for operation in self.entries[number - 1].operations:
                operation.apply(builder)
