"""How many stories a finished run would have at another story threshold."""

from dataclasses import replace

from boe_gui.corpus import Progress, silent

from .grouping import cluster_documents
from .plus.stories.incident_step import IncidentLinks
from .resolution import Resolution


def count_stories(resolution: Resolution, threshold: float, progress: Progress = silent) -> int | None:
    """With people's decisions. None if the model has no story threshold."""
    links = resolution.document_links
    if not isinstance(links, IncidentLinks):
        return None
    cut = replace(links, edges=links.edges_at(threshold, progress))
    return len(set(cluster_documents(list(resolution.filled), cut, resolution.constraints).label_of.values()))
