"""Finds the expressions in a sentence that name a date, and resolves them from the day of publication.

Each rule is a pattern and a function. Where two patterns match the same words, the earlier rule wins.
"""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import NamedTuple

from boe_gui.language.dates import plain_date
from boe_gui.language.numbers import whole_number

from .periods import Period
from .tense import Tense

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "final": 4}
_STEPS = {"last": -1, "past": -1, "this past": -1, "this": 0, "current": 0, "next": 1, "coming": 1}
_NEAR_DAYS = {"yesterday": -1, "last night": -1, "last evening": -1, "tomorrow": 1}
_FEASTS = {"christmas eve": (12, 24), "christmas": (12, 25), "new years eve": (12, 31), "new years": (1, 1)}
# Articles are updated after they are published, so a past event may be dated a little later.
_UPDATED_WITHIN = timedelta(7)

_PARTS = {
    "WEEKDAY": r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?-i:Mon|Tues?|Wed|Thurs?|Fri)\.?)",
    # The capital tells "May" and "March" from the verbs.
    "MONTH": r"(?P<month>(?=(?-i:[A-Z]))(?:january|february|march|april|may|june|july|august|september"
    r"|october|november|december|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b(?: ?\.)?))",
    "DAY": r"(?P<day>[0-3]?\d)(?: ?(?:st|nd|rd|th))?(?![:.,]?\d| ?[ap]\.?m\b|-year)",
    "YEAR": r"(?P<year>1[5-9]\d\d|2[01]\d\d)",
    "STEP": r"(?P<step>this past|last|past|this|current|next|coming)",
}
_PARTS["OF_YEAR"] = rf"(?:,? (?:of |in )?(?:{_PARTS['YEAR']}|(?P<year_step>last|this|next) year))?"


class Expression(NamedTuple):
    start: int
    end: int
    period: Period | None  # None where the words, with what is known, name no date


class _Reading(NamedTuple):
    """The parts that a pattern found, and what they are read against."""

    parts: dict[str, str]
    published: date | None
    tense: Tense

    @property
    def today(self) -> date:
        if self.published is None:
            raise ValueError("a relative date needs the day of publication")
        return self.published

    @property
    def step(self) -> int | None:
        return _STEPS.get(self.parts.get("step", ""))

    @property
    def year(self) -> int | None:
        if "year_step" in self.parts:
            return self.today.year + _STEPS[self.parts["year_step"]]
        return int(self.parts["year"]) if "year" in self.parts else None

    def choose(self, periods: Iterable[Period], *, slack: timedelta = timedelta(0)) -> Period:
        """The one of several like-named periods that is meant: by "last" or "next", or else by tense."""
        today, known = self.today, list(periods)
        if self.step == -1:
            return max(period for period in known if period.last < today)
        if self.step == 1:
            return min(period for period in known if period.first > today)
        if self.tense is Tense.PAST:
            return max(period for period in known if period.first <= today + slack)
        if self.tense is Tense.FUTURE:
            return min(period for period in known if period.last >= today)
        return min(known, key=lambda period: max(period.first - today, today - period.last))

    def yearly(self, period_in: Callable[[int], Period], *, slack: timedelta = timedelta(0)) -> Period:
        if self.year is not None:
            return period_in(self.year)
        periods = []
        for year in range(self.today.year - 1, self.today.year + 2):
            try:
                periods.append(period_in(year))
            except ValueError:  # 29 February
                continue
        weekday = self.parts.get("weekday", "")[:3]
        fitting = [period for period in periods if _WEEKDAYS[period.first.weekday()] == weekday]
        return fitting[0] if fitting else self.choose(periods, slack=slack)


def _in_figures(reading: _Reading) -> Period | None:
    day = plain_date(reading.parts["figures"])
    return Period.day(day) if day else None


def _day_of_month(reading: _Reading) -> Period:
    month, day = _MONTHS.index(reading.parts["month"][:3]) + 1, int(reading.parts["day"])
    return reading.yearly(lambda year: Period.day(date(year, month, day)), slack=_UPDATED_WITHIN)


def _feast(reading: _Reading) -> Period:
    month, day = _FEASTS[re.sub(r" ?['’]| day", "", reading.parts["feast"])]
    return reading.yearly(lambda year: Period.day(date(year, month, day)))


def _month(reading: _Reading) -> Period:
    month = _MONTHS.index(reading.parts["month"][:3]) + 1
    return reading.yearly(lambda year: Period.months(year, month))


def _part_of_year(reading: _Reading) -> Period:
    length = 6 if reading.parts.get("part") == "half" else 3
    number = int(reading.parts.get("number") or _ORDINALS[reading.parts["ordinal"]])
    first = min(number * length, 12) - length + 1
    return reading.yearly(lambda year: Period.months(year, first, length))


def _weekday(reading: _Reading) -> Period:
    ahead = _WEEKDAYS.index(reading.parts["weekday"][:3]) - reading.today.weekday()
    if "week_step" in reading.parts:
        return Period.day(reading.today + timedelta(ahead + 7 * _STEPS[reading.parts["week_step"]]))
    return _as_news(reading).choose(Period.day(reading.today + timedelta(ahead + n)) for n in (-7, 0, 7))


def _weekend(reading: _Reading) -> Period:
    saturday = reading.today + timedelta(5 - reading.today.weekday())
    weekends = (Period(saturday + timedelta(n), saturday + timedelta(n + 1)) for n in (-7, 0, 7))
    return _as_news(reading).choose(weekends)


def _as_news(reading: _Reading) -> _Reading:
    """Headlines and captions tell of the last few days in the present tense."""
    return reading._replace(tense=Tense.PAST) if reading.tense is Tense.UNKNOWN else reading


