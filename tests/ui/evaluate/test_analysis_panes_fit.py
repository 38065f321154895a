import pytest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QHeaderView, QTextBrowser, QWidget

from boe_gui.ui.shell.docks import PANES
from tests.ui.driving import press


@pytest.mark.parametrize("name", ["chain", "errors", "runs", "compare", "review"])
def test_a_pane_fits_a_small_screen_takes_the_focus_and_names_its_controls(window, name):
    window.controller.selector.select(next(iter(window.controller.prediction.chain_of)))
    press(window, PANES[name].key)
    pane = window.docks.all[name].pane
    assert not pane.hint.isVisible()
    assert pane.minimumSizeHint().width() <= 1000 and pane.minimumSizeHint().height() <= 200
    assert pane.isAncestorOf(QApplication.focusWidget()) and QApplication.focusWidget().isVisible()
    for control in pane.findChildren(QWidget):
        if control.isVisible() and isinstance(control, QAbstractItemView | QComboBox | QTextBrowser):
            assert control.accessibleName() or isinstance(control, QHeaderView)
