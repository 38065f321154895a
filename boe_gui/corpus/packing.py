"""Values as bytes, and their digests. Unlike a pickle, the bytes can only become the type asked for."""

import functools
import hashlib
import zlib
from array import array
from typing import Any, TypeVar, cast

import numpy as np
from msgspec import msgpack, to_builtins

Value = TypeVar("Value")


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.tobytes()
    if isinstance(value, array):
        return value.typecode, value.tobytes()
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(f"{type(value)} cannot be packed")


def _array(_: type, plain: tuple[str, bytes]) -> object:
    """It has one dimension, and cannot be written to."""
    return np.frombuffer(plain[1], plain[0])


@functools.cache
def _decoder(kind: Any) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(kind, strict=False, dec_hook=_array)


def packed(value: object) -> bytes:
    return msgpack.encode(value, enc_hook=_plain)


def unpacked(kind: type[Value], content: bytes) -> Value:
    return cast(Value, _decoder(cast(Any, kind)).decode(content))


def folded(value: object) -> bytes:
    """Packed small, for a large value that stays in memory until someone needs it."""
    return zlib.compress(packed(value), 1)


def unfolded(kind: type[Value], content: bytes) -> Value:
    return unpacked(kind, zlib.decompress(content))


def digest(*parts: object) -> str:
    """The same for the same values in any process. Sort a set of strings first."""
    try:
        content = packed(parts)
    except UnicodeEncodeError:  # half of a surrogate pair, which a string may hold but UTF-8 may not
        content = ascii(to_builtins(parts, enc_hook=_plain)).encode()
    return hashlib.sha256(content).hexdigest()[:32]
