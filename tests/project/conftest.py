import pytest

from boe_gui.project.project import SAMPLE, Project


@pytest.fixture
def project(tmp_path):
    """The sample, as a project file."""
    made = Project.open(SAMPLE)
    made.save_as(tmp_path / "work.boe")
    yield made
    made.close()
