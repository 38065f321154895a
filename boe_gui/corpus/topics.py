"""Sorts topic names, and reads and writes selections such as `36-45`."""

import re
from collections.abc import Iterable

from .errors import InputError

SPLITS = {"train": "1-35", "dev": "2,5,12,18,21,23,34,35", "test": "36-45"}

ECB_NAME = re.compile(r"(?P<topic>\d+)_(?P<file>\d+(?P<part>ecb|ecbplus))", re.IGNORECASE)


def is_ecbplus(name: str) -> bool:
    """Whether a document is one of those that ECB+ added to the older ECB."""
    numbered = ECB_NAME.fullmatch(name)
    return bool(numbered and numbered["part"].lower() == "ecbplus")


def natural_key(name: str) -> list[tuple[int, str]]:
    """Sorts `2_9ecb` before `2_10ecb`."""
    parts = re.split(r"([0-9]{1,18})", name)
    return [(int(part), part) if place % 2 else (-1, part) for place, part in enumerate(parts)]


def choose_topics(wanted: str, available: Iterable[str]) -> set[str]:
    """The available topics that `36-45`, `1,3,7`, `train`, `dev`, `test` or a list of names asks for."""
    present = set(available)
    chosen: set[str] = set()
    for part in filter(None, map(str.strip, re.split("[,;]", wanted))):
        found = _topics_named(part, present)
        if not found:
            known = describe_topics(present) or "none"
            raise InputError(f"No document is in topic “{part}”. The topics here are: {known}.")
        chosen |= found
    if not chosen:
        raise InputError("No topic was named. Write them like 36-45, 1,3,7, train, dev or test.")
    return chosen


def _topics_named(part: str, present: set[str]) -> set[str]:
    if exact := {topic for topic in present if topic.casefold() == part.casefold()}:
        return exact
    if part.lower() in SPLITS:
        return set().union(*(_topics_named(piece, present) for piece in SPLITS[part.lower()].split(",")))
    if bounds := re.fullmatch(r"(\d{1,9})\s*[-–]\s*(\d{1,9})", part):
        return {
            topic for topic in present if topic.isdecimal() and int(bounds[1]) <= int(topic) <= int(bounds[2])
        }
    return set()


def describe_topics(topics: Iterable[str]) -> str:
    """`1-14, 16, 18-35`: the form that `choose_topics` reads back."""
    runs: list[list[str]] = []
    for topic in sorted(set(topics) - {""}, key=natural_key):
        last = runs[-1][-1] if runs else ""
        if topic.isdecimal() and last.isdecimal() and int(topic) == int(last) + 1:
            runs[-1].append(topic)
        else:
            runs.append([topic])
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
