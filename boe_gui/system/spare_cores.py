"""Shares long work with other processes, which leave their results in the cache.

Python code gains nothing from threads. And joblib's processes would leave this one idle, send every result
back, and outlive a parent that is killed.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from boe_gui.corpus import Progress

from . import log, processes
from .garbage import collect_seldom

Item = TypeVar("Item")

_SECONDS_A_HELPER = 2.0  # of work that makes one worth starting
_MOST_HELPERS = 3  # each takes about 300 MB
_LOOK_EVERY = 0.05  # seconds


class Task(NamedTuple, Generic[Item]):
    seconds: float  # a guess, for one core
    item: Callable[[], Item]  # is made in its turn, perhaps on another thread, and must pickle


def work_ahead(
    work: Callable[[Item, Progress], object], tasks: Sequence[Task[Item]], stage: str, progress: Progress
) -> None:
    """Calls `work` on the items here and on spare cores, if that is quicker, and else not at all.

    It only saves time, so the caller goes on to do whatever it does not find in the cache.
    """
    waiting = deque(sorted(tasks, key=lambda task: -task.seconds))
    total = sum(task.seconds for task in tasks)
    worth = int((total - waiting[0].seconds) / _SECONDS_A_HELPER) if waiting else 0
    if not (count := worth and min(worth, _spare(), _MOST_HELPERS)):
        return
    finished: list[float] = []

    def turns() -> Iterator[Item]:
        while task := _taken(waiting):
            yield task.item()
            finished.append(task.seconds)

    def report(*_: object) -> None:
        progress(stage, round(100 * sum(finished)), round(100 * total))

    with ThreadPoolExecutor(count) as threads, ExitStack() as stack:
        # It is pickled before it runs here, since running may fill caches in it.
        wait([pickled := threads.submit(_pickled, work)])
        feeding = []
        with suppress(OSError):
            for _ in range(count):
                helper = processes.started("-m", __name__, PYTHONPATH=_import_path())
                stack.callback(helper.kill)
                feeding.append(threads.submit(_feed, helper, pickled, turns()))
        for item in turns():
            report()
            work(item, report)
        while len(finished) < len(tasks) and wait(feeding, _LOOK_EVERY).not_done:
            report()


def _spare() -> int:
    """No core is spare where the caller has said how many processes to use."""
    import joblib

    _, jobs = joblib.parallel.get_active_backend()
    return 0 if jobs else int(joblib.cpu_count()) - 1


def _taken(waiting: deque[Item]) -> Item | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None


def _import_path() -> str:
    """A program that runs from its source is on no other path."""
    return os.pathsep.join(filter(None, (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH"))))


def _pickled(value: object) -> bytes:
    import cloudpickle

    return bytes(cloudpickle.dumps(value))


def _feed(helper: "subprocess.Popen[bytes]", work: Future[bytes], items: Iterator[object]) -> None:
    """Sends the work and then one item after another, each when the helper has answered with a line."""
    assert helper.stdin and helper.stdout
    try:
        for content in chain([work.result()], map(_pickled, items)):
            helper.stdin.write(content)
            helper.stdin.flush()
            if not helper.stdout.readline():
                return
    except OSError:
        pass  # it has ended
    except Exception as error:  # the caller does the work instead, so this is all that shows
        log.record(error)
    finally:
        processes.end(helper)


def _serve() -> None:
    """If its parent is killed, it stops at its next report of progress, or else when its input ends."""
    import psutil  # type: ignore[import-untyped]

    def check_parent(*_: object) -> None:
        if not psutil.pid_exists(parent):
            sys.exit()

    collect_seldom()
    parent, work = os.getppid(), pickle.load(sys.stdin.buffer)
    while True:
        print(flush=True)
        work(pickle.load(sys.stdin.buffer), check_parent)


if __name__ == "__main__":
    try:
        _serve()
    except (EOFError, OSError):
        pass  # its parent has ended
    except Exception as error:
        log.record(error)
