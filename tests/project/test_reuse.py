"""Kept work only saves time: the table is the same with a full, an empty or a damaged cache."""

import csv
import gc
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boe_gui
from boe_gui.corpus import InputError, Slot, TypedFiller
from boe_gui.event_table import records
from boe_gui.event_table.fields import Field
from boe_gui.formats.opening.gathering import gather
from boe_gui.language.lexicon import Lexicon, typed_tokens
from boe_gui.model.catalog import load_model
from boe_gui.project.edits import rows
from boe_gui.project.events import events_request, run_events
from boe_gui.project.project import Project
from boe_gui.system import caches
from boe_gui.system.garbage import collection_paused
from tests.cases.articles import ARTICLES
from tests.project import editing

# Leaves every story to a helper, and prints the kinds of work that it did itself.
HELPED = """
import joblib, threading
from boe_gui.cli import main
from boe_gui.system import caches, spare_cores

joblib.cpu_count, spare_cores._SECONDS_A_HELPER = lambda: 2, 1e-6
taken, write = spare_cores._taken, caches.write
spare_cores._taken = lambda tasks: None if threading.current_thread().name == "MainThread" else taken(tasks)
caches.write = lambda values: (print(*{key.split()[0] for key in values}), write(values))
main()
"""


def part(path, start, end, **changes):
    with ARTICLES.open(encoding="utf-8", newline="") as file:
        articles = [article | changes for article in csv.DictReader(file)][start:end]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(articles[0]))
        writer.writeheader()
        writer.writerows(articles)
    return path


def result(project):
    """From no earlier run, so that only the cache can save work."""
    project.detect()
    run = run_events(events_request(project))
    events = list(run.table.listed(main=False, rejected=False))
    sheets = [records.sheet(kind, run.table, events) for kind in records.Rows]
    return run, (run.resolution.prediction, [list(sheet.rows) for sheet in sheets])


def change(project, run, random, folder):
    event, start = random.choice(list(run.table.listed(main=True, rejected=False))), random.randrange(5, 12)
    random.choice(
        [
            lambda: editing.step(project, random),
            lambda: editing.edit(project, random, current=run.current),
            lambda: editing.edit(project, random, documents=2, current=run.current),
            lambda: editing.add(project, gather(part(folder / "more.csv", start, start + 2))),
            lambda: project.do(rows.confirm(run.rows, [event])),
            lambda: project.do(rows.set_cell(run.rows, [event], Field.DATE, "2031-06-01")),
            lambda: project.override(threshold=random.choice([0.2, 0.8])),
            lambda: project.override(story_threshold=random.choice([0.05, 0.9])),
        ]
    )()


@pytest.fixture
def use_cache(tmp_path, monkeypatch):
    def use(name):
        monkeypatch.setattr(caches, "cache_folder", lambda: tmp_path / name)
        return caches.cache_file()

    return use


@settings(max_examples=4)
@given(st.integers(0, 10**6), st.sampled_from(["plus-words", "plus-small"]))
def test_after_random_edits_and_additions_no_cache_changes_the_result(use_cache, tmp_path, seed, model):
    random, full = Random(seed), use_cache("full")
    project = Project.read(part(tmp_path / "first.csv", 0, 5))
    project.use_model(load_model(model))
    run, _ = result(project)
    for _ in range(10):
        try:
            change(project, run, random, tmp_path)
        except InputError:
            continue
        run, with_full = result(project)

    use_cache("empty").unlink(missing_ok=True)
    assert result(project)[1] == with_full

    content, damaged = bytearray(full.read_bytes()), use_cache("damaged")
    for _ in range(30):
        content[random.randrange(len(content))] ^= 0xFF
    damaged.parent.mkdir(exist_ok=True)
    damaged.write_bytes(content)
    assert result(project)[1] == with_full


def test_the_same_words_under_another_date_or_name_are_other_work(use_cache, tmp_path):
    variants = [{}, {"date": "2019-02-03"}, {"id": "renamed"}, {"title": "Flood in Perth"}]
    paths = [part(tmp_path / f"{at}.csv", 0, 1, **changes) for at, changes in enumerate(variants)]
    use_cache("shared")
    shared = [result(Project.read(path))[1] for path in paths]
    assert shared[0] != shared[1]
    for path, found in zip(paths, shared, strict=True):
        use_cache(path.stem)
        assert result(Project.read(path))[1] == found


