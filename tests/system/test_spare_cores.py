"""Helper processes take a share of the work, and whatever befalls them costs only time."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import joblib
import psutil
import pytest

from boe_gui.corpus import Cancelled, silent
from boe_gui.system.log import log_file
from boe_gui.system.spare_cores import Task, work_ahead

LONG = 60.0  # seconds, as a task is guessed to take


@pytest.fixture(autouse=True)
def one_spare_core(monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 2)


def tasks(count, seconds=LONG):
    return [Task(seconds, lambda number=number: number) for number in range(count)]


def noting(folder, in_helper=lambda: None):
    """Work that leaves a file for each item. This process waits until a helper has begun one."""
    parent = os.getpid()

    def work(number, progress):
        (folder / f"{number} {os.getpid()}").touch()
        if os.getpid() != parent:
            in_helper()
        deadline = time.monotonic() + LONG
        while all(file.name.endswith(f" {parent}") for file in folder.glob("* *")):
            assert time.monotonic() < deadline, "no helper began"
            time.sleep(0.01)

    return work


def noted(folder):
    """The items that were begun, and the helpers that began some."""
    numbers, processes = zip(*(map(int, file.name.split()) for file in folder.glob("* *")), strict=True)
    return sorted(numbers), set(processes) - {os.getpid()}


def test_each_item_is_done_once_and_the_helper_ends(tmp_path):
    work_ahead(noting(tmp_path), tasks(6), "Working", silent)
    numbers, (helper,) = noted(tmp_path)
    assert numbers == list(range(6))
    assert not psutil.pid_exists(helper)
    assert not log_file().exists()


@pytest.mark.parametrize(("count", "seconds", "jobs"), [(6, 0.01, None), (1, LONG, None), (6, LONG, 1)])
def test_little_work_or_a_chosen_number_of_jobs_is_left_to_the_caller(count, seconds, jobs):
    done = []
    with joblib.parallel_config(n_jobs=jobs):
        work_ahead(lambda number, _: done.append(number), tasks(count, seconds), "Working", silent)
    assert not done


@pytest.mark.parametrize(("fault", "is_logged"), [(lambda: os._exit(9), False), (lambda: 1 / 0, True)])
def test_a_helper_that_dies_is_not_waited_for(tmp_path, fault, is_logged):
    work_ahead(noting(tmp_path, fault), tasks(6), "Working", silent)
    assert noted(tmp_path)[0] == list(range(6))
    assert log_file().exists() == is_logged


class SlowToPickle:
    def __reduce__(self):
        time.sleep(0.1)
        return int, ()


def test_work_that_fills_a_cache_of_its_own_still_reaches_the_helper(tmp_path):
    cache, note = {"first": SlowToPickle(), "second": 0, "third": 0}, noting(tmp_path)

    def work(number, progress):
        cache[number] = True
        note(number, progress)

    work_ahead(work, tasks(6), "Working", silent)
    assert noted(tmp_path)[1]


def test_cancelling_stops_a_helper_in_the_middle_of_an_item(tmp_path):
    def cancel(stage, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        work_ahead(noting(tmp_path, lambda: time.sleep(600)), tasks(6), "Working", cancel)
    numbers, (helper,) = noted(tmp_path)
    assert len(numbers) < 6
    assert not psutil.pid_exists(helper)


KILLED = """
import os, pathlib, sys, time, joblib
from boe_gui.system.spare_cores import Task, work_ahead

def work(item, progress, folder=pathlib.Path(sys.argv[1])):
    (folder / f"{item} {os.getpid()}").touch()
    while True:
        progress("Working", 0, 1)
        time.sleep(0.01)

joblib.cpu_count = lambda: 2
work_ahead(work, [Task(60, int)] * 2, "Working", lambda *_: None)
"""


def test_a_helper_does_not_outlive_a_parent_that_is_killed(tmp_path):
    with subprocess.Popen([sys.executable, "-c", KILLED, tmp_path]) as parent:
        while len(list(tmp_path.glob("* *"))) < 2:
            assert parent.poll() is None
            time.sleep(0.01)
        (helper,) = map(psutil.Process, noted(tmp_path)[1] - {parent.pid})
        parent.kill()
    deadline = time.monotonic() + LONG
    with suppress(psutil.NoSuchProcess):
        while helper.status() != psutil.STATUS_ZOMBIE:  # as it stays where nothing reaps orphans
            assert time.monotonic() < deadline
            time.sleep(0.01)
