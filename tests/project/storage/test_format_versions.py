"""The fixtures were written by the release of their format, and are never rebuilt."""

import os
import shutil
import signal
import typing
from contextlib import closing
from pathlib import Path

import pytest

from boe_gui.corpus import InputError, Layer
from boe_gui.project.edits import corrections, operations
from boe_gui.project.export import export_run
from boe_gui.project.project import Project
from boe_gui.project.runs import running
from boe_gui.project.storage import store
from tests.project.editing import find

FIXTURES = Path(__file__).parent / "fixtures"
ARTICLE = "Police arrested two men in Boston on Monday. The suspects robbed a bank last week, officials said."


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-1.boe", tmp_path))


def kinds(project):
    return {type(operation) for edit in project.history.entries for operation in edit.operations}


def test_format_1_opens_whole_and_shows_the_chains_that_it_showed(old):
    project = Project.read(old)
    assert len(kinds(project)) >= 18
    assert (project.history.position, len(project.history.entries)) == (150, 151)
    assert len({edit.id for edit in project.history.entries}) == 151
    assert project.work.corpus.document["article"].text == ARTICLE
    assert project.prediction == running.run(project.request()).prediction
    assert (project.settings.singletons, project.model.name) == (False, "paper-l")
    assert old.read_bytes() == (FIXTURES / "format-1.boe").read_bytes()


def test_format_1_with_raw_text_keeps_its_tokens_notes_and_the_review_marks_that_stood():
    project = Project.read(FIXTURES / "format-1-plus.boe")
    sank, work = find(project, "ferry-1", "sank"), project.work
    assert work.corpus.document["ferry-1"].text.startswith("Ferry sinks off Kessel Point\n\n2031-06-15")
    assert work.marks.notes == {"mill-1": "Check the toll", sank.id: "The main event"}
    assert [set(chain.members) for chain in work.constraints.confirmed_chains] == [
        set(project.prediction.chain_with(sank.id))
    ]
    assert (work.constraints.together, len(work.constraints.apart)) == ((), 2)
    assert project.untagged() == []


@pytest.mark.usefixtures("data")  # a checkout without the corpora downloads no encoder either
def test_format_1_with_a_plus_model_resolves_as_it_did():
    project = Project.read(FIXTURES / "format-1-plus.boe")
    assert project.model.name == "plus"
    assert project.prediction == running.run(project.request()).prediction


def test_editing_format_1_migrates_it_and_keeps_the_original_beside_it(old):
    before = Project.read(old)
    with closing(Project.open(old)) as project:
        assert project.store.version == 2
    after = Project.read(old)
    assert after.snapshot() == before.snapshot()
    assert old.with_name("format-1.boe.format-1").read_bytes() == (FIXTURES / "format-1.boe").read_bytes()
    with closing(Project.open(old)) as project:
        project.do(corrections.note(project.work, "article", "after the migration"))
    assert Project.read(old).history.entries[:150] == before.history.entries[:150]


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("statements", [0, 3, 5, 60, 180])
def test_a_kill_during_the_migration_leaves_format_1(old, statements):
    before = Project.read(old).snapshot()
    if (child := os.fork()) == 0:
        connect, migrate, seen = store._connect, store.Store.migrate, []

        def watched(*arguments):
            database = connect(*arguments)
            database.execute("PRAGMA cache_size = 1")  # so that half-written pages reach the disk
            database.set_trace_callback(
                lambda _: seen.append(0) or len(seen) <= statements or os.kill(os.getpid(), signal.SIGKILL)
            )
            return database

        store.Store.migrate = lambda *arguments: setattr(store, "_connect", watched) or migrate(*arguments)
        try:
            Project.open(old)
        finally:
            os._exit(0)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    assert store.Store(old, read_only=True).version == 1
    with closing(Project.open(old)) as project:
        assert project.snapshot() == before
    assert len(list(old.parent.glob("*.boe.format-1*"))) == 1


def test_a_format_1_project_protects_its_source_by_name(tmp_path):
    project = Project.read(FIXTURES / "format-1-plus.boe")
    project.use_model(Project.read(FIXTURES / "format-1.boe").model)
    (tmp_path / "articles.csv").write_text("the original")
    with pytest.raises(InputError, match="write over a source"):
        export_run(running.run(project.request()), tmp_path / "articles.csv", "conll")


def test_format_2_opens_whole():
    project = Project.read(FIXTURES / "format-2.boe")
    assert kinds(project) == set(typing.get_args(operations.Operation))
    assert {edit.author for edit in project.history.entries} == {"Annotator A"}
    assert project.source.added == ("article",)
    for layer in Layer:
        project.override(layer=layer)
        assert project.prediction == running.run(project.request()).prediction
