"""Values as JSON, checked against their type when they are read."""

import functools
from typing import TYPE_CHECKING, Any, TypeVar, cast

import msgspec

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Value = TypeVar("Value")


@functools.cache
def _adapter(kind: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def encode(value: object) -> bytes:
    import pydantic_core

    return pydantic_core.to_json(value)


def encode_briefly(value: object) -> bytes:
    """Without the fields that have their default, of which an edit has many."""
    return _adapter(cast(Any, type(value))).dump_json(value, exclude_defaults=True)


def decode(kind: type[Value], content: bytes) -> Value:
    """Raises ValueError where the content is not of that kind."""
    return cast(Value, _adapter(cast(Any, kind)).validate_json(content))


def decode_plain(kind: type[Value], content: bytes) -> Value:
    """The same, several times as fast, for the bulk of a project: lists of numbers and words."""
    try:
        return msgspec.json.decode(content, type=kind)
    except msgspec.DecodeError as error:  # older versions do not derive it from ValueError
        raise ValueError(str(error)) from error
