"""Times articles to a table: the first time, again, and after adding some.

    bench_reuse.py DATA first [OTHER_BOE]    100 articles, beside the `boe` command of another version
    bench_reuse.py DATA large COUNT          COUNT articles and 20 more, by commands and in the window

Every command runs in a process of its own. A first run has the encoder and WordNet set up, and no work kept.
"""

import csv
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from itertools import islice
from operator import sub
from pathlib import Path

import psutil
from collections_made import distinct_articles

BOE = [sys.executable, "-m", "boe_gui.cli"]


def written(name, start, count):
    articles = list(islice(distinct_articles(data / "news" / "articles.csv"), start, start + count))
    with (scratch / name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(articles[0]))
        writer.writeheader()
        writer.writerows(articles)
    print(f"{count:,} articles of {sum(len(one['text'].split()) for one in articles):,} words", flush=True)
    return scratch / name


def measured(act, *, with_this_process=False):
    """Seconds by the clock, seconds of processor time, and the most megabytes, helper processes included."""
    this, done, most = psutil.Process(), threading.Event(), 0

    def watch():
        nonlocal most
        while not done.wait(0.2):
            with suppress(psutil.Error):
                counted = [*this.children(recursive=True), *[this] * with_this_process]
                most = max(most, sum(process.memory_info().rss for process in counted))

    def clocks():
        times = os.times()
        own = (times.user + times.system) * with_this_process
        return time.perf_counter(), own + times.children_user + times.children_system

    start = clocks()
    threading.Thread(target=watch, daemon=True).start()
    act()
    done.set()
    return *map(sub, clocks(), start), most / 2**20


def timed(*commands):
    return measured(
        lambda: [subprocess.run(one, capture_output=True, check=True, cwd=scratch) for one in commands]
    )


def say(what, figures):
    clock, work, megabytes = figures
    print(f"{what}: {clock:.1f} s, {work:.1f} s of processor time, {megabytes:,.0f} MB", flush=True)


def forget(boe):
    timed([*boe, "events", "--model", "plus-small", "--out", "sample.csv"])
    for file in (*scratch.glob("cache/*.sqlite"), *scratch.glob("*.boe")):
        file.unlink()


def bare_encoder(articles):
    """Seconds for the encoder alone, with every core, on sentences that are ready for it."""
    from boe_gui.language.detection import load_tagger
    from boe_gui.language.detection.words import word_of
    from boe_gui.project.sources import corpus_at

    documents, tagger = corpus_at(articles).documents, load_tagger()
    sentences = [[word_of(t.text) for t in tokens] for one in documents for tokens in one.sentences.values()]
    start = time.perf_counter()
    for _ in tagger.vectors(sentences):
        pass
    return time.perf_counter() - start


def first(*other):
    articles, more = written("articles.csv", 0, 100), written("more.csv", 100, 3)
    for name, boe in ({"this": BOE} | ({"other": list(other)} if other else {})).items():
        table = [*boe, "events", "news.boe", "--out", "events.csv"]
        forget(boe)
        say(f"{name} version, cold", timed([*boe, "events", articles, "--out", "events.csv"]))
        timed([*boe, "new", articles, "news.boe"], table)
        say(f"{name} version, again", timed(table))
        say(f"{name} version, adding 3", timed([*boe, "edit", "news.boe", "add", more], table))
    print(f"the bare encoder: {bare_encoder(articles):.1f} s")


def large(count):
    count = int(count)
    articles = written("articles.csv", 0, count)
    forget(BOE)
    say("cold", timed([*BOE, "events", articles, "--main", "--out", "events.csv"]))
    print(f"cache: {(scratch / 'cache' / 'work.sqlite').stat().st_size / 2**20:,.0f} MB", flush=True)
    table = [*BOE, "events", "news.boe", "--main", "--out", "events.csv"]
    say("a project of them", timed([*BOE, "new", articles, "news.boe"]))
    say("again", timed(table))
    say("adding 20", timed([*BOE, "edit", "news.boe", "add", written("more.csv", count, 20)], table))
    in_the_window(scratch / "news.boe", written("later.csv", count + 20, 20))


def in_the_window(project, more):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication
    from windowing import new_window

    from tests.ui.driving import choose_file, command, dialog

    def step(what, begin, is_done):
        def act():
            begin()
            while not is_done():
                QApplication.processEvents()
                time.sleep(0.02)  # unlike Qt's own wait, it lets the workers run

        say(f"the window, {what}", measured(act, with_this_process=True))

    def add():
        choose_file(window, more)
        if columns := dialog(window):
            QTest.keyClick(columns, Qt.Key.Key_Return)

    window = new_window()
    models = window.models
    step("articles", lambda: window.session.start(project), lambda: models.opened.project)
    step("then rows", lambda: window.workspaces.show_pane("events"), lambda: models.events.shown)
    print(f"{len(models.events.shown.events):,} rows")
    command(window, "file.add_file")
    step("adding 20", add, lambda: models.events.arrivals)
    window.close()


if __name__ == "__main__":
    data = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["BOE_CACHE_DIR"] = str(scratch / "cache")
        {"first": first, "large": large}[sys.argv[2]](*sys.argv[3:])
