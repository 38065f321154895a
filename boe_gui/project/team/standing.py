"""How the collected versions stand in the project that collected them."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from boe_gui.corpus import Confirmed, Layer, Mention
from boe_gui.project.edits.working_copy import WorkingCopy

from .comparison import Comparison, Conflict, Kind
from .sites import Site, ids_in


class Standing:
    """A ruling is what a person has confirmed in this project, where people's versions were collected."""

    def __init__(self, work: WorkingCopy, comparison: Comparison | None = None) -> None:
        self.work = work
        self.comparison = comparison or Comparison(work.marks.team.versions)
        self._ids: dict[str, Mapping[Site, str]] = {}

    def id_of(self, site: Site) -> str:
        if site.doc not in self._ids:
            self._ids[site.doc] = ids_in(self.work.corpus.document[site.doc], self.comparison.sites[site.doc])
        return self._ids[site.doc][site]

    def mention(self, site: Site) -> Mention | None:
        return self.work.corpus.mention(self.id_of(site)) if site.doc in self.work.corpus.document else None

    def is_ruling(self, group: Confirmed | None) -> bool:
        return group is not None and group.edit not in self.work.marks.team.collecting_edits

    def is_ruled(self, site: Site) -> bool:
        if (mention := self.mention(site)) is None:
            return False
        return self.is_ruling(
            self.work.constraints_by_layer[mention.slot.layer].confirmed_chain_of.get(mention.id)
        )

    @cached_property
    def open_conflicts(self) -> list[Conflict]:
        return [conflict for conflict in self.comparison.conflicts if not self._is_settled(conflict)]

    @cached_property
    def disputed_sites(self) -> set[Site]:
        return {conflict.sites[0] for conflict in self.open_conflicts if conflict.kind is Kind.MENTION}

    def present(self, sites: Iterable[Site], layer: Layer) -> list[str]:
        """The ids of those that are mentions of this layer here, and are not in dispute as mentions."""
        mentions = (self.mention(site) for site in sites if site not in self.disputed_sites)
        return [mention.id for mention in mentions if mention and mention.slot.layer is layer]

    def _is_settled(self, conflict: Conflict) -> bool:
        documents = list(filter(self.work.corpus.document.__contains__, conflict.documents))
        if conflict.key in self.work.marks.settled or not documents:
            return True
        if conflict.stories:
            return all(
                self.is_ruling(self.work.constraints.confirmed_story_of.get(name)) for name in documents
            )
        if conflict.chains:
            return all(self.is_ruled(site) for site in conflict.sites if self.mention(site))
        return self.is_ruled(conflict.sites[0])
