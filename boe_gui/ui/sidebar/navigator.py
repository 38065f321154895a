"""Lists the documents, the clusters and the chains."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabWidget

from boe_gui.ui.state.controller import Controller
from boe_gui.ui.state.selection import Scope
from boe_gui.ui.widgets import theme
from boe_gui.ui.widgets.controls import LineLabel, column, text_field
from boe_gui.ui.widgets.pane import Pane
from boe_gui.ui.widgets.table import Column, Table


class NavigatorPane(Pane):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.filter = text_field("Filter", "Filter by name")
        self.filter.setClearButtonEnabled(True)
        self.documents = Table[str](
            "Documents",
            [
                Column("", str, colour=lambda name: None if self._is_resolved(name) else theme.muted()),
                Column("", self._document_signs, 4),
            ],
        )
        self.clusters = Table[int](
            "Clusters",
            [
                Column("", controller.cluster_name),
                Column("", lambda c: str(len(self._cluster(c))), 4, right=True),
            ],
        )
        self.chains = Table[int](
            "Chains",
            [Column("", self._chain_title), Column("", lambda c: str(len(self._chain(c))), 4, right=True)],
        )
        self.tabs = QTabWidget(documentMode=True, usesScrollButtons=False)
        self.tabs.tabBar().setAccessibleName("What to list")
        for table, title in ((self.documents, "Docs"), (self.clusters, "Clusters"), (self.chains, "Chains")):
            self.tabs.addTab(table, title)
        self.progress = LineLabel()
        self.build(column(self.tabs, self.filter, self.progress, margin=2))
        self.focus_target = self.documents

        self.documents.on_choice(controller.selector.select)
        self.documents.chosen_second.connect(
            lambda at: controller.selector.select_second(self.documents.rows[at])
        )
        self.clusters.on_choice(
            lambda cluster: controller.selector.select(self._cluster(cluster)[0], Scope.CLUSTER)
        )
        self.chains.on_choice(lambda chain: controller.selector.select(self._chain(chain)[0], Scope.CHAIN))
        self.chains.chosen_second.connect(
            lambda at: controller.selector.select_second(self._chain(self.chains.rows[at])[0])
        )
        self.watch(
            controller.selection_changed,
            self.tabs.currentChanged,
            self.filter.textChanged,
        )
        # Rows hold chain and cluster numbers, which must not outlive their run.
        controller.run_changed.connect(self._drop_numbers)
        controller.work_changed.connect(self._drop_rows)
        self._listed: object = None

    def _drop_rows(self) -> None:
        self._listed = None
        self.invalidate()

    def _drop_numbers(self) -> None:
        self._drop_rows()
        self.flush()

    def _is_resolved(self, name: str) -> bool:
        return self.controller.prediction is None or name in self.controller.prediction.cluster_of

    def _cluster(self, cluster: int) -> list[str]:
        return (
            self.controller.prediction.cluster_members.get(cluster, []) if self.controller.prediction else []
        )

    def _chain(self, chain: int) -> list[str]:
        return self.controller.prediction.chain_members.get(chain, []) if self.controller.prediction else []

    def _document_signs(self, name: str) -> str:
        project = self.controller.project
        edited = project is not None and project.history.is_corrected(name)
        return theme.CORRECTED * edited + theme.REVIEWED * (name in self.controller.marks.reviewed_documents)

    def _chain_title(self, chain: int) -> str:
        reviewed = frozenset(self._chain(chain)) in self.controller.marks.reviewed_chains
        return f"{theme.REVIEWED} " * reviewed + self.controller.chain_name(chain)

    def refresh(self) -> str | None:
        controller, wanted = self.controller, self.filter.text().strip().casefold()
        prediction, selection, marks = controller.prediction, controller.selection, controller.marks
        table = (self.documents, self.clusters, self.chains)[self.tabs.currentIndex()]
        self.focus_target = table
        theme.mark_current_tab(self.tabs.tabBar())
        listing = (id(table), wanted)
        is_new, self._listed = listing != self._listed, listing
        if table is self.documents:
            if is_new:
                self.documents.fill(
                    [name for name in controller.corpus.document if wanted in name.casefold()]
                )
            _point(self.documents, selection.doc)
            chosen = prediction.cluster_of if prediction else controller.corpus.document
            done = len(marks.reviewed_documents.intersection(chosen))
            self.progress.say(
                f"{done:,} of {len(chosen):,} reviewed",
                "Of the resolved documents. R marks one; G goes to the next.",
            )
        elif prediction is None:
            table.fill([])
            self.progress.say("Press F5 to run")
        elif table is self.clusters:
            if is_new:
                clusters = sorted(
                    prediction.cluster_members, key=lambda cluster: -len(self._cluster(cluster))
                )
                self.clusters.fill([c for c in clusters if wanted in controller.cluster_name(c).casefold()])
            _point(self.clusters, prediction.cluster_of.get(selection.doc or ""))
            self.progress.say(f"{len(prediction.cluster_members):,} clusters")
        else:
            if is_new:
                chains = prediction.chains_by_size
                self.chains.fill(
                    [c for c in chains if wanted in controller.chain_name(c).casefold()] if wanted else chains
                )
            _point(self.chains, prediction.chain_of.get(selection.mention or ""))
            done = sum(
                frozenset(prediction.chain_with(min(members))) == members for members in marks.reviewed_chains
            )
            total = len(prediction.chain_members)
            self.progress.say(
                f"{done:,} of {total:,} reviewed", "Shift+R marks a chain; Shift+G goes to the next."
            )
        return None


def _point(table: Table[str] | Table[int], row: object) -> None:
    rows: Sequence[object] = table.rows
    if table.current != row:
        table.point_at(rows.index(row) if row in rows else None)
