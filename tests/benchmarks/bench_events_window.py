"""Times the Events workspace on a table of 10,000 documents: `python bench_events_window.py`.

The table is the sample articles' rows, repeated to the numbers of stories and events that so many articles
of the Gun Violence Corpus would give. Times are the window thread's own processor time.
"""

import time
from dataclasses import replace
from datetime import timedelta
from itertools import cycle, islice

from PySide6.QtCore import Qt
from windowing import new_window

from boe_gui.corpus.packing import folded
from boe_gui.event_table.story_rows import Story
from boe_gui.event_table.table import EventTable
from boe_gui.slots.dates.periods import Period
from tests.ui.driving import click_row, command, settle

STORIES, EVENTS_EACH = 4_750, 56


def enlarged(table):
    stories = dict(table.stories)
    for number, story in enumerate(islice(cycle(table.stories.values()), STORIES)):
        key, shift = f"S-{number}", timedelta(number // 3)
        events = (
            replace(
                event,
                id=f"E-{number}-{rank}",
                story=key,
                rank=rank,
                members=(f"{key}#{rank}",),
                period=event.period and Period(event.period.first + shift, event.period.last + shift),
            )
            for rank, event in enumerate(islice(cycle(story.events), EVENTS_EACH), start=1)
        )
        stories[key] = Story(
            replace(story.source, id=key, members=(), chains=()), key, (next(events),), folded(list(events))
        )
    return EventTable(table.corpus, list(stories.values()), table.slots)


def timed(what, act):
    start, clock = time.thread_time(), time.process_time()
    act()
    settle(window)
    own, whole = time.thread_time() - start, time.process_time() - clock
    print(f"{what}: {1000 * own:.0f} ms on the window's thread, {1000 * whole:.0f} ms in all")


window = new_window()
command(window, "file.sample_articles")
settle(window)
events, timeline = map(window.workspaces.pane, ("events", "timeline"))
state = events.state
state.run = replace(state.run, table=enlarged(state.run.table))
timed("main events", lambda: state.narrow(state.filter))
timed(
    f"all {len(state.run.table.events):,} events", lambda: events.filters.extent.setCurrentText("All events")
)
timed("choose a row", lambda: click_row(events.table, 3))
timed(
    "sort by date",
    lambda: events.table.sortByColumn(events.table.place_of("date"), Qt.SortOrder.DescendingOrder),
)
timed("filter by place", lambda: events.filters.place.setText("oban"))
timed("zoom", lambda: timeline.view.zoom(4))
timed("scroll the lanes", lambda: timeline.view.bar.setValue(400))
window.close()
