"""`boe export`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from boe_gui.cli import options
from boe_gui.cli.console import warn
from boe_gui.cli.opening import opened, resolved
from boe_gui.formats.reading.options import DEFAULTS, ReadingOptions
from boe_gui.project.export import export_confirmed, export_gold, export_run


class ExportedChains(StrEnum):
    GOLD = "gold"
    PREDICTED = "predicted"
    CONFIRMED = "confirmed"


def export(
    chains: Annotated[
        ExportedChains,
        typer.Option(
            case_sensitive=False, help="The source's chains, the model's, or those that you confirmed."
        ),
    ],
    out: Annotated[Path, typer.Option(help="The file to write; a folder for ecb and brat.")],
    source: options.SourceOrSample = None,
    format: options.Format = None,
    topics: options.Topics = None,
    all_sentences: options.AllSentences = False,
    layer: options.LayerName = None,
    model: options.ModelName = None,
    threshold: options.Threshold = None,
    story_threshold: options.StoryThreshold = None,
    detect: options.Detect = False,
    no_singletons: options.NoSingletons = False,
    reading: ReadingOptions = DEFAULTS,
    jobs: options.Jobs = None,
) -> None:
    """Write gold, predicted or confirmed chains to a file."""
    name = options.chosen_format(out, format)
    project = opened(
        source,
        topics,
        all_sentences,
        reading,
        model=model,
        layer=layer,
        threshold=threshold,
        story_threshold=story_threshold,
        detect=detect,
        no_singletons=no_singletons,
        out=out,
    )
    singletons = project.settings.singletons
    if chains is ExportedChains.GOLD:
        warn(*export_gold(project.chosen(), project.source, out, name, singletons=singletons))
    elif chains is ExportedChains.CONFIRMED:
        warn(*export_confirmed(project.chosen(), project.work, out, name, singletons=singletons))
    else:
        warn(*export_run(resolved(project, jobs), out, name))
