"""Makes hard collections to learn from. A corpus's own stories lie in different towns and years.

The changes are made to what step 1 reads, the counted words and the incident, so no text is read twice.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from boe_gui.corpus.labels import grouped
from boe_gui.slots import DocumentSlots, Town
from boe_gui.slots.dates.periods import Period
from boe_gui.slots.template import Named

from .clues import SURE, freshness
from .common_words import common_words
from .profiles import EVENT_NAMES, NAMES, TEXT, WORD_PAIRS
from .word_counts import Key

_START = date(2020, 6, 1)
_MOST_REPORTS = 4  # of one incident: local news has few
_ELSEWHERE = 0.25
_FORMULAS = 12
_STORIES = 40  # in one collection
_EVERYDAY = 0.1  # a capitalized word that this share of topics use is no one's name


class Report(NamedTuple):
    story: Hashable
    words: Counter[Key]
    slots: DocumentSlots


def hard_collections(reports: Sequence[Report], random: Random) -> Iterator[list[Report]]:
    """Each deals the stories anew."""
    stories = [
        random.sample(
            [reports[at] for at in places],
            random.randint(1, min(len(places), _MOST_REPORTS))
            if len(places) > _MOST_REPORTS
            else len(places),
        )
        for places in grouped(dict(enumerate(report.story for report in reports))).values()
    ]
    stories = random.sample(stories, min(len(stories), _STORIES))
    yield _one_district(stories, random, days=60, towns=12, own=1)
    yield _one_district(stories, random, days=60, towns=20, own=0.3)
    yield _one_district(stories, random, days=15, towns=3, own=1)
    yield _one_district(
        [*stories, *(_twin(story, random) for story in stories)], random, days=45, towns=8, own=1
    )
    fresh = [[one for one in story if freshness(one.slots) >= 0.5] for story in stories]
    towns = [town for story in stories if (town := _town(story))]
    yield [one for story in stories if _has_particulars(story) for one in (*story, *_twin(story, random))]
    yield [one for story in fresh if story for one in (*story, *_sequel(story, towns, random))]


def undated(report: Report) -> Report:
    incident = replace(report.slots.incident, day=None, days_named=frozenset(), is_day_firm=False)
    return report._replace(slots=replace(report.slots, published=None, incident=incident))


def _has_particulars(story: Sequence[Report]) -> bool:
    """Without them, a twin on the same day and in the same town would be the same incident to anyone."""
    return all(one.slots.incident.hours and one.slots.incident.ages for one in story)


def _one_district(
    stories: Sequence[Sequence[Report]], random: Random, days: int, towns: int, own: float
) -> list[Report]:
    """All in a few towns and a few weeks. Half of the first reports do not name anyone yet."""
    pool = [town for story in stories if (town := _town(story))]
    pool = random.sample(pool, min(towns, len(pool)))
    collection = []
    for story in stories:
        start, old, new = _day(story), _town(story), random.choice(pool) if pool else None
        shift = (
            _START - start + timedelta(random.randrange(days)) if start else timedelta(random.randrange(7))
        )
        first = min(story, key=lambda one: one.slots.published or date.max)
        for one in story:
            one = _anonymous(one) if one is first and random.random() < 0.5 else one
            one = _formulaic(one, own * random.uniform(0.3, 1), random)
            collection.append(_moved(_relocated(one, old, new) if old and new else one, shift))
    return collection


def _formulaic(report: Report, share: float, random: Random) -> Report:
    """With fewer words of its own, and some of the names and phrases that a district's reports draw on."""
    kept = {word for word in sorted({text for _, text in report.words}) if random.random() < share}
    words = Counter({key: count for key, count in report.words.items() if key[1] in kept})
    for formula in random.sample(range(_FORMULAS), _FORMULAS // 4):
        words.update((source, f"{formula} {n}") for source in (TEXT, WORD_PAIRS) for n in range(6))
        words.update((source, f"{formula} {n}") for source in (NAMES, EVENT_NAMES) for n in range(2))
    return report._replace(words=words)


def _twin(story: Sequence[Report], random: Random) -> list[Report]:
    """Another incident, told in the same words but for its names, ages and hours."""
    years, minutes, more = random.randrange(60), random.randrange(24 * 60), random.choice((0, 0, 1, 2))
    town, twins = _town(story), []
    for one in story:
        incident = one.slots.incident
        names = {
            word for source, word in one.words if source == NAMES and common_words().get(word, 0) < _EVERYDAY
        }
        names -= set(town.name.lower().split() if town else ())
        incident = replace(
            incident,
            hours=tuple((hour + minutes) % (24 * 60) for hour in incident.hours),
            ages=tuple((age + years) % 90 for age in incident.ages),
            sites=_renamed(incident.sites),
            people=_renamed(incident.people),
        )
        tolls = tuple(toll._replace(number=toll.number + more) for toll in one.slots.tolls)
        words = _reworded(one.words, {name: f"{name}'" for name in names})
        twins.append(Report((one.story, "twin"), words, replace(one.slots, incident=incident, tolls=tolls)))
    return twins


def _sequel(story: Sequence[Report], towns: Sequence[Town], random: Random) -> list[Report]:
    """The same people do the same again some days later, or on the same day in another town."""
    start, old, new = _day(story), _town(story), random.choice(towns) if towns else None
    shift, sequels = timedelta(round(30 ** random.random())), []
    is_elsewhere = random.random() < _ELSEWHERE
    for one in story:
        recalled = {Period.day(start)} if start and random.random() < 0.5 else set()
        if is_elsewhere and old and new and old.key != new.key and one.slots.incident.town_certainty > SURE:
            one = _relocated(_twin([one], random)[0], old, new)._replace(words=one.words)
        else:
            one = _moved(one, shift)
        incident = one.slots.incident
        incident = replace(incident, days_named=incident.days_named | recalled, hours=(), ages=())
        sequels.append(
            Report((one.story, "sequel"), one.words, replace(one.slots, incident=incident, tolls=()))
        )
    return sequels


def _day(story: Sequence[Report]) -> date | None:
    days = Counter(one.slots.incident.day.first for one in story if one.slots.incident.day)
    published = [one.slots.published for one in story if one.slots.published]
    return days.most_common(1)[0][0] if days and published else min(published, default=None)


def _town(story: Sequence[Report]) -> Town | None:
    towns = [town for one in story for town in one.slots.incident.towns[:1]]
    counts = Counter(town.key for town in towns)
    return max(towns, key=lambda town: counts[town.key], default=None)


def _moved(report: Report, shift: timedelta) -> Report:
    def period(old: Period) -> Period:
        return Period(old.first + shift, old.last + shift)

    def weekday(old: str) -> str:
        return old and str((int(old) + shift.days) % 7)

    slots, old = report.slots, report.slots.incident
    incident = replace(
        old,
        day=old.day and period(old.day),
        days_named=frozenset(map(period, old.days_named)),
        weekday=weekday(old.weekday),
        weekdays_named=frozenset(map(weekday, old.weekdays_named)),
    )
    published = slots.published and slots.published + shift
    return report._replace(slots=replace(slots, published=published, incident=incident))


def _relocated(report: Report, old: Town, new: Town) -> Report:
    """Its other towns lose their place on the map, which would be far from the new one."""
    incident = report.slots.incident
    towns = tuple(new if town.key == old.key else town._replace(place=None) for town in incident.towns)
    words = _reworded(report.words, dict.fromkeys(old.name.lower().split(), new.name.lower().split()[-1]))
    return Report(report.story, words, replace(report.slots, incident=replace(incident, towns=towns)))


def _anonymous(report: Report) -> Report:
    incident = report.slots.incident
    names = {word for person in incident.people if person.weight == 1 for word in person.key.split()}
    words = Counter({key: n for key, n in report.words.items() if names.isdisjoint(key[1].split())})
    people = tuple(person for person in incident.people if person.weight < 1)
    return Report(report.story, words, replace(report.slots, incident=replace(incident, people=people)))


def _renamed(names: Sequence[Named]) -> tuple[Named, ...]:
    return tuple(one._replace(key=f"{one.key}'") for one in names)


def _reworded(words: Counter[Key], new: Mapping[str, str]) -> Counter[Key]:
    changed: Counter[Key] = Counter()
    for (source, text), count in words.items():
        changed[source, " ".join([new.get(word, word) for word in text.split()])] += count
    return changed
