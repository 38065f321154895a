"""The arguments that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boe_gui.corpus import Layer
from boe_gui.formats.exports import FORMATS
from boe_gui.model.catalog import MODELS
from boe_gui.project.export import format_for, suffix_warning
from boe_gui.scoring.protocol import Unit

from .console import warn

if TYPE_CHECKING:
    FormatName = StrEnum
else:
    FormatName = StrEnum("FormatName", {name: name for name in FORMATS})

_SOURCE = "A folder, a zip, a file or a project."
Source = Annotated[Path, typer.Argument(help=_SOURCE, readable=False)]
SourceOrSample = Annotated[
    Path | None, typer.Argument(help=f"{_SOURCE} Default: the sample.", readable=False)
]
Topics = Annotated[str | None, typer.Option(help="Such as 36-45, 1,3,7, train, dev or test. Default: all.")]
AllSentences = Annotated[bool, typer.Option("--all-sentences", help="Ignore the validated-sentence list.")]
Detect = Annotated[bool, typer.Option("--detect", help="Use detected mentions in place of the source's own.")]
DetectEntities = Annotated[
    bool, typer.Option("--detect-entities", help="Keep the source's actions and detect the other four slots.")
]
ModelName = Annotated[str | None, typer.Option(metavar="NAME|FILE", help=f"A file, or {', '.join(MODELS)}.")]
Threshold = Annotated[
    float | None, typer.Option(min=0, max=1, help="For plus: higher links less, lower links more.")
]
StoryThreshold = Annotated[
    float | None, typer.Option(min=0, max=1, help="For plus: higher cuts stories finer, lower coarser.")
]
NoSingletons = Annotated[bool, typer.Option("--no-singletons", help="Leave out chains of one mention.")]
ScoreUnit = Annotated[
    Unit | None, typer.Option(case_sensitive=False, help="Score only the links inside each.")
]
Format = Annotated[
    FormatName | None,
    typer.Option("--format", case_sensitive=False, help="Default: by the file's suffix, else conll."),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=256, help="Processes for documents and clusters. Default: spare cores help."),
]
LayerName = Annotated[Layer | None, typer.Option(case_sensitive=False, help="Whose chains. Default: events.")]
Author = Annotated[str, typer.Option("--as", metavar="NAME", help="Who makes the edit.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def chosen_format(out: Path, format: str | None) -> str:
    name = format_for(out, format)
    if warning := suffix_warning(out, name):
        warn(warning)
    return name
