"""No output takes the place of an input."""

import shutil

import pytest

import boe_gui
from boe_gui.corpus import InputError
from boe_gui.model.model_file import save_model
from boe_gui.project.project import SAMPLE

CSV = "id,text\na,A ferry sank on Monday.\nb,The ferry sank after a storm.\n"


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_an_ecb_export_is_refused_where_the_folder_holds_its_source(boe, tmp_path):
    boe("export", "--chains", "gold", "--format", "ecb", "--out", tmp_path / "out")
    before, topic = files(tmp_path / "out"), tmp_path / "out" / "ECB+" / "101"
    boe("new", topic, tmp_path / "work.boe")
    for source in (topic, tmp_path / "work.boe"):
        assert "write over" in boe(
            "export", source, "--chains", "gold", "--format", "ecb", "--out", tmp_path / "out", code=1
        )
    assert files(tmp_path / "out") == before


def test_a_notebook_cannot_write_onto_its_source_under_any_name(tmp_path):
    shutil.copytree(SAMPLE / "101", tmp_path / "101")
    (tmp_path / "link.conll").symlink_to(tmp_path / "101" / "101_1ecb.xml")
    before, run = files(tmp_path), boe_gui.resolve(boe_gui.read(tmp_path / "101"))
    for out in (tmp_path / "101" / "101_2ecb.xml", tmp_path / "link.conll"):
        with pytest.raises(InputError, match="write over a source"):
            boe_gui.write(run, out)
    assert files(tmp_path) == before


def test_chains_are_not_written_over_a_model(boe, tmp_path):
    save_model(boe_gui.load_model("paper-l"), model := tmp_path / "model.json")
    assert "write over a model" in boe("run", "--model", model, "--out", model, code=1)
    assert boe_gui.load_model(model).name == "paper-l"


def test_a_project_protects_its_source_also_after_both_have_moved(boe, tmp_path):
    (folder := tmp_path / "first").mkdir()
    (folder / "articles.csv").write_text(CSV)
    boe("new", folder / "articles.csv", folder / "work.boe", "--model", "lemma")
    for _ in range(2):
        assert "write over" in boe("run", folder / "work.boe", "--out", folder / "articles.csv", code=1)
        assert (folder / "articles.csv").read_text() == CSV
        boe("run", folder / "work.boe", "--out", folder / "chains.conll")
        folder = folder.rename(folder.with_name(f"{folder.name}-moved"))


@pytest.mark.parametrize(("name", "advice"), [("x.jsonl", "format jsonl"), ("events.CSV", "No format")])
def test_a_suffix_that_promises_another_format_is_warned_of(boe, capsys, tmp_path, name, advice):
    with pytest.warns(UserWarning, match=f"written as conll.*{advice}"):
        boe_gui.write(boe_gui.resolve(boe_gui.read(topics="101")), tmp_path / name)
    boe("export", "--chains", "gold", "--out", tmp_path / name)
    assert advice in boe.errors
    boe("export", "--chains", "gold", "--out", tmp_path / "x.jsonl", "--format", "jsonl")
    assert boe.errors == ""
