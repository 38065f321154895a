"""Work that is done once: a result is kept in the cache, under a digest of all that it depends on."""

import functools
import os
import platform
import time
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import resources
from importlib.util import find_spec
from pathlib import Path
from typing import Generic, TypeVar

from boe_gui.corpus.packing import digest, packed, unpacked

from . import caches

Item = TypeVar("Item")
Value = TypeVar("Value")

# Those whose versions can change a result.
_LIBRARIES = "dateutil msgspec nltk numpy onnxruntime scipy snowballstemmer textblob tokenizers"
_PACKAGE = Path(__file__).parent.parent
_NO_PART_IN_RESULTS = ("__pycache__", "cli", "manual", "resources", "ui")
_SECONDS_BETWEEN_WRITES = 1.0  # the most work that a killed process loses


@functools.cache
def program() -> str:
    """Changes with any file that a result could depend on, so no version number needs raising."""
    return _version(_PACKAGE, Path(str(resources.files("boe_gui.resources"))))


@functools.cache
def _language() -> str:
    return _version(_PACKAGE / "language")


def _version(*folders: Path) -> str:
    """Of these folders' files and of the libraries, none of which it imports."""
    sums: list[int] = []
    for top in folders:
        for folder, inner, names in os.walk(top):
            inner[:] = set(inner).difference(_NO_PART_IN_RESULTS)
            sums += (zlib.crc32(Path(folder, name).read_bytes()) for name in names)
    specs = filter(None, map(find_spec, _LIBRARIES.split()))
    installed = [Path(spec.origin).stat().st_mtime_ns for spec in specs if spec.origin]
    return digest(platform.python_version(), installed, sorted(sums))[:12]


class Kept(Generic[Value]):
    """One kind of result. A fresh one is read back from its bytes too, so it equals a kept one."""

    def __init__(self, name: str, kind: type[Value], *, is_language: bool = False) -> None:
        """`is_language` says that only the package `language` made it, so that it outlives most upgrades."""
        self._name, self._kind, self._is_language = name, kind, is_language

    def get(self, keys: Iterable[str]) -> dict[str, Value]:
        return {key: unpacked(self._kind, content) for key, content in self._read(keys).items()}

    def missing(self, keys: Collection[str]) -> set[str]:
        prefix = self._prefix
        return {key.removeprefix(prefix) for key in caches.missing([prefix + key for key in keys])}

    def put(self, values: Mapping[str, Value]) -> None:
        self._write({key: packed(value) for key, value in values.items()})

    def one(self, key: str, make: Callable[[], Value]) -> Value:
        (value,) = self.each([key], [key], lambda _: [make()])
        return value

    def each(
        self,
        keys: Sequence[str],
        items: Sequence[Item],
        make: Callable[[list[Item]], Iterable[Value]],
        is_worth_keeping: Callable[[Value], bool] = lambda _: True,
    ) -> Generator[Value, None, None]:
        """A value for each key, in order. `make` gets the items that have none yet, and yields theirs."""
        known = self._read(keys)
        wanted = {key: item for key, item in zip(keys, items, strict=True) if key not in known}
        made, uses = iter(make(list(wanted.values())) if wanted else ()), Counter(keys)
        with self.saving() as save:
            for key in keys:
                if key not in known:
                    value = next(made)
                    known[key] = save(key, value) if is_worth_keeping(value) else packed(value)
                uses[key] -= 1
                yield unpacked(self._kind, known[key] if uses[key] else known.pop(key))

    @contextmanager
    def saving(self) -> Iterator[Callable[[str, Value], bytes]]:
        """Gives a function that packs and saves a value. Cancelled work keeps what it saved."""
        waiting: dict[str, bytes] = {}
        written = time.monotonic()

        def save(key: str, value: Value) -> bytes:
            nonlocal written
            waiting[key] = content = packed(value)
            if time.monotonic() - written > _SECONDS_BETWEEN_WRITES:
                self._write(waiting)
                waiting.clear()
                written = time.monotonic()
            return content

        try:
            yield save
        finally:
            self._write(waiting)

    @property
    def _prefix(self) -> str:
        return f"{self._name} {_language() if self._is_language else program()} "

    def _read(self, keys: Iterable[str]) -> dict[str, bytes]:
        prefix = self._prefix
        wanted = [prefix + key for key in keys]
        return (
            {key.removeprefix(prefix): value for key, value in caches.read(wanted).items()} if wanted else {}
        )

    def _write(self, contents: Mapping[str, bytes]) -> None:
        prefix = self._prefix
        caches.write({prefix + key: content for key, content in contents.items()})
