import importlib
import os
import pkgutil
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollBar,
    QTextEdit,
)

from boe_gui import ui
from boe_gui.formats.text.articles import pasted
from boe_gui.project import detection
from boe_gui.project.project import SAMPLE, Project
from boe_gui.system import log
from boe_gui.ui.commands.model import QUICK_MODEL
from boe_gui.ui.layout.layouts import PANES
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.overrides import overrides_of
from tests.ui.driving import (
    answer,
    choose_file,
    click_button,
    click_text,
    command,
    dialog,
    notice,
    press,
    settle,
)

MAIN = Path(__file__).parents[3] / "main.py"


def test_the_first_run_hint_leads_to_an_explained_link(open_window):
    window = open_window(newcomer=True)
    click_button(window.notices, "Show Me a Link")
    settle(window)
    assert window.workspaces.show_pane("inspector").verdict.toPlainText().startswith("Linked")
    press(window, "F5")
    assert not notice(window, "hint")


def test_a_dropped_zip_opens_and_joins_the_recent_list(window, tmp_path):
    archive = shutil.make_archive(tmp_path / "R&D", "zip", SAMPLE / "101")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(archive)])
    window.dropEvent(
        QDropEvent(
            QPointF(9, 9),
            Qt.DropAction.CopyAction,
            dropped,
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    settle(window)
    assert len(window.models.results.prediction.cluster_of) == 5
    press(window, "Ctrl+W")
    assert window.models.opened.project is None
    recent = window.menus.menus["file.recent"]
    recent.aboutToShow.emit()
    assert recent.actions()[0].text().endswith("R&&D.zip")
    recent.actions()[0].trigger()
    settle(window)
    assert window.windowTitle().startswith("R&D.zip")


def test_a_broken_file_is_named_and_an_empty_folder_says_so(window, tmp_path):
    shutil.copytree(SAMPLE / "101", tmp_path / "101")
    (tmp_path / "101" / "101_1ecb.xml").write_text("<Document>\n<token>\n</Document>")
    window.session.open(tmp_path / "101")
    settle(window)
    assert "101_1ecb.xml, line 3" in notice(window, "problems")
    (tmp_path / "empty").mkdir()
    window.session.open(tmp_path / "empty")
    settle(window)
    assert "no documents" in dialog(window).text()
    assert len(window.models.opened.corpus.documents) == 4


def test_unnamed_work_comes_back_and_undo_outlives_a_restart(open_window, tmp_path):
    window = open_window()
    press(window, "J", "Del")
    window.close()
    window = open_window()
    assert "unnamed work on sample (1 edit" in notice(window, "unsaved")
    click_button(window.notices, "Open It")
    settle(window)
    press(window, "Ctrl+S")
    choose_file(window, tmp_path / "day one")
    assert window.windowTitle().startswith("day one.boe")
    window.close()
    window = open_window(tmp_path / "day one.boe")
    assert not notice(window, "unsaved")
    assert len(window.models.results.prediction.chain_of) == 142
    press(window, "Ctrl+Z", "F5")
    assert len(window.models.results.prediction.chain_of) == 143


def test_a_second_writer_may_open_read_only(window, tmp_path):
    holder = Project.open(SAMPLE)
    holder.save_as(tmp_path / "held.boe")
    window.session.open(tmp_path / "held.boe")
    settle(window)
    click_button(dialog(window), "Open Read-Only")
    settle(window)
    assert "(read-only)" in window.windowTitle()
    press(window, "R")
    assert "Save As" in dialog(window).text()
    assert not window.models.opened.decisions.checked
    holder.close()


def test_a_table_asks_for_its_text_column_and_shows_the_text_as_written(window, tmp_path):
    text = "Police  arrested 🙂 two <b>men</b> in Zürich.\n\nThey robbed a bank."
    (tmp_path / "news.csv").write_text(f'id,one,two\n<i>a,"{text}",some other words here too\n')
    window.session.open(tmp_path / "news.csv")
    settle(window)
    click_button(dialog(window), "Open")
    settle(window)
    assert window.workspaces.pane("document").text.toPlainText().replace("?", "") == text
    click_text(window.workspaces.pane("document").text, "robbed")
    assert window.models.opened.corpus.text_of(window.models.selector.mention) == "robbed"
    assert "No gold" in window.status.score.text()
    assert window.models.results.prediction.model == "plus-small"
    command(window, "model.use.paper")
    settle(window)
    assert "poor choice for these documents" in notice(window, "warning 0")


def test_a_pasted_article_joins_the_project_and_can_be_removed(window):
    press(window, "Ctrl+Shift+V")
    click_button(dialog(window), "Detect Its Mentions")
    dialog(window).findChild(QPlainTextEdit).setPlainText("An earthquake struck Varnholm on Tuesday.")
    dialog(window).findChild(QCheckBox).click()
    click_button(dialog(window), "Detect Its Mentions")
    settle(window)
    assert window.models.selector.now.doc == "article"
    assert "article" in window.models.results.prediction.cluster_of
    command(window, "file.remove_document")
    assert "article" not in window.models.opened.corpus.document
    command(window, "file.restore_document")
    answer(window, "art")
    assert window.models.selector.document.actions


def test_a_pasted_article_is_kept_though_it_has_no_edits(open_window):
    window = open_window()
    press(window, "Ctrl+Shift+V")
    dialog(window).findChild(QPlainTextEdit).setPlainText("An earthquake struck Varnholm on Tuesday.")
    click_button(dialog(window), "Detect Its Mentions")
    settle(window)
    assert list(window.models.opened.corpus.document) == ["article"]
    window.close()
    assert "unnamed work on article" in notice(open_window(), "unsaved")


def test_cancelled_detection_resumes_from_what_it_has(window, monkeypatch):
    models, tagged, detect_each, go_on = window.models, [], detection.detect_each, threading.Event()

    def slow_detect(documents, *arguments):
        found = detect_each(documents, *arguments)
        for document in documents:
            if len(tagged) == 3:
                go_on.wait()
            mentions = next(found)
            tagged.append(document.name)
            yield mentions

    monkeypatch.setattr(detection, "detect_each", slow_detect)
    window.menus.actions["model.detect.all"].trigger()
    while len(models.opened.project.tags.by_document) < 3:
        QApplication.processEvents()
    press(window, "Esc", wait=False)
    go_on.set()
    settle(window)
    assert sum(bool(document.mentions) for document in models.opened.corpus.documents) == 3
    press(window, "Ctrl+E")
    click_button(dialog(window), "Export…")
    assert any("still wait" in words.text() for words in dialog(window).findChildren(QLabel))
    dialog(window).reject()
    press(window, "F5")
    assert tagged == list(models.opened.corpus.document)


def test_an_error_while_painting_is_reported_and_ends_nothing(window, monkeypatch):
    monkeypatch.setattr(window.alerts, "_outer_hook", lambda *_: None)
    with monkeypatch.context() as broken:
        broken.setattr(window.status.message, "fontMetrics", None)
        window.status.message.repaint()
    settle(window)
    assert "TypeError" in dialog(window).detailedText()

    modules = [importlib.import_module(m.name) for m in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}.")]
    classes = {
        c for m in modules for c in vars(m).values() if isinstance(c, type) and c.__module__ == m.__name__
    }
    bare = [
        (c, name) for c in classes for name in overrides_of(c) if not hasattr(vars(c)[name], "__wrapped__")
    ]
    assert bare == []


def test_the_threshold_slider_regroups_and_leaves_the_result_current(window):
    assert not window.toolbar.threshold.isVisible()
    command(window, "model.use.plus-words")
    chains = len(window.models.results.prediction.chain_members)
    QTest.keyClick(window.toolbar.threshold, Qt.Key.Key_End)
    settle(window)
    assert len(window.models.results.prediction.chain_members) > chains
    assert not window.status.stale.isVisible()


def test_without_its_encoder_plus_offers_the_word_features(window, monkeypatch, tmp_path):
    monkeypatch.setenv("BOE_ENCODER_DIR", str(tmp_path))
    monkeypatch.setenv("BOE_CACHE_DIR", str(tmp_path / "cache"))
    window.session.open_pasted(pasted("new", f"Police arrested {tmp_path.name}. They charged him."))
    settle(window)
    command(window, "model.use.plus")
    click_button(dialog(window), f"Use {QUICK_MODEL}")
    settle(window)
    assert window.models.results.prediction.model == QUICK_MODEL


def test_a_first_run_that_finishes_takes_back_the_word_cancelled(window):
    window.models.editor.show(Project.read(SAMPLE))
    press(window, "Esc")
    assert (window.models.results.run, window.status.message.text()) == (None, "Cancelled")
    press(window, "F5")
    settle(window)
    assert window.models.results.run
    assert window.status.message.text() != "Cancelled"


def test_cancel_keeps_the_last_result_and_closing_mid_run_is_clean(window):
    models, before, started = window.models, window.models.results.run, threading.Event()

    def endless(progress):
        started.set()
        while True:
            progress("Counting", 0, 0)

    models.jobs.start("run", endless, lambda _: pytest.fail("a cancelled job has no result"))
    assert window.status.cancel.isVisible()
    press(window, "Esc")
    assert (models.results.run, window.status.message.text()) == (before, "Cancelled")
    started.clear()
    models.jobs.start("run", endless, lambda _: pytest.fail("a closed window takes no result"))
    started.wait()
    window.close()
    assert models.jobs.idle


def test_an_unexpected_error_in_a_worker_is_shown_and_logged(window, monkeypatch):
    monkeypatch.setattr(window.alerts, "_outer_hook", lambda *_: None)
    window.models.jobs.start("run", lambda _: 1 / 0, print)
    settle(window)
    assert "ZeroDivisionError" in dialog(window).detailedText()
    click_button(dialog(window), "Close")
    command(window, "help.log")
    assert dialog(window).findChild(QPlainTextEdit).toPlainText() == log.log_file().read_text() != ""


def test_wrong_topics_are_named_and_the_choice_stays(window):
    window.toolbar.topics.setEditText("7")
    window.toolbar.topics.lineEdit().returnPressed.emit()
    assert "101-105" in notice(window)
    command(window, "model.topics")
    answer(window, "104-105")
    assert window.models.selector.now.doc == "104_1ecb"
    assert len(window.models.results.prediction.cluster_of) == 8


def test_theme_and_layout_are_remembered(open_window):
    window = open_window()
    command(window, "view.theme.dark")
    press(window, "Ctrl+3", "Ctrl+Shift+W")
    window.close()
    theme.apply(theme.Theme.LIGHT)
    again = open_window()
    assert theme.is_dark()
    assert not again.workspaces.on_screen("templates")
    command(again, "view.reset")
    assert again.workspaces.on_screen("templates")


def test_every_pane_fits_a_small_screen_has_names_and_shows_text_as_text(window):
    command(window, "help.show_link")
    for name in PANES:
        window.workspaces.show_pane(name, focus=True)
        settle(window)
    assert window.minimumSizeHint().boundedTo(window.size()) == window.minimumSizeHint()
    assert (window.width(), window.height()) == (1366, 768)
    kinds = (QAbstractItemView, QAbstractSlider, QComboBox, QLineEdit, QTextEdit)
    controls = [control for kind in kinds for control in window.findChildren(kind)]
    inner = [
        part
        for box in (
            *window.findChildren(QComboBox),
            *window.findChildren(QMenu),
        )  # pyqtgraph's are never shown
        for kind in kinds
        for part in box.findChildren(kind)
    ]
    own = [c for c in controls if c not in inner and not isinstance(c, QHeaderView | QScrollBar)]
    assert [control for control in own if not control.accessibleName()] == []
    assert [
        one.text()
        for one in window.findChildren(QLabel)
        if one.textFormat() is not Qt.TextFormat.PlainText and not isinstance(one.window(), QMenu)
    ] == []
    keys = [key.toString() for action in window.menus.actions.values() for key in action.shortcuts()]
    keys.remove("Esc")  # it dismisses a notice only while there is nothing to cancel
    assert len(keys) == len(set(keys))


@pytest.mark.skipif(sys.platform != "linux", reason="need Linux")
@pytest.mark.parametrize(
    ("variables", "advice"),
    [({}, "no display"), ({"QT_QPA_PLATFORM": "nonesuch"}, "Unset QT_QPA_PLATFORM")],
)
def test_without_a_display_the_user_gets_a_sentence(variables, advice):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    done = subprocess.run([sys.executable, MAIN], env=bare | variables, capture_output=True, text=True)
    assert done.returncode == 1
    assert advice in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="need Linux")
def test_a_broken_x11_library_gets_a_sentence(tmp_path):
    (tmp_path / "libxcb-icccm.so.4").write_text("not a library")
    variables = {"QT_QPA_PLATFORM": "xcb", "DISPLAY": "", "LD_LIBRARY_PATH": str(tmp_path)}
    done = subprocess.run([sys.executable, MAIN], env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 1
    assert "apt install libxcb-cursor0" in done.stderr
