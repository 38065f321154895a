"""Cuts two clusterings into the units that are scored apart."""

from collections.abc import Callable, Hashable, Mapping

from boe_gui.corpus import Corpus, Span
from boe_gui.corpus.labels import without_singletons

from .matching import Floats
from .metrics import tally
from .protocol import Unit
from .table import K


def unit_finder(corpus: Corpus, unit: Unit) -> Callable[[Span], str]:
    match Unit(unit):
        case Unit.CORPUS:
            return lambda span: ""
        case Unit.TOPIC:
            return lambda span: corpus.topic_of[span.doc]
        case Unit.DOCUMENT:
            return lambda span: span.doc


def tally_by_unit(
    key: Mapping[K, Hashable],
    response: Mapping[K, Hashable],
    unit_of: Callable[[K], Hashable],
    *,
    singletons: bool,
) -> dict[Hashable, Floats]:
    """Chains are cut at the units' borders first, so a piece of one mention counts as a singleton."""
    units: dict[Hashable, tuple[dict[K, Hashable], dict[K, Hashable]]] = {}
    for side, chains in enumerate((key, response)):
        for mention, label in chains.items():
            units.setdefault(unit_of(mention), ({}, {}))[side][mention] = label
    return {
        unit: tally(*sides) if singletons else tally(*map(without_singletons, sides))
        for unit, sides in units.items()
    }
