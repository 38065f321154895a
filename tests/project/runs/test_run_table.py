import csv
import io
import re
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from boe_gui import api
from boe_gui.project.runs import run_table


@pytest.fixture(scope="module")
def run():
    return api.resolve(api.read(), model="paper-l")


def named(run, name):
    model = run.request.model
    request = replace(run.request, model=replace(model, recipe=replace(model.recipe, name=name)))
    return replace(
        run, request=request, scores=replace(run.scores, protocol=replace(run.scores.protocol, source=name))
    )


NAMES = st.text('=+-@\t\r\n ,"\\{}$&%#_^~[]*a', min_size=1)


@given(NAMES)
@example("=1+1")
@example("\t@a")
def test_no_name_becomes_a_formula_or_another_cell(run, name):
    header, row = csv.reader(io.StringIO(run_table.as_csv([named(run, name)]), newline=""))
    assert len(row) == len(header)
    assert row[0].removeprefix("'") == " ".join(name.split())
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in (row[0], row[-1]))


@given(NAMES)
@example(r"\input{a} 100% & $_")
def test_no_name_adds_a_command_to_latex(run, name):
    def structure(name):
        escapes = r"\\\\|\\[&%$#_{}]|\\text(?:backslash|asciitilde|asciicircum)\{\}|\{[][*]\}"
        text = re.sub(escapes, "", run_table.as_latex([named(run, name)]))
        return re.findall(r"[][\\{}$&%#_^~*\n]", text)

    assert structure(name) == structure("plain")


def test_every_figure_is_the_runs_own_and_a_model_without_step_1_has_none(run):
    lemma = api.resolve(api.read(), model="lemma")
    first, second = csv.DictReader(io.StringIO(run_table.as_csv([run, lemma])))
    assert first["CEAF-e precision"] == f"{run.scores.metrics.ceafe.precision:.2f}"
    assert first["Step 1 ARI"] == f"{run.scores.step1.ari:.3f}" and second["Step 1 ARI"] == ""
    assert first["Protocol"] == run.scores.protocol.describe()


def test_short_names_say_only_what_differs(run):
    fewer = api.resolve(api.read(topics="101"), model="paper-l")
    assert run_table.short_names([run, fewer]) == ["paper-l (topics 101-105)", "paper-l (topic 101)"]
    assert run_table.short_names([run, named(run, "other")]) == ["paper-l", "other"]
