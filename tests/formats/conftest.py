from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def cases():
    """Small files with invented content, each in a layout that people really have."""
    return Path(__file__).parent / "cases"
