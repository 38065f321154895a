"""Writes mentions as the brackets that CoNLL and CorefUD put beside tokens."""

from collections.abc import Iterable
from typing import NamedTuple

from boe_gui.corpus import InputError, Span


class Bracket(NamedTuple):
    first: int
    last: int
    chain: int
    span: Span
    opening: str  # what follows `(`
    closing: str  # what precedes `)`


def marks_by_token(brackets: Iterable[Bracket], format_name: str) -> dict[int, list[str]]:
    """Each token's marks, ordered so that a reader's stack pairs them rightly."""
    ordered = sorted(brackets, key=lambda bracket: (bracket.first, -bracket.last))
    _refuse_crossing(ordered, format_name)
    marks: dict[int, list[str]] = {}
    for bracket in ordered:
        if bracket.first == bracket.last:
            marks.setdefault(bracket.first, []).append(f"({bracket.opening})")
        else:
            marks.setdefault(bracket.first, []).append(f"({bracket.opening}")
            marks.setdefault(bracket.last, []).insert(0, f"{bracket.closing})")
    return marks


def inexpressible(first: Span, second: Span, cause: str, format_name: str) -> InputError:
    return InputError(
        f"{first} and {second} {cause}, which the {format_name} format cannot express. "
        "Change one of the two mentions, or export as jsonl or ecb."
    )


def _refuse_crossing(ordered: list[Bracket], format_name: str) -> None:
    still_open: dict[int, list[Bracket]] = {}
    for bracket in ordered:
        stack = still_open.setdefault(bracket.chain, [])
        while stack and stack[-1].last < bracket.first:
            stack.pop()
        if stack and stack[-1].last < bracket.last:
            raise inexpressible(stack[-1].span, bracket.span, "partly overlap in one chain", format_name)
        stack.append(bracket)
