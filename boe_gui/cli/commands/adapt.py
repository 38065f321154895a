"""`boe adapt`"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from boe_gui.cli import options
from boe_gui.cli.console import print_json, progress_bar
from boe_gui.cli.opening import require_project
from boe_gui.model.catalog import load_model
from boe_gui.project.adapting import AdaptRequest
from boe_gui.project.edits.corrections import checked_name
from boe_gui.project.project import Project


def adapt(
    path: Annotated[Path, typer.Argument(metavar="PROJECT.boe", readable=False)],
    model: options.ModelName = None,
    author: options.Author = "",
    as_json: options.AsJson = False,
) -> None:
    """Let a project's model learn from what is confirmed. `boe edit PROJECT undo` takes that back.

    With --model, the project first changes to that model.
    """
    require_project(path)
    with closing(Project.open(path)) as project, project.writer.all_or_none(), progress_bar() as progress:
        project.author = checked_name(author)
        if model:
            project.use_model(load_model(model))
        made = AdaptRequest.of(project).run(progress)
        project.do(made.edit)
    if as_json:
        layers = {
            each.layer.value: {
                "documents": each.documents,
                "mentions": each.mentions,
                "held_out": each.trial._asdict() if each.trial else None,
            }
            for each in made.lessons
        }
        print_json({"model": made.model, **layers})
    else:
        print(*(each.describe() for each in made.lessons), f"The project now uses {made.model}.", sep="\n")
