"""Scores a corpus's predicted chains against its gold."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from boe_gui.corpus import Chains, Corpus, Layer
from boe_gui.corpus.chains import in_use
from boe_gui.corpus.topics import describe_topics

from .metrics import Metrics, from_tallies
from .protocol import Protocol, Unit
from .step1 import Step1, score_step1
from .units import tally_by_unit, unit_finder


@dataclass(frozen=True)
class Scores:
    metrics: Metrics
    protocol: Protocol
    step1: Step1 | None = None
    warnings: tuple[str, ...] = ()  # what the reader should know before trusting the figures

    def __repr__(self) -> str:
        return f"<CoNLL F1 {self.conll:.2f}: {self.protocol.describe()}>"

    @property
    def conll(self) -> float:
        return self.metrics.conll

    def to_json(self) -> dict[str, object]:
        return {
            **asdict(self.metrics),
            "conll": self.conll,
            "protocol": self.protocol.to_json(),
            "step1": asdict(self.step1) if self.step1 else None,
        }


def score_corpus(
    corpus: Corpus,
    chains: Chains,
    *,
    singletons: bool = True,
    unit: Unit = Unit.CORPUS,
    detected: bool = False,
    entity_chains: bool | None = False,
    trained_on: int = 0,
    corrections: int = 0,
    clusters: Mapping[str, int] | None = None,
) -> Scores | None:
    """Scores chains against gold, or gives None without gold. `corpus` holds just the resolved documents."""
    if corpus.gold is None:
        return None
    if unit == Unit.TOPIC and not corpus.topics:
        unit = Unit.CORPUS
    key = corpus.gold.chains(corpus.documents)
    tallies = tally_by_unit(
        key, in_use(corpus.documents, chains), unit_finder(corpus, unit), singletons=singletons
    )
    protocol = Protocol(
        source=corpus.name,
        documents=tuple(corpus.document),
        layer=corpus.layer,
        topics=describe_topics(corpus.topics),
        validated=corpus.validated,
        detected=detected,
        singletons=singletons,
        unit=Unit(unit),
        entity_chains=entity_chains,
        trained_on=trained_on,
        corrections=corrections,
        caution=corpus.caution,
    )
    # Stories are defined by the events that they share, whichever layer is scored.
    events = corpus.gold_by_layer.get(Layer.EVENTS)
    step1 = None
    if clusters is not None and events is not None:
        step1 = score_step1(key if events is corpus.gold else events.chains(corpus.documents), clusters)
    return Scores(from_tallies(tallies.values()), protocol, step1)
