"""A seeded random walk over the real window."""

from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from boe_gui.project.project import SAMPLE, Project
from boe_gui.ui.shell.docks import PANES
from boe_gui.ui.widgets.page import Page
from boe_gui.ui.widgets.table import Table
from tests.ui.driving import CONTROL, PLAIN, click_row, dialog, press, settle

KEYS = [
    *"JJJK.,G112345[]{}W=-AMEFXLLUUCDNRP",
    *(f"Shift+{key}" for key in "JKGFLUR"),
    *(f"Ctrl+{key}" for key in "ZZYB"),
    *("Del", "F5", "F5", "Esc", "Alt+Left", "Alt+Right", "F11", "Ctrl+Shift+Right", "Down", "Return"),
]
COMMANDS = [
    "paper",
    "paper-l",
    "one-step",
    "lemma",
    "singleton",
    "plus-words",
    "Rerun After Each Edit",
    "Count Singletons",
    "Remove This Document",
    "Restore a Removed Document…",
    "Show Me a Link",
    "Reset the Layout",
    "Topics…",
    "Dark",
    "Light",
]
TYPED = ["", "a", "101-102", "all", "<b>x</b> & =1+1", "🙂 on Tuesday"]


class Walk:
    def __init__(self, open_window, path, seed):
        project = Project.open(SAMPLE)
        project.save_as(path)
        project.close()
        self.open_window, self.path, self.random = open_window, path, Random(seed)
        self.window = open_window(path)
        self.edits = 0

    def step(self):
        random, window = self.random, self.window
        if dialog(window):
            self.answer(dialog(window))
        else:
            moves = {
                self.key: 50,
                self.click: 25,
                self.pair: 8,
                self.pane: 8,
                self.command: 7,
                self.restart: 0.7,
            }
            random.choices(list(moves), list(moves.values()))[0]()
        # Often the next step comes while work is still running.
        if random.random() < 0.4:
            settle(self.window)
        else:
            QApplication.processEvents()

    def key(self):
        press(self.window, self.random.choice(KEYS), wait=False)

    def click(self):
        random = self.random
        shown = [
            w
            for kind in (Page, Table)
            for w in self.window.findChildren(kind)
            if not w.visibleRegion().isEmpty()
        ]
        if not shown:
            return
        target, modifier = random.choice(shown), random.choice([PLAIN, PLAIN, CONTROL])
        if isinstance(target, Page):
            point = QPoint(random.randrange(max(1, target.width())), random.randrange(150))
            QTest.mouseClick(target.viewport(), Qt.MouseButton.LeftButton, modifier, point)
        elif len(target.rows):
            click_row(target, random.randrange(len(target.rows)), modifier)

    def pair(self):
        actions = [action.id for doc in self.window.controller.corpus.documents[:4] for action in doc.actions]
        if len(actions) > 1:
            self.window.controller.selector.select_pair(*self.random.sample(actions, 2))

    def pane(self):
        self.window.docks.show(self.random.choice(list(PANES)), focus=self.random.random() < 0.3)

    def command(self):
        self.window.menus.actions[self.random.choice(COMMANDS)].trigger()

    def answer(self, asked):
        buttons = [button for button in asked.findChildren(QAbstractButton) if button.isVisible()]
        if isinstance(asked, QFileDialog) or not buttons:
            asked.reject()
            return
        if field := asked.findChild(QLineEdit):
            field.setText(self.random.choice(TYPED))
        self.random.choice(buttons).click()

    def restart(self):
        """Closes in the middle of a run, and checks that no edit is lost."""
        history = self.window.controller.project.history
        self.window.controller.runner.start()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.window = self.open_window(self.path)
        again = self.window.controller.project.history
        assert (again.entries, again.position, again.work) == (
            history.entries,
            history.position,
            history.work,
        )
        self.edits = len(again.entries)
