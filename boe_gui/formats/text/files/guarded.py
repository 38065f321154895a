"""Unpacks PDFs and workbooks in another process, which is stopped if it takes too much.

A file of a few kilobytes can make their libraries ask for gigabytes, and they then abort the whole process.
"""

import json
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from boe_gui.corpus import InputError
from boe_gui.formats.source import limits
from boe_gui.system import processes

_LOOK_EVERY = 0.03  # seconds
_SCRIPT = str(Path(__file__).with_name("unpacker.py"))


class Unreadable(Exception):
    """What the library said of a file."""


class Unpacker:
    """The process starts with the first file and serves the rest. `tick` may raise, to cancel."""

    def __init__(self, tick: Callable[[], None]) -> None:
        self._tick = tick
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, task: str, path: str, content: bytes, most: int, memory: int) -> Any:
        """What the function `task` of `unpacker.py` returns."""
        process = self._process = self._process or processes.started(_SCRIPT)
        with ThreadPoolExecutor(1) as thread:
            reply = thread.submit(_exchange, process, [task, len(content), most], content)
            try:
                self._watch(process, path, memory, lambda: bool(wait([reply], _LOOK_EVERY).done))
            except BaseException:
                process.kill()
                wait([reply])
                self.close()
                raise
        if not reply.result().endswith(b"\n"):
            self.close()
            raise InputError(f"{path}: is damaged, or {_too_much(memory)}.")
        answer = json.loads(reply.result())
        if "error" in answer:
            raise Unreadable(answer["error"])
        return answer["result"]

    def _watch(
        self, process: "subprocess.Popen[bytes]", path: str, memory: int, is_done: Callable[[], bool]
    ) -> None:
        _, before = _usage(process)
        while not is_done():
            self._tick()
            held, seconds = _usage(process)
            if held > memory:
                raise InputError(f"{path}: {_too_much(memory)}.")
            if seconds - before > limits.UNPACKING_SECONDS:
                raise InputError(
                    f"{path}: takes more than the limit of {limits.UNPACKING_SECONDS} seconds to unpack."
                )

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            processes.end(process)


def _too_much(memory: int) -> str:
    return f"takes more than the limit of {memory // limits.MEGABYTE:,} MB of memory to unpack"


def _exchange(process: "subprocess.Popen[bytes]", request: object, content: bytes) -> bytes:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(json.dumps(request).encode() + b"\n")
        process.stdin.write(content)
        process.stdin.flush()
    except OSError:
        return b""
    return process.stdout.readline()


def _usage(process: "subprocess.Popen[bytes]") -> tuple[int, float]:
    """Bytes of memory, and seconds of the processor's time, which a busy machine does not inflate."""
    import psutil  # type: ignore[import-untyped]

    try:
        own = psutil.Process(process.pid)
        return own.memory_info().rss, sum(own.cpu_times()[:2])
    except psutil.Error:
        return 0, 0.0
