"""Every metric's recall, precision and F1, with the protocol, written on a page."""

from PySide6.QtCore import Qt

from boe_gui.scoring.evaluation import Scores
from boe_gui.scoring.metrics import TITLES
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.page import Page, muted, style


def write_scores(page: Page, name: str, scores: Scores) -> None:
    page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)  # columns round up by a pixel
    page.line(f"{name}: CoNLL F1 {scores.conll:.2f}", style(bold=True), space=9)
    if scores.protocol.trained_on:
        page.write("  ⚠ training data", style(bold=True, colour=theme.bad()))
    rows = [("", "Recall", "Precision", "F1")] + [
        (TITLES[key], *(f"{value:.2f}" for value in (metric.recall, metric.precision, metric.f1)))
        for key, metric in scores.metrics.by_name().items()
    ]
    with page.table(len(rows), [8, 9, 10, 8, None]) as cell:
        for down, texts in enumerate(rows):
            for across, text in enumerate(texts):
                cell(down, across)
                if across:
                    block = page.pen.blockFormat()
                    block.setAlignment(Qt.AlignmentFlag.AlignRight)
                    page.pen.setBlockFormat(block)
                page.write(text, None if down else muted())
    page.line(f"Protocol: {scores.protocol.describe()}", muted())
    if scores.step1:
        page.line(f"Step 1, {scores.step1.describe()}", muted())
