"""How long a thread waits for a busy one to let go of the interpreter."""

import sys


def switch_threads_after(seconds: float) -> None:
    """Windows waits in whole milliseconds, and would round anything less down to none."""
    sys.setswitchinterval(max(seconds, 0.001) if sys.platform == "win32" else seconds)
