"""The document clusters, one cluster's documents, and its event chains, as graphs."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QActionGroup, QPainter
from PySide6.QtWidgets import QMenu

from boe_gui.analysis.graph_contents import Extract, Level
from boe_gui.project.runs import Run

from ..controller import RUN, Controller
from ..drawing import graph_words
from ..drawing.controls import Switch, add_keyed_action, add_zoom_actions, menu_button, offer_as_context_menu
from ..drawing.graph_view import GraphView
from ..drawing.legend import Legend
from ..drawing.looks import Colouring, legend_entries
from ..drawing.picture import Hit, Part, Picture, make_picture
from ..drawing.saving import add_save_actions, save_picture
from ..pane import NO_RUN, Pane
from ..selection import Scope
from ..widgets import LineLabel, column, row

_LANE = "graph"
_LEVELS = {
    "All": "All document clusters",
    "Documents": "The documents of the selected cluster",
    "Chains": "The event chains of the selected cluster",
}


class Main(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.level = Level.CLUSTERS
        self._inside: str | None = None  # a document of the open cluster, whose number changes with each run
        self._pictures: dict[Level, Picture] = {}  # the latest of each level
        self._ordered: tuple[Run, Extract] | None = None
        self._dressed: object = None
        self._seeks_selection = False
        self._is_own_selection = False

        self.view = GraphView(self._describe)
        self.legend = Legend()
        self.levels = Switch(_LEVELS, lambda at: self.go_to(list(Level)[at]))
        self.title = LineLabel()
        self.menu = QMenu(self)
        self._fill_menu()
        offer_as_context_menu(self.menu, self.view)
        top = row(self.levels, self.title, menu_button(self.menu, "Graph options"), margin=1)
        top.setStretch(1, 1)
        layout = column(top, self.view, self.legend)
        layout.setSpacing(0)
        self.build(layout)
        self.setFocusProxy(self.view)

        self.view.chosen.connect(self._choose)
        self.view.chosen_second.connect(partial(self._choose, second=True))
        self.view.opened.connect(self._open)
        controller.project_changed.connect(self._start_over)
        controller.selection_changed.connect(self._follow)
        for signal in (controller.theme_changed, controller.work_changed, controller.gold_changed):
            signal.connect(self._undress)
        self.watch(controller.result_changed)

    def _fill_menu(self) -> None:
        menu, view = self.menu, self.view
        self.colourings: dict[Colouring, QAction] = {}
        choices = QActionGroup(self)
        for colouring in Colouring:
            self.colourings[colouring] = choices.addAction(self._option(f"Colour by {colouring.title()}"))
        self.colourings[Colouring.PREDICTION].setChecked(True)
        menu.addSeparator()
        self.hides_singletons = self._option("Hide Singletons")
        self.folds = self._option("Fold Mentions with One Lemma")
        menu.addSeparator()
        add_keyed_action(menu, self, "All Clusters", lambda: self.go_to(Level.CLUSTERS), "Backspace")
        add_zoom_actions(menu, self, view.zoom, view.fit)
        add_save_actions(menu, self, "graph", self.save)

    def _option(self, text: str) -> QAction:
        action = self.menu.addAction(text)
        action.setCheckable(True)
        action.toggled.connect(self._undress)
        return action

    def go_to(self, level: Level) -> None:
        self.level, self._seeks_selection = level, False
        self.invalidate()

    def save(self, path: Path) -> None:
        """What is in view, with its legend."""
        size = self.view.viewport().size()

        def draw(painter: QPainter) -> None:
            self.view.draw(painter)
            painter.translate(0, size.height())
            self.legend.draw(painter)

        save_picture(path, size + QSize(0, self.legend.height()), draw)
        self.controller.told.emit(f"Saved the graph as {path.name}")

    # Showing

    def refresh(self) -> str | None:
        if (run := self.controller.run) is None:
            return "The graph appears when the run ends." if self.controller.jobs.running(RUN) else NO_RUN
        extract = self._extract(run)
        self._show_controls(run)
        picture = self._pictures.get(self.level)
        if picture and (picture.run, picture.extract) == (run, extract):
            self._show(picture)
        elif self._ordered != (run, extract):
            self._order(run, extract, picture)
        return None if self.view.picture else "Laying out the graph…"

    def _extract(self, run: Run) -> Extract:
        singletons = not self.hides_singletons.isChecked()
        if self.level is Level.CLUSTERS:
            return Extract(singletons=singletons)
        if self._inside not in run.clusters:
            self._inside = self.controller.selection.doc
        cluster = run.clusters.get(self._inside or "", 0)
        if self.level is Level.DOCUMENTS:
            return Extract(self.level, cluster)
        return Extract(self.level, cluster, singletons, self.folds.isChecked())

    def _order(self, run: Run, extract: Extract, earlier: Picture | None) -> None:
        if earlier and (earlier.run is run or replace(earlier.extract, cluster=extract.cluster) != extract):
            earlier = None
        self._ordered = (run, extract)
        self.title.say("Laying out…")
        self.controller.jobs.start(
            _LANE, partial(make_picture, run, extract, earlier), self._receive, quiet=True
        )

    def _receive(self, picture: Picture) -> None:
        self._pictures[picture.extract.level], self._ordered = picture, None
        self.invalidate()

    def _show_controls(self, run: Run) -> None:
        self.levels.point_at(list(Level).index(self.level))
        for colouring in (Colouring.GOLD, Colouring.ERROR):
            self.colourings[colouring].setEnabled(self.controller.gold is not None)
        if self.controller.gold is None:
            self.colourings[Colouring.PREDICTION].setChecked(True)
        self.folds.setEnabled(self.level is Level.CHAINS)
        self.hides_singletons.setEnabled(self.level is not Level.DOCUMENTS)

    def _show(self, picture: Picture) -> None:
        controller, view, before = self.controller, self.view, self.view.picture
        if self._dressed is not picture:
            self._dressed = picture
            colouring = next(colouring for colouring, action in self.colourings.items() if action.isChecked())
            view.show_picture(
                picture, colouring, controller.chain_name if picture.of_chains else controller.cluster_name
            )
            self.legend.show_entries(legend_entries(picture, colouring))
        is_rerun = before and before.extract.level is self.level and picture.layout.continues
        if before is not picture and not is_rerun:
            view.fit()
        said = graph_words.summary(picture)
        if picture.extract.cluster is not None:
            said = f"{controller.cluster_name(picture.extract.cluster)} · {said}"
        self.title.say(said)
        view.setAccessibleDescription(said)
        self._mark(picture)

    def _mark(self, picture: Picture) -> None:
        selection, view = self.controller.selection, self.view
        nodes = picture.nodes_of(selection.key)
        is_whole = nodes and selection.scope is Scope.CHAIN and picture.of_chains
        group = int(picture.graph.group_of[nodes[0]]) if is_whole else None
        view.mark(nodes, picture.nodes_of(selection.first), group)
        if self._seeks_selection and group is not None:
            view.frame_group(group)
        elif self._seeks_selection and len(nodes) == 1:
            view.reveal(picture.layout.points[nodes[0]])
        self._seeks_selection = False

    def _undress(self) -> None:
        self._dressed = None
        self.invalidate()

    def _start_over(self) -> None:
        self.level, self._inside, self._ordered = Level.CLUSTERS, None, None
        self._pictures.clear()
        self.view.picture = self._dressed = None

    def _describe(self, hit: Hit) -> str:
        picture = self._current()
        return graph_words.describe(self.controller, picture, hit) if picture else ""

    def _current(self) -> Picture | None:
        """The picture on screen, unless it is of an earlier run and only waits to be replaced."""
        picture = self.view.picture
        return picture if picture and picture.run is self.controller.run else None

    # The shared selection

    def _follow(self) -> None:
        selection, run = self.controller.selection, self.controller.run
        self._seeks_selection = not (self._is_own_selection and selection.scope is Scope.CHAIN)
        stays = self._is_own_selection and self.level is not Level.CLUSTERS
        if run and selection.doc in run.clusters and not stays:
            self._inside = selection.doc
            if selection.scope is Scope.CHAIN or (
                selection.scope is Scope.CLUSTER and self.level is Level.CLUSTERS
            ):
                self.level = Level.CHAINS
        self.invalidate()

    def _choose(self, hit: Hit, second: bool = False) -> None:
        if (picture := self.view.picture) is None:
            return
        controller, graph = self.controller, picture.graph
        self._is_own_selection = True
        try:
            if hit.part is Part.EDGE:
                controller.select_pair(*graph.pair(hit.at))
            elif second:
                controller.select_second(self._key(picture, hit))
            else:
                is_chain = hit.part is Part.GROUP and picture.of_chains
                controller.select(self._key(picture, hit), Scope.CHAIN if is_chain else Scope.ITSELF)
        finally:
            self._is_own_selection = False

    def _key(self, picture: Picture, hit: Hit) -> str:
        """Each click on a folded node takes the next of its mentions."""
        if hit.part is Part.GROUP:
            return picture.graph.group_members(hit.at)[0]
        keys = picture.graph.members[hit.at] if hit.part is Part.NODE else picture.graph.pair(hit.at)
        now = self.controller.selection.key
        return keys[(keys.index(now) + 1) % len(keys)] if now in keys else keys[0]

    def _open(self, hit: Hit) -> None:
        if (picture := self.view.picture) is None:
            return
        key = self._key(picture, hit)
        if picture.of_chains:
            self.view.frame_group(int(picture.graph.group_of[picture.graph.node_of[key]]))
        else:
            self._inside = key
            self.go_to(Level.CHAINS)
