"""Keeps an error in a method that Qt calls from ending the process.

PySide 6.12 can crash when it stores such an error to raise later, as it does if Python called Qt first.
"""

import functools
import re
import sys
from collections.abc import Callable
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)

_CALLED_BY_QT = re.compile(r"event|eventFilter|\w+Event|paint|draw[A-Z]\w+|data|headerData|initStyleOption")
_ANSWERS_YES_OR_NO = ("event", "eventFilter", "viewportEvent")


def overrides_of(cls: type) -> list[str]:
    return [name for name, method in vars(cls).items() if callable(method) and _CALLED_BY_QT.fullmatch(name)]


def reporting(cls: Class) -> Class:
    """For a Qt subclass: an error in one of its overrides goes to the window's error dialog."""
    for name in overrides_of(cls):
        setattr(cls, name, _reported(vars(cls)[name]))
    return cls


def _reported(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return False if method.__name__ in _ANSWERS_YES_OR_NO else None

    return call
