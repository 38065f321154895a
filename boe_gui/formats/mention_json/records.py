"""One mention record. Only the fields named here are read."""

import re
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from boe_gui.corpus import Slot
from boe_gui.formats.source import limits

NO_CHAIN = (None, "", "-")

_SLOT_BY_TYPE = {
    **dict.fromkeys(("ACT", "NEG", "EVE"), Slot.ACTION),
    **dict.fromkeys(("HUM", "PER", "ORG"), Slot.HUMAN),
    **dict.fromkeys(("LOC", "GPE"), Slot.LOCATION),
    **dict.fromkeys(("TIM", "DAT"), Slot.TIME),
    "NON": Slot.NON_HUMAN,
}

_Position = Annotated[int, Field(ge=0, le=limits.DOCUMENT_TOKENS)]
_Positions = Annotated[tuple[_Position, ...], Field(min_length=1)]
Passage = tuple[int, tuple[str, ...]]  # a sentence number, and the paragraph where the record has one


class Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    where: str
    path: str
    doc_id: str = Field(pattern=r"\S")
    doc: str | None = None
    conll_doc_key: str | None = None
    sent_id: int | None = Field(None, ge=-1, le=limits.DOCUMENT_TOKENS)
    tokens_number: _Positions
    tokens_number_context: _Positions | None = None
    tokens_str: str = ""
    mention_context: tuple[str, ...] | None = None
    mention_id: str | None = None
    mention_type: str | None = None
    coref_chain: str | None = None
    description: str | None = None
    topic: str | None = None

    @property
    def positions(self) -> tuple[int, ...]:
        return (self.tokens_number_context if self.mention_context else None) or self.tokens_number

    @property
    def passage(self) -> Passage:
        return max(self.sent_id or 0, 0), self.mention_context or ()

    @property
    def slot(self) -> Slot | None:
        """In the unified layout each corpus has types of its own, and the file's name tells the layer."""
        kind = self.mention_type or ""
        # WEC-Eng marks only events, and numbers their kinds.
        by_type = _SLOT_BY_TYPE.get(kind[:3].upper()) if kind[:1].isalpha() else Slot.ACTION
        file = PurePosixPath(self.path).name.casefold()
        if self.conll_doc_key and "event_mentions" in file:
            return Slot.ACTION
        if self.conll_doc_key and "entity_mentions" in file:
            return by_type if by_type not in (None, Slot.ACTION) else Slot.NON_HUMAN
        return by_type


def letters(text: str) -> str:
    """What survives any tokenizer, and Barhom et al.'s dropping of all that is not ASCII."""
    return re.sub("[^a-z0-9]", "", text.lower())