def test_a_documents_key_follows_its_content_and_the_lemmas_of_typed_words(sample):
    document = sample.documents[0]
    assert replace(document, used=frozenset([0, 8])).fingerprint == (
        replace(document, used=frozenset([8, 0])).fingerprint
    )
    typed = TypedFiller(Slot.HUMAN, "two thieves")
    action = document.actions[0].changed(typed_fillers=(typed,))
    documents, lexicon = [replace(document, mentions=(action,))], Lexicon()
    lexicon.learn(documents)
    typed_only = Lexicon()
    typed_only.words(typed_tokens(typed))
    other = lexicon.pins() | dict.fromkeys(typed_only.pins(), (("two", "CD"), ("thieve", "VBZ")))
    assert (
        Lexicon(other.items()).keys_of(documents)
        != lexicon.keys_of(documents)
        == Lexicon().keys_of(documents)
    )


def test_asking_again_makes_nothing_and_an_article_costs_its_own_work(boe, use_cache, tmp_path, monkeypatch):
    made, write = Counter(), caches.write

    def noting(values):
        made.update(key.split()[0] for key in values)
        write(values)

    def table(name):
        made.clear()
        boe("events", tmp_path / "news.boe", "--out", tmp_path / name)
        return (tmp_path / name).read_bytes()

    use_cache("own")
    monkeypatch.setattr(caches, "write", noting)
    boe("new", part(tmp_path / "first.csv", 0, 11), tmp_path / "news.boe")
    assert made["slots"] == 11
    stored = (tmp_path / "news.boe").read_bytes()
    first = table("first table.csv")
    assert table("second table.csv") == first
    assert not made
    assert (tmp_path / "news.boe").read_bytes() == stored

    boe("edit", tmp_path / "news.boe", "add", part(tmp_path / "more.csv", 11, 12))
    boe("events", tmp_path / "news.boe", "--out", tmp_path / "third table.csv")
    assert (made["slots"], made["chains"], made["rows"]) == (1, 1, 1)


def test_adding_an_article_leaves_the_others_the_same_objects(tmp_path):
    """A rerun in the window knows by that, at once, that their work still holds."""
    project = Project.read(part(tmp_path / "first.csv", 0, 2))
    project.detect()
    before = project.documents
    editing.add(project, gather(part(tmp_path / "more.csv", 2, 3)))
    project.detect()
    assert all(project.work.corpus.document[one.name] is one and one.mentions for one in before)


def test_processes_and_a_dask_cluster_give_the_same_table(boe, empty_cache, tmp_path):
    from distributed import Client, LocalCluster
    from joblib import parallel_config

    articles = part(tmp_path / "articles.csv", 0, 6)
    for jobs in (2, 1):
        empty_cache.unlink(missing_ok=True)
        boe("events", articles, "--jobs", jobs, "--out", tmp_path / f"{jobs}.csv")
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "2.csv").read_bytes()

    _, alone = result(Project.read(articles))
    empty_cache.unlink()
    local = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with local, Client(local) as client, parallel_config(backend="dask", n_jobs=2):
        _, spread = result(Project.read(articles))
        assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 0
        chains = boe_gui.resolve(boe_gui.read()).chains  # by the paper's model
    assert spread == alone
    assert chains == boe_gui.resolve(boe_gui.read()).chains


def test_a_helper_makes_the_very_chains_and_rows_that_are_then_looked_for(tmp_path):
    """In processes of their own, since a helper knows nothing of a test's patches."""
    articles = part(tmp_path / "articles.csv", 0, 12)

    def run(name, *arguments):
        variables = os.environ | {"BOE_CACHE_DIR": str(tmp_path / name)}
        command = [
            sys.executable,
            "-c",
            HELPED,
            "events",
            articles,
            "--out",
            tmp_path / f"{name}.csv",
            *arguments,
        ]
        done = subprocess.run(command, env=variables, capture_output=True, text=True, check=True)
        return (tmp_path / f"{name}.csv").read_bytes(), set(done.stdout.split()) & {"chains", "rows"}

    (helped, made_with_help), (alone, made_alone) = run("helped"), run("alone", "--jobs", "1")
    assert helped == alone
    assert (made_with_help, made_alone) == (set(), {"chains", "rows"})


def test_a_run_leaves_next_to_nothing_for_the_garbage_collector(use_cache, tmp_path):
    """The window seldom collects, so cycles would pile up with every article."""
    use_cache("own")
    result(Project.read(part(tmp_path / "first.csv", 0, 2)))
    gc.collect()
    with collection_paused():
        project = Project.read(part(tmp_path / "rest.csv", 2, 12))
        run, _ = result(project)
        assert gc.collect() < len(run.resolution.prediction.chains)
