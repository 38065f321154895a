"""`boe score KEY RESPONSE`"""

from pathlib import Path
from typing import Annotated

import typer

from boe_gui.analysis.scoring_files import score_files
from boe_gui.scoring.protocol import Unit

from .console import print_json, warn
from .tables import print_scores


def score(
    key: Annotated[Path, typer.Argument(help="The gold chains: a CoNLL or jsonl file.", readable=False)],
    response: Annotated[Path, typer.Argument(help="The system's chains.", readable=False)],
    no_singletons: Annotated[
        bool, typer.Option("--no-singletons", help="Leave out chains of one mention, on both sides.")
    ] = False,
    unit: Annotated[
        Unit, typer.Option(case_sensitive=False, help="Score only the links inside each of these.")
    ] = Unit.CORPUS,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Score a response file against a key file."""
    scores = score_files(key, response, singletons=not no_singletons, unit=unit)
    for warning in scores.warnings:
        warn(warning)
    if as_json:
        print_json(scores.to_json())
    else:
        print_scores(scores)
