"""Operations on documents and stories."""

from dataclasses import dataclass
from typing import Literal

from boe_gui.project.edits.builder import WorkingCopyBuilder

from .base import OnDocument, OnDocuments


@dataclass(frozen=True)
class UseSentence(OnDocument):
    sentence: int
    used: bool
    kind: Literal["sentence"] = "sentence"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.use_sentence(self.doc, self.sentence, self.used)


@dataclass(frozen=True)
class RemoveDocument(OnDocument):
    kind: Literal["remove"] = "remove"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.removed.add(self.doc)


@dataclass(frozen=True)
class RestoreDocument(OnDocument):
    kind: Literal["restore"] = "restore"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.removed.discard(self.doc)


@dataclass(frozen=True)
class MoveDocument(OnDocument):
    beside: tuple[str, ...]
    kind: Literal["move"] = "move"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.place(self.doc, self.beside)


@dataclass(frozen=True)
class ConfirmStory(OnDocuments):
    added: int = 0  # how many documents had been added to the project by then
    kind: Literal["confirm-story"] = "confirm-story"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.stories.confirm(self.documents, copy.added_after(self.added), copy.number)


@dataclass(frozen=True)
class ReopenStory(OnDocuments):
    kind: Literal["reopen-story"] = "reopen-story"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.stories.reopen(self.documents)
