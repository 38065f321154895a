"""The text, the templates and the navigator."""

import datetime

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from boe_gui.corpus import Origin, Slot
from boe_gui.ui.sidebar.outline import OutlineKind
from boe_gui.ui.widgets import theme
from tests.project.editing import find
from tests.ui.driving import (
    answer,
    click_button,
    click_mention,
    click_row,
    command,
    point_at_text,
    press,
    settle,
)
from tests.ui.hands import RIGHT, QtHands


def on_screen(page, words):
    return page.viewport().mapToGlobal(point_at_text(page, words))


def test_a_right_click_leaves_the_commands_alive(window):
    text = window.workspaces.pane("document").text
    for word in ("earthquake", "struck"):
        QtHands().click(window, on_screen(text, word), RIGHT)
        assert window.models.opened.corpus.text_of(window.models.selector.mention) == word
        assert window.menus.actions["edit.delete"] in QApplication.activePopupWidget().actions()
        QtHands().key(QApplication.activePopupWidget(), "Esc")
        settle(window)
    press(window, "Del")
    assert window.models.opened.project.history.position == 1


def test_hovering_names_the_chain_and_lights_its_mates(window):
    models, text = window.models, window.workspaces.pane("document").text
    key = find(models.opened.project, "101_1ecb", "earthquake").id
    plain = text.grab().toImage()
    QtHands().hover(window, place := on_screen(text, "earthquake"))
    mates = [mate for mate in models.results.chain_with(key) if mate in models.selector.document.mention]
    assert len(text.pills.lit) == len(mates) > 1 and text.grab().toImage() != plain
    inside = text.viewport().mapFromGlobal(place)
    QApplication.sendEvent(text.viewport(), QHelpEvent(QEvent.Type.ToolTip, inside, place))
    assert models.results.chain_name(models.results.prediction.chain_of[key]) in QToolTip.text()
    assert f"{len(models.results.chain_with(key))} mentions" in QToolTip.text()
    QToolTip.hideText()
    QtHands().hover(window, place + QPoint(0, 450))
    assert not text.pills.lit


def test_text_size_and_hidden_slots_are_remembered(open_window):
    window = open_window()
    pane = window.workspaces.pane("document")
    size = pane.text.font().pointSizeF()
    press(window, "Ctrl+=", "Ctrl+=", "Ctrl+4", "Ctrl+-")  # the last zooms the graph
    for slot in list(Slot)[1:]:
        click_button(pane, pane.switches.buttons[slot].text())
    window.close()
    window = open_window()
    assert window.workspaces.pane("document").text.font().pointSizeF() == size + 2
    for _ in range(4):
        press(window, "J")
        assert window.models.selector.mention.slot is Slot.ACTION


def test_only_a_doubtful_detection_carries_a_mark(sample):
    found = sample.documents[0].mentions[0].changed(origin=Origin.DETECTED)
    assert [theme.sign_of(found.changed(confidence=sure)) for sure in (0.3, 0.95)] == ["?", ""]
    assert theme.date_words(datetime.date(2031, 6, 5)) == "5 Jun 2031"


def test_each_of_two_documents_has_a_caret_of_its_own(window):
    models, pane = window.models, window.workspaces.pane("document")
    first, second = (document.actions[0] for document in models.opened.corpus.documents[:2])
    models.selector.select_pair(first.id, second.id)
    settle(window)
    assert (pane.partner.text.caret.doc, pane.text.caret.doc) == (first.doc, second.doc)
    QtHands().double_click(window, on_screen(pane.partner.text, "strong"))
    press(window, "5")
    assert (models.selector.mention.doc, models.opened.corpus.text_of(models.selector.mention)) == (
        first.doc,
        "strong",
    )


def test_the_signs_of_a_row_of_chips_show_on_hover_and_on_focus(window):
    page = window.workspaces.pane("templates").page
    click_mention(window, find(window.models.opened.project, "101_1ecb", "struck"))

    def signs():
        return "".join(page.cursor_over(*place).selectedText() for place in page.controls_shown)

    assert signs() == ""
    QtHands().hover(window, on_screen(page, "Tuesday"))
    assert signs() == "×+"
    QtHands().hover(window, window.status.mapToGlobal(QPoint(5, 5)))
    press(window, "Ctrl+3", *["Tab"] * 5)
    assert signs().endswith("×+")


def test_the_navigator_folds_by_keyboard_and_tells_chains_apart(window):
    models, tree = window.models, window.workspaces.pane("navigator").tree
    stories = [row for row in tree.rows if row.kind is OutlineKind.STORY]
    assert len(stories) == len(models.results.prediction.cluster_members)
    chains = [
        tree.model().index(at, 0).data() for at, row in enumerate(tree.rows) if row.kind is OutlineKind.CHAIN
    ]
    assert len(set(chains)) == len(chains) > 1 and all(" · " in chain for chain in chains)
    assert OutlineKind.SINGLETONS in [row.kind for row in tree.rows]
    press(window, "Ctrl+1", "Left", "Left")
    assert tree.rows == stories
    press(window, "Home", "Right", "Down", "Down")
    assert tree.current.kind is OutlineKind.DOCUMENT and models.selector.now.doc == tree.current.key


def test_the_filter_finds_words_of_the_text_and_of_the_fillers(window):
    models, navigator = window.models, window.workspaces.pane("navigator")
    QTest.keyClicks(navigator.filter, "RUBBLE")
    settle(window)
    holders = {d.name for d in models.opened.corpus.documents if "rubble" in [t.text for t in d.tokens]}
    assert {row.key for row in navigator.tree.rows if row.kind is OutlineKind.DOCUMENT} == holders != set()
    navigator.filter.setText("varnholm struck")
    settle(window)
    (at,) = (at for at, row in enumerate(navigator.tree.rows) if row.kind is OutlineKind.CHAIN)
    click_row(navigator.tree, at)
    assert find(models.opened.project, "101_1ecb", "struck").id in models.results.chain_with(
        models.selector.mention.id
    )


def test_the_inspector_lists_the_others_of_a_chain_to_choose_from(window):
    click_mention(window, quake := find(window.models.opened.project, "101_1ecb", "quake"))
    press(window, "Ctrl+5")
    mates = window.workspaces.pane("inspector").mates
    assert set(window.models.results.chain_with(quake.id)) <= {quake.id, *mates.rows}
    click_row(mates, 1)
    assert window.models.selector.now.pair == (quake.id, mates.rows[1])


def test_a_story_is_renamed_and_keeps_its_name_over_a_rerun(window):
    tree = window.workspaces.pane("navigator").tree
    press(window, "F2")
    answer(window, "<b>The</b> quake")
    press(window, "J", "Del", "F5")
    assert tree.model().index(0, 0).data().startswith("<b>The</b> quake (")
    assert "<b>The</b> quake" in window.workspaces.pane("document").selected.byline.text()


def test_entities_are_listed_explained_and_unlinked_as_events_are(window):
    models = window.models
    command(window, "model.layer.entities")
    tree = window.workspaces.pane("navigator").tree
    click_row(tree, [row.kind for row in tree.rows].index(OutlineKind.CHAIN))
    first = models.selector.mention
    assert first.slot is not Slot.ACTION
    press(window, "P", ".", "P")
    assert window.workspaces.pane("inspector").verdict.toPlainText().startswith("Linked")
    press(window, "U", "F5")
    assert models.selector.now.mention not in models.results.chain_with(first.id)
    command(window, "model.layer.events")
    assert models.selector.now.pair is None and all(
        map(models.opened.corpus.is_action, models.results.run.prediction.chain_of)
    )
