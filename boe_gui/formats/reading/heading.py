"""A document's title, date and other fields: as a corpus opens with them, and as exports keep them."""

import datetime
import json
from dataclasses import replace
from itertools import islice, permutations

from pydantic import BaseModel, ConfigDict, ValidationError

from boe_gui.corpus import Document
from boe_gui.corpus.prose import sentence_prose
from boe_gui.formats.source.decoding import invalid
from boe_gui.language.dates import plain_date


class Heading(BaseModel):
    model_config = ConfigDict(defer_build=True)

    title: str = ""
    date: datetime.date | None = None
    fields: dict[str, str] = {}

    def put_on(self, document: Document) -> Document:
        return replace(document, title=self.title, date=self.date, fields=tuple(self.fields.items()))


def heading_of(document: Document) -> dict[str, object]:
    """Those of the three that the document has."""
    date = document.date and document.date.isoformat()
    known = {"title": document.title, "date": date, "fields": dict(document.fields)}
    return {key: value for key, value in known.items() if value}


def heading_json(document: Document) -> str:
    """On one line, and empty if the document has none of the three."""
    return json.dumps(heading) if (heading := heading_of(document)) else ""


def with_stored_heading(document: Document, written: str, where: str) -> Document:
    try:
        return Heading.model_validate_json(written).put_on(document)
    except ValidationError as error:
        raise invalid(where, error) from error


def with_heading(document: Document) -> Document:
    """If one of the first two sentences is just a date, the other is the title. Both stay in the text."""
    opening = [sentence_prose(document, number).text for number in islice(document.sentences, 2)]
    for title, written in permutations(opening, 2):
        if date := plain_date(written):
            return replace(document, title=title, date=date)
    return document
