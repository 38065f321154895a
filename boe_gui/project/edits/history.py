"""The edits in order, how many of them are in force, and the work that they give."""

from collections.abc import Sequence

from boe_gui.corpus import Corpus, doc_of

from .operations import AddMention, Edit
from .working_copy import WorkingCopy, WorkingCopyBuilder


class History:
    """Entries are numbered from 1. Those past `position` are undone, and wait for redo."""

    def __init__(self, base: Corpus, entries: Sequence[Edit] = (), position: int = 0) -> None:
        self.entries = list(entries)
        self.position = position
        self._draft = self._replayed(base)
        self.work: WorkingCopy = self._draft.work(None)

    @property
    def base(self) -> Corpus:
        return self._draft.base

    @property
    def corrections(self) -> int:
        return sum(entry.is_correction for entry in self.entries[: self.position])

    def words(self, number: int) -> str:
        return f"edit {number}, “{self.entries[number - 1].words}”"

    def is_corrected(self, name: str) -> bool:
        document, base = self.work.corpus.document.get(name), self.base.document.get(name)
        return document is not base and document != base

    def added_ids(self) -> set[str]:
        edits = (edit for entry in self.entries[: self.position] for edit in entry.edits)
        return {edit.mention for edit in edits if isinstance(edit, AddMention)}

    def touched_documents(self) -> set[str]:
        """Those that any edit names, undone ones too, since they can be redone."""
        keys: set[str] = set()
        for edit in (edit for entry in self.entries for edit in entry.edits):
            keys.update(getattr(edit, field, None) or "" for field in ("mention", "like", "doc", "about"))
            keys.update(key for field in ("members", "kept", "moved") for key in getattr(edit, field, ()))
        return {key if key in self.base.document else doc_of(key) for key in keys}

    def append(self, entry: Edit) -> None:
        self.entries[self.position :] = [entry]
        self.move_to(self.position + 1)

    def move_to(self, position: int) -> None:
        start, self.position = self.position, position
        if position < start:
            # Replaying needs no inverse of each edit, so undo cannot drift from a fresh start.
            self._draft = self._replayed(self.base)
        else:
            self._apply(self._draft, start)
        self.work = self._draft.work(self.work)

    def rebase(self, base: Corpus) -> None:
        self._draft = self._replayed(base)
        self.work = self._draft.work(self.work)

    def _replayed(self, base: Corpus) -> WorkingCopyBuilder:
        draft = WorkingCopyBuilder(base)
        self._apply(draft, 0)
        return draft

    def _apply(self, draft: WorkingCopyBuilder, start: int) -> None:
        for number in range(start + 1, self.position + 1):
            draft.number = number
            for edit in self.entries[number - 1].edits:
                edit.apply(draft)
