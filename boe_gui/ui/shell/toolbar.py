"""The controls that stay in view: what is resolved, by which model, and the commonest commands."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QMenu,
    QSizePolicy,
    QSlider,
    QToolBar,
    QToolButton,
    QWidget,
)

from boe_gui.corpus.topics import SPLITS, natural_key
from boe_gui.model.catalog import MODELS
from boe_gui.ui.commands.menus import Menus
from boe_gui.ui.commands.model import choose_model
from boe_gui.ui.sidebar import search
from boe_gui.ui.widgets.controls import choice_box, label, menu_button, text_field, tip

_ALL_TOPICS = "all"
_TOPICS_LISTED = 100


class Toolbar(QToolBar):
    def __init__(self, menus: Menus) -> None:
        super().__init__("Toolbar", movable=False)
        self.setObjectName("toolbar")
        self.toggleViewAction().setVisible(False)
        self._menus = menus
        self._controller = controller = menus.controller

        self.model = choice_box("Model")
        self.model.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.topics = choice_box("Topics to resolve together, such as 36-45 or 1,3,7")
        self.topics.setEditable(True)
        self.topics.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.topics.setCompleter(QCompleter(self))  # an empty one: "3" must not become "36"
        self.topics.setMinimumContentsLength(7)
        self.topics.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.validated = QCheckBox("Validated sentences")
        self.validated.setToolTip(tip("Use only the sentences on the corpus's list"))
        self.no_list = label("No sentence list  ", muted=True)
        self.no_list.setToolTip(tip("This source lists no validated sentences, so all are used"))
        self.threshold = QSlider(Qt.Orientation.Horizontal)
        self.threshold.setRange(5, 95)
        self.threshold.setPageStep(5)
        self.threshold.setFixedWidth(100)
        self.threshold.setAccessibleName("Threshold")
        self.threshold.setToolTip(tip("Left links more (recall); right links less (precision)"))
        self._threshold_words = label()
        self.search = text_field("Search", "Search (Ctrl+F)")
        self.search.setMaximumWidth(170)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

        openers = QMenu(self)
        openers.addActions([menus.actions[name] for name in ("Open Folder…", "Open File or Project…")])
        openers.addMenu(menus.menus["Open Recent"])
        self.open = menu_button("Open", openers, "Open a corpus or a project")
        self.addWidget(self.open)
        self.addSeparator()
        for widget in (label(" Model "), self.model):
            self.addWidget(widget)
        self._slider_parts = [self.addWidget(widget) for widget in (self._threshold_words, self.threshold)]
        for control in (label("  Topics "), self.topics, label(" ")):
            self.addWidget(control)
        self._with_list, self._without_list = self.addWidget(self.validated), self.addWidget(self.no_list)
        self._add("Run", "Run")
        self.addSeparator()
        for name in ("Undo", "Redo", "Back", "Forward"):
            self._add(name, name)
        self.addSeparator()
        self._add("Export Chains…", "Export")
        self.addWidget(gap)
        self.addWidget(self.search)

        self.model.activated.connect(self._model_chosen)
        self.topics.activated.connect(self._topics_chosen)
        if field := self.topics.lineEdit():
            field.returnPressed.connect(self._topics_chosen)
        self.validated.clicked.connect(menus.actions["Validated Sentences Only"].trigger)
        self.threshold.valueChanged.connect(self._threshold_moved)
        self.search.returnPressed.connect(self._search)
        controller.project_changed.connect(self._list_topics)
        controller.work_changed.connect(self._refresh)
        self._refresh()

    def _add(self, name: str, text: str) -> None:
        action = self._menus.actions[name]
        action.setIconText(text)
        action.setToolTip(tip(f"{name.rstrip('…')} ({action.shortcut().toString()})"))
        self.addAction(action)
        if isinstance(made := self.widgetForAction(action), QToolButton):
            made.setAccessibleName(text)

    def _list_topics(self) -> None:
        topics = project.source.topics if (project := self._controller.project) else frozenset()
        splits = list(SPLITS) if {"2", "36"} <= topics else []
        self.topics.clear()
        self.topics.addItems([_ALL_TOPICS, *splits, *sorted(topics, key=natural_key)[:_TOPICS_LISTED]])

    def _refresh(self) -> None:
        project = self._controller.project
        for widget in (self.model, self.search):
            widget.setEnabled(project is not None)
        self.topics.setEnabled(bool(project and project.source.topics))
        has_list = project is not None and project.source.validated
        self._with_list.setVisible(has_list)
        self._without_list.setVisible(project is not None and not has_list)
        self.validated.setChecked(self._controller.corpus.validated)
        own = project.model.threshold if project else None
        for part in self._slider_parts:
            part.setVisible(own is not None)
        if project is None:
            return

        self.model.clear()
        for at, name in enumerate(dict.fromkeys([*MODELS, project.model.name])):
            self.model.addItem(name[:24], name)
            description = MODELS[name].description if name in MODELS else "Your own model"
            self.model.setItemData(at, tip(description), Qt.ItemDataRole.ToolTipRole)
        self.model.setCurrentIndex(self.model.findData(project.model.name))
        self.topics.setEditText(project.settings.topics or _ALL_TOPICS)
        if own is not None:
            percent = round(100 * (own if project.settings.threshold is None else project.settings.threshold))
            self._threshold_words.setText(f"  Threshold {percent / 100:.2f} ")
            self.threshold.blockSignals(True)
            self.threshold.setValue(percent)
            self.threshold.blockSignals(False)

    def _model_chosen(self) -> None:
        if (name := self.model.currentData()) in MODELS:
            choose_model(self._menus, name)

    def _topics_chosen(self) -> None:
        self._menus.guarded(lambda: self._controller.choose_topics(self.topics.currentText()))
        if self.topics.hasFocus():  # or the next editing key would be typed into it
            self._menus.actions["Document"].trigger()

    def _threshold_moved(self, percent: int) -> None:
        if project := self._controller.project:
            self._controller.configure(replace(project.settings, threshold=percent / 100))

    def _search(self) -> None:
        pane = self._menus.docks.show("search")
        if isinstance(pane, search.SearchPane):
            pane.look_for(self.search.text())
