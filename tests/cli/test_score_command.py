import json

import pytest
import typer
from typer.testing import CliRunner

from boe_gui.cli.commands.score import score


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(score)
    key, response = tmp_path / "key", tmp_path / "[red]run:smile:"
    key.write_text("a (1)\nb (1)\nc (1)\nd (2)\n")
    response.write_text("a (1)\nb (1)\nc (2)\n")
    return lambda *options: CliRunner().invoke(app, [str(key), str(response), *options])


def test_json_is_alone_on_standard_output(run):
    result = run("--json", "--no-singletons")
    found = json.loads(result.stdout)
    assert (found["muc"]["recall"], found["muc"]["precision"]) == (50, 100)
    assert found["protocol"]["singletons"] is False
    assert "line 4: a mention is not in" in result.stderr


def test_the_table_shows_the_protocol_and_names_as_they_are(run):
    lines = [" ".join(line.split()) for line in run().stdout.splitlines()]
    assert "MUC 50.00 100.00 66.67" in lines
    assert lines[-1] == "Protocol: [red]run:smile: against key · with singletons · scored as one unit"


def test_an_unknown_unit_is_a_wrong_call(run):
    assert run("--unit", "page").exit_code == 2
