"""Starts this Python in another process, which is spoken to through pipes."""

import os
import subprocess
import sys
from contextlib import suppress


def started(*arguments: str, **variables: str) -> "subprocess.Popen[bytes]":
    """It imports nothing from the current folder. The `variables` are added to its environment."""
    python, environment = sys.executable, os.environ | variables
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # A virtual environment's Python only starts the real one there, which is the one to measure and stop.
        # `multiprocessing` passes it by in the same way.
        python = sys._base_executable  # type: ignore[attr-defined]
        environment["__PYVENV_LAUNCHER__"] = sys.executable
    return subprocess.Popen(
        [python, "-P", *arguments],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    with suppress(OSError):
        process.communicate()
