"""`boe events`"""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from boe_gui.cli import options
from boe_gui.cli.console import progress_bar, warn
from boe_gui.cli.opening import opened, resolved
from boe_gui.corpus.wording import counted
from boe_gui.event_table.event import Event
from boe_gui.event_table.records import Rows
from boe_gui.formats.reading.options import DEFAULTS, ReadingOptions
from boe_gui.formats.writing import tables
from boe_gui.project.events import events_request, export_events, marks_actions_only, run_events
from boe_gui.project.settings import Detection
from boe_gui.slots import Happened


def events(
    out: Annotated[Path, typer.Option(metavar="FILE.csv|.xlsx|.jsonl|.geojson", help="The file to write.")],
    source: options.SourceOrSample = None,
    main: Annotated[bool, typer.Option("--main", help="Only each story's main event.")] = False,
    rejected: Annotated[bool, typer.Option("--rejected", help="The rejected events instead.")] = False,
    rows: Annotated[
        Rows, typer.Option(case_sensitive=False, help="What a row is. A workbook has a sheet for each.")
    ] = Rows.EVENTS,
    topics: options.Topics = None,
    all_sentences: options.AllSentences = False,
    model: options.ModelName = None,
    threshold: options.Threshold = None,
    story_threshold: options.StoryThreshold = None,
    detect: options.Detect = False,
    reading: ReadingOptions = DEFAULTS,
    jobs: options.Jobs = None,
) -> None:
    """Write a table of the events: what happened, when, where, to whom, and which documents say so."""
    from joblib import parallel_config

    tables.format_of(out)
    project = opened(
        source,
        topics,
        all_sentences,
        reading,
        model=model,
        threshold=threshold,
        story_threshold=story_threshold,
        detect=detect,
        out=out,
    )
    if project.settings.detection is Detection.NONE and marks_actions_only(project.chosen()):
        warn("The source marks actions only, so times, places and participants are detected.")
        project.override(detection=Detection.ENTITIES)
    run, tally = resolved(project, jobs), _Tally()
    with progress_bar() as progress, parallel_config(n_jobs=jobs):
        table = run_events(events_request(project), run, progress=progress).table
        chosen = tally.counting(table.listed(main=main, rejected=rejected))
        lost = export_events(table, chosen, out, rows, progress)
    warn(*lost)
    documents = table.corpus.documents
    if undated := sum(table.slots[document.name].published is None for document in documents):
        warn(
            f"No publication date is known for {undated:,} of {counted(len(documents), 'document')}, "
            "so words such as “Friday” in those give no date."
        )
    caveat = f" Not known to have happened: {tally.unreal:,}." if tally.unreal else ""
    written = f"{counted(tally.by_story.total(), 'event')} in {counted(len(tally.by_story), 'story')}"
    print(f"Wrote {out}: {written}.{caveat}")


class _Tally:
    def __init__(self) -> None:
        self.by_story: Counter[str] = Counter()
        self.unreal = 0

    def counting(self, events: Iterable[Event]) -> Iterator[Event]:
        for event in events:
            self.by_story[event.story] += 1
            self.unreal += event.happened is not Happened.YES
            yield event
