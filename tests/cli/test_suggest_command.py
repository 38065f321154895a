import json

from typer.testing import CliRunner

from boe_gui.cli.app import app
from boe_gui.project.project import SAMPLE


def boe(*arguments):
    result = CliRunner().invoke(app(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def pairs(*arguments):
    return [each["pair"] for each in json.loads(boe("suggest", "--json", *arguments))["questions"]]


def test_the_text_and_the_json_ask_the_same_distinct_questions(sample):
    asked, text = pairs("--count", 7), boe("suggest", "--count", 7)
    assert len({frozenset(pair) for pair in asked}) == text.count("Same event?") == 7
    for reference in (reference for pair in asked for reference in pair):
        assert reference in text and f"[{sample.text_of(sample.find(reference))}]" in text


def test_an_answered_question_is_not_asked_again(tmp_path):
    project = tmp_path / "work.boe"
    boe("new", SAMPLE, project)
    for verb in ("link", "unlink"):
        (pair,) = pairs(project, "--count", 1)
        boe("edit", project, verb, *pair)
        assert set(pair) not in map(set, pairs(project, "--count", 1000))


def test_a_count_below_one_is_a_wrong_call():
    assert CliRunner().invoke(app(), ["suggest", "--count", "0"]).exit_code == 2
