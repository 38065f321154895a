"""Prints scores for people. Users' text is never read as markup."""

from rich import box
from rich.console import Console
from rich.table import Table

from boe_gui.scoring.evaluation import Scores
from boe_gui.scoring.metrics import TITLES


def print_scores(scores: Scores) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    table = Table("Metric", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in ("Recall", "Precision", "F1"):
        table.add_column(heading, justify="right")
    for name, metric in scores.metrics.by_name().items():
        table.add_row(
            TITLES[name], *(f"{value:.2f}" for value in (metric.recall, metric.precision, metric.f1))
        )
    table.add_row("CoNLL", "", "", f"{scores.conll:.2f}", style="bold")
    console.print(table)
    console.print()
    if scores.step1:
        console.print(f"Step 1: {scores.step1.describe()}", soft_wrap=True)
    console.print(f"Protocol: {scores.protocol.describe()}", soft_wrap=True)
