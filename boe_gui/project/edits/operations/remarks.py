"""Operations that correct nothing in the documents or their chains."""

from dataclasses import dataclass, field
from typing import Literal

from boe_gui.project.edits.builder import WorkingCopyBuilder

from .base import OnDocument, OnDocuments, OnMentions, Touched, touching


@dataclass(frozen=True)
class NameChain(OnMentions):
    name: str
    kind: Literal["name"] = "name"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.chain_names.pop(frozenset(self.members), None)
        copy.chain_names[frozenset(self.members)] = self.name


@dataclass(frozen=True)
class NameStory(OnDocuments):
    name: str
    kind: Literal["name-story"] = "name-story"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.story_names.pop(frozenset(self.documents), None)
        copy.story_names[frozenset(self.documents)] = self.name


@dataclass(frozen=True)
class Note:
    doc: str
    mention: str | None  # None for a note on the document
    text: str
    kind: Literal["note"] = "note"

    def touches(self) -> Touched:
        return touching(filter(None, [self.mention]), [self.doc])

    def apply(self, copy: WorkingCopyBuilder) -> None:
        if self.text:
            copy.notes[self.mention or self.doc] = self.text
        else:
            copy.notes.pop(self.mention or self.doc, None)


@dataclass(frozen=True)
class ReviewDocument(OnDocument):
    reviewed: bool
    kind: Literal["review-document"] = "review-document"

    def apply(self, copy: WorkingCopyBuilder) -> None:
        (copy.reviewed_documents.add if self.reviewed else copy.reviewed_documents.discard)(self.doc)


@dataclass(frozen=True)
class AdaptModel:
    choice: int  # of the model that it continues, counted as `Contents.model_choice` is
    model: str = field(repr=False)  # the content of a model file
    kind: Literal["adapt"] = "adapt"

    def touches(self) -> Touched:
        return touching()

    def apply(self, copy: WorkingCopyBuilder) -> None:
        copy.adapted_models[self.choice] = self.model
