"""Times the work on a row in a large project: `python bench_rows.py [ARTICLES]`, 10,000 by default.

Twelve articles are tagged once and copied, in other words and with other dates. Exact copies would be taken
for reprints, and make a few huge stories. A time runs from the key until the table, the event and its
articles are drawn. The limit is on the window thread's own processor time; the clock also counts its waits
for background work, and for other programs.
"""

import math
import sys
import time
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from random import Random
from statistics import median

from collections_made import other_words
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from windowing import new_window

from boe_gui.corpus import Corpus, Origin, Tokens
from boe_gui.model.catalog import load_model
from boe_gui.project.project import Project
from tests.cases.articles import ARTICLES
from tests.ui.driving import activate, settle
from tests.ui.events.cells import type_text

ROUNDS, LIMIT_MS, READING_S = 15, 100, 0.5


def copies(count):
    sample = Project.read(ARTICLES)
    sample.detect()
    originals = sample.work.corpus.documents
    words, documents = [token.text for one in originals for token in one.tokens], []
    for copy in range(math.ceil(count / len(originals))):
        substitute = other_words(words, Random(copy))
        documents += (reworded(one, copy, substitute) for one in originals)
    return Corpus("copies", tuple(documents[:count]), {one.name: "" for one in documents[:count]})


def reworded(one, copy, substitute):
    name = f"{one.name}-{copy}"
    return replace(
        one,
        name=name,
        text=None,
        tokens=Tokens.of(token._replace(text=substitute(token.text), offset=None) for token in one.tokens),
        mentions=tuple(
            m.changed(id=m.id.replace(one.name, name), doc=name, origin=Origin.SOURCE) for m in one.mentions
        ),
        date=one.date + timedelta(weeks=9 * copy),
    )


def timed(what, key):
    own, clock = time.thread_time(), time.perf_counter()
    QTest.keyClick(QApplication.focusWidget(), key)
    while window.models.redraws.waiting:
        QApplication.processEvents()
    window.repaint()
    times[what].append(1000 * (time.thread_time() - own))
    clocks[what].append(1000 * (time.perf_counter() - clock))
    until = time.monotonic() + READING_S
    while time.monotonic() < until:
        QApplication.processEvents()
        time.sleep(0.005)


project = Project.of(copies(int(sys.argv[1]) if sys.argv[1:] else 10_000))
project.use_model(load_model("plus-words"))
window, times, clocks = new_window(), defaultdict(list), defaultdict(list)
window.models.editor.show(project)
window.workspaces.show_pane("article")
settle(window, 3600)
activate(window)
table = window.workspaces.show_pane("events", focus=True).table
largest = max(len(row.documents) for row in table.rows)
print(f"{len(project.documents):,} articles, {len(table.rows):,} rows, at most {largest} articles in one")
table.setCurrentIndex(table.model().index(0, table.place_of("killed")))
for _ in range(ROUNDS):
    timed("choose", Qt.Key.Key_Down)
    type_text("77")
    timed("edit", Qt.Key.Key_Return)
    assert table.current.killed == "77"
    timed("confirm", Qt.Key.Key_Return)
assert sum(row.is_fixed for row in table.rows) == ROUNDS
for what, taken in times.items():
    print(
        f"{what}: {median(taken):.0f} ms, at worst {max(taken):.0f} ms; "
        f"by the clock {median(clocks[what]):.0f} ms"
    )
window.close()
sys.exit(any(median(taken) > LIMIT_MS for taken in times.values()))
