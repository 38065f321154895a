import shutil

import pytest

from boe_gui.project.project import SAMPLE


@pytest.fixture
def two(boe, tmp_path):
    """Both confirm one story, after the second has moved a mention."""
    first, second = tmp_path / "a.boe", tmp_path / "b.boe"
    boe("new", SAMPLE, first, "--topics", "101")
    shutil.copy(first, second)
    boe("edit", second, "--as", "=B", "move", "101_1ecb:3", "to", "new")
    for path, name in ((first, "A"), (second, "=B")):
        boe("edit", path, "--as", name, "confirm-story", "101_1ecb")
    return first, second


def test_merge_reports_agreement_and_conflicts_in_any_order_and_changes_no_input(boe, two, tmp_path):
    before = [path.read_bytes() for path in two]
    report = boe(
        "merge", *two, "--out", tmp_path / "c.boe", "--json", "--agreement", tmp_path / "agreement.csv"
    )
    assert report == boe("merge", two[1], two[0], two[1], "--out", tmp_path / "d.boe", "--json")
    assert report == boe("merge", two[0], tmp_path / "c.boe", "--out", tmp_path / "e.boe", "--json")
    assert 80 < report["agreement"]["conll"] < 100 and report["agreement"]["mention_f1"]["action"] == 100
    (conflict,) = report["conflicts"]
    assert ["101_1ecb:3"] in conflict["versions"]["=B"]
    assert [path.read_bytes() for path in two] == before
    assert (
        (tmp_path / "agreement.csv")
        .read_text(encoding="utf-8-sig")
        .splitlines()[1]
        .startswith("'=B and A,All,")
    )


def test_confirming_settles_a_conflict_and_the_export_describes_the_corpus(boe, two, tmp_path):
    merged, out = tmp_path / "c.boe", tmp_path / "corpus.conll"
    boe("merge", *two, "--out", merged)
    boe("export", merged, "--chains", "confirmed", "--out", out)
    assert "1 conflict still open" in boe.errors
    boe("edit", merged, "confirm-story", "101_1ecb")
    assert boe("merge", merged, *two, "--out", tmp_path / "d.boe", "--json")["conflicts"] == []
    boe("export", merged, "--chains", "confirmed", "--out", out)
    about = (tmp_path / "corpus.conll.about.md").read_text()
    assert "Documents: 3," in about and "A: confirmed 3 documents" in about and "1 settled, 0 open" in about


def test_other_documents_and_an_input_as_output_are_refused_by_name(boe, two, tmp_path):
    for name in ("ferry", "101_1ecb"):
        (tmp_path / f"{name}.txt").write_text("A ferry sank on Monday.")
        boe("new", tmp_path / f"{name}.txt", other := tmp_path / f"{name}.boe")
        assert other.name in boe("merge", *two, other, "--out", tmp_path / "c.boe", code=1)
    assert "already exists" in boe("merge", *two, "--out", two[0], code=1)
    assert not (tmp_path / "c.boe").exists()
