"""Reads a date of publication, as tables, pages and corpora write it."""

import datetime
import re

_LONGEST = 80
_YEARS = range(1500, 2200)
_YEAR_FIRST = re.compile(r"\D*\d{4}(?!\d)|\d{8}")
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(?<!\d{4} )(\d\d?) ?[/. -] ?(\d\d?) ?[/. -] ?\d\d")
_ZONE_NAME = re.compile(r" \(.*\)$")
# A part that the text leaves out comes from the default, so two defaults reveal it.
_DEFAULTS = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))


def parse_date(text: str, *, day_first: bool = False) -> datetime.date | None:
    """The day that the whole text names, in its own time zone. None unless year, month and day are given.

    `day_first` settles `03/04/2031` only. `25/04/2031` and `2031-03-04` are read the same either way.
    """
    from dateutil import parser

    text = _ZONE_NAME.sub("", " ".join(text[: 2 * _LONGEST].replace(" ,", ",").split()))
    if len(text) > _LONGEST or not re.search(r"\d", text) or re.fullmatch(r"\d{1,7}", text):
        return None
    day_first = day_first and not _YEAR_FIRST.match(text)
    try:
        days = {
            parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in _DEFAULTS
        }
    except (ValueError, ArithmeticError):
        return None
    day = days.pop()
    return day if not days and day.year in _YEARS else None


def leading_numbers(text: str) -> tuple[int, int] | None:
    """The 3 and the 4 of `03/04/2031`, of which either may be the day. None for any other spelling."""
    found = _DAY_AND_MONTH.search(text[:_LONGEST])
    return (int(found[1]), int(found[2])) if found else None


def is_ambiguous(text: str) -> bool:
    numbers = leading_numbers(text)
    return numbers is not None and max(numbers) <= 12 and numbers[0] != numbers[1]


def plain_date(text: str) -> datetime.date | None:
    """As `parse_date`, but None where day and month could be either way round."""
    return None if is_ambiguous(text) else parse_date(text)