def _near_day(reading: _Reading) -> Period:
    return Period.day(reading.today + timedelta(_NEAR_DAYS.get(reading.parts["near"], 0)))


def _overnight(reading: _Reading) -> Period:
    first = reading.today - timedelta(reading.tense is not Tense.FUTURE)
    return Period(first, first + timedelta(1))


def _shifted(today: date, unit: str, count: int) -> Period:
    if unit == "day":
        return Period.day(today + timedelta(count))
    if unit == "week":
        return Period.week(today + timedelta(weeks=count))
    if unit == "month":
        return Period.months(today.year, today.month + count)
    if unit == "quarter":
        return Period.months(today.year, today.month - (today.month - 1) % 3 + 3 * count, 3)
    return Period.year(today.year + count)


def _stepped(reading: _Reading) -> Period:
    return _shifted(reading.today, reading.parts["unit"], reading.step or 0)


def _ago(reading: _Reading) -> Period | None:
    count = 1 if reading.parts["count"] == "a" else whole_number(reading.parts["count"])
    return _shifted(reading.today, reading.parts["unit"], -count) if count else None


def _week_of_month(reading: _Reading) -> Period:
    """The first or the last whole week."""
    month = _month(reading)
    return Period.week(
        month.first + timedelta(6) if reading.parts["end"] == "first" else month.last - timedelta(6)
    )


def _short_decade(reading: _Reading) -> Period:
    decades = (Period.months(century + int(reading.parts["tens"]), 1, 120) for century in (1900, 2000))
    return reading._replace(tense=Tense.PAST).choose(decades)


def _year(reading: _Reading) -> Period:
    year = int(reading.parts["year"])
    return Period.months(year, 1, 120) if "decade" in reading.parts else Period.year(year)


def _rule(pattern: str) -> re.Pattern[str]:
    whole = re.sub(r"<([A-Z_]+)>", lambda name: _PARTS[name[1]], pattern).replace(" ", r"(?u:\s+)")
    return re.compile(rf"(?<![\w$£€])(?:{whole})(?!\w)", re.IGNORECASE | re.ASCII)


_RULES: tuple[tuple[re.Pattern[str], Callable[[_Reading], Period | None]], ...] = (
    (_rule(r"(?P<figures>\d{4}-\d\d-\d\d|\d\d?/\d\d?/(?:\d\d){1,2})"), _in_figures),
    (_rule(r"(?:<WEEKDAY>(?: \w+)?,? )?<MONTH> ?(?:the )?<DAY><OF_YEAR>"), _day_of_month),
    (_rule(r"(?:<WEEKDAY>,? (?:the )?)?(?<![:.])<DAY> (?:of )?<MONTH><OF_YEAR>"), _day_of_month),
    (_rule(r"(?P<feast>(?:christmas|new year ?['’]?s) (?:eve|day))<OF_YEAR>"), _feast),
    (_rule(r"(?P<end>first|last) week of <MONTH><OF_YEAR>"), _week_of_month),
    # These repeat, or count from some other day than that of publication.
    (_rule(r"(?:every|each|following|previous|same) (?:<WEEKDAY>|<MONTH>|weekend)(?! \d)"), lambda _: None),
    (_rule(r"the (?:last|past|next) (?:week|month|year)|day (?:before|after) \w+day"), lambda _: None),
    (_rule(r"(?:<STEP> )?<MONTH><OF_YEAR>"), _month),
    (_rule(r"(?:start|beginning|end|rest|middle) of the (?P<unit>week|month|year)"), _stepped),
    (_rule(r"the (?:whole|entire|full) (?P<unit>year)"), _stepped),
    (_rule(r"the ['’]?(?P<tens>[2-9]0)s"), _short_decade),
    (
        _rule(r"(?P<ordinal>first|second|third|fourth|final)[-\s](?P<part>quarter|half)<OF_YEAR>"),
        _part_of_year,
    ),
    (_rule(r"Q(?P<number>[1-4])<OF_YEAR>"), _part_of_year),
    (_rule(r"(?:<STEP> )?<WEEKDAY>(?: (?:of )?(?P<week_step>last|this|next) week)?"), _weekday),
    (_rule(r"(?:<STEP>|the) weekend"), _weekend),
    (
        _rule(
            r"(?P<near>today|tonight|yesterday|tomorrow|last (?:night|evening)"
            r"|this (?:morning|afternoon|evening))"
        ),
        _near_day,
    ),
    (_rule(r"overnight"), _overnight),
    (_rule(r"<STEP> (?P<unit>week|month|quarter|year)"), _stepped),
    (_rule(r"(?P<count>[\w-]+) (?P<unit>day|week|month|year)s? ago"), _ago),
    (_rule(r"<YEAR>(?P<decade>(?<=0)s)?(?![.,:]\d| ?(?:GMT|UTC|hours|hrs)\b)"), _year),
)


def find_dates(sentence: str, published: date | None, tense_at: Callable[[int], Tense]) -> list[Expression]:
    """In reading order. `tense_at` gives the tense at a character of the sentence."""
    found: list[Expression] = []
    for pattern, resolve in _RULES:
        for match in pattern.finditer(sentence):
            if any(match.start() < other.end and other.start < match.end() for other in found):
                continue
            parts = {name: " ".join(text.lower().split()) for name, text in match.groupdict().items() if text}
            try:
                period = resolve(_Reading(parts, published, tense_at(match.start())))
            except (ValueError, OverflowError):  # no day of publication, or no such day in the calendar
                period = None
            found.append(Expression(match.start(), match.end(), period))
    return sorted(found, key=lambda expression: expression.start)
