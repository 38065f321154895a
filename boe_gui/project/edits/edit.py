"""One undoable step of a person's work."""

import secrets
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property

from .operations import Operation, Remark
from .operations.base import Touched


@dataclass(frozen=True)
class Edit:
    words: str
    operations: tuple[Operation, ...]
    about: tuple[str, ...]  # the mention ids or document names that the history jumps to
    id: str = ""  # unique across projects; given when the edit is made
    author: str = ""
    time: datetime | None = None  # unknown for the edits of format 1

    def made_by(self, author: str) -> "Edit":
        return replace(self, id=secrets.token_hex(8), author=author, time=datetime.now(UTC))

    @property
    def is_correction(self) -> bool:
        return not all(isinstance(operation, Remark) for operation in self.operations)

    @cached_property
    def corrected_documents(self) -> frozenset[str]:
        return self.touches().documents if self.is_correction else frozenset()

    def touches(self) -> Touched:
        each = [operation.touches() for operation in self.operations]
        return Touched(
            frozenset(key for touched in each for key in touched.mentions),
            frozenset(name for touched in each for name in touched.documents),
        )
