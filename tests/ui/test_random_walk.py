import pytest

from tests.ui.walking import Walk


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_walk_raises_nothing_and_loses_no_edit(open_window, tmp_path, seed):
    walk = Walk(open_window, tmp_path / "walk.boe", seed)
    for _ in range(250):
        walk.step()
    walk.restart()
    assert walk.edits > 5
