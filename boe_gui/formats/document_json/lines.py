"""JSON Lines with one annotated document a line."""

import re
from collections.abc import Iterator
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from boe_gui.corpus import InputError
from boe_gui.formats.reading.parsed import FileBatch
from boe_gui.formats.source.decoding import decoded, invalid, json_records

Model = TypeVar("Model", bound=BaseModel)

_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"')
_START_BYTES = 32 * 1024


def opens_with(content: bytes, keys: re.Pattern[bytes]) -> bool:
    return bool(_START.match(content) and keys.search(content, 0, _START_BYTES))


def validated(path: str, content: bytes, model: type[Model], batch: FileBatch) -> Iterator[tuple[str, Model]]:
    """Each record with its place. How many mentions a bad line held is unknown, so it spoils its file."""

    def refuse(error: InputError) -> None:
        raise error

    for where, fields in json_records(path, decoded(path, content), refuse):
        batch.progress("Reading documents", 0, 0)
        try:
            yield where, model.model_validate(fields)
        except ValidationError as error:
            raise invalid(where, error) from error
