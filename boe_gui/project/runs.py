"""A run: a frozen request, and what came of it. The window's workers and the command line share this."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from boe_gui.corpus import Constraints, Corpus, Progress, Span, silent
from boe_gui.corpus.wording import counted
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.interface import Model
from boe_gui.model.pipeline import resolve
from boe_gui.model.result import Outcome, Result
from boe_gui.scoring.evaluation import Scores, score_corpus

from .marks import Marks
from .settings import Detection, Settings


@dataclass(frozen=True)
class Request:
    """Two requests are equal when they must give the same run."""

    corpus: Corpus  # the working documents of the chosen topics
    model: Model
    constraints: Constraints
    settings: Settings
    detected: bool
    corrections: int = field(compare=False)
    marks: Marks = field(compare=False)
    lexicon: Lexicon = field(compare=False)


@dataclass(frozen=True, eq=False)
class Run:
    request: Request
    result: Result
    scores: Scores | None

    def __repr__(self) -> str:
        """Short, since a notebook prints it."""
        actions, chains = (
            counted(len(self.chains), "action"),
            counted(len(self.outcome.chain_members), "chain"),
        )
        return f"<Run of {self.outcome.model}: {actions} in {chains}>"

    @property
    def outcome(self) -> Outcome:
        return self.result.outcome

    @property
    def chains(self) -> Mapping[Span, int]:
        return self.outcome.chains

    @property
    def clusters(self) -> Mapping[str, int]:
        return self.outcome.cluster_of

    def key_of(self, reference: str) -> str:
        """A document's name as it is, or the id of the mention that `DOC:T_ID[,T_ID…]` names."""
        corpus = self.request.corpus
        return reference if reference in corpus.document else corpus.find(reference).id


def run(request: Request, previous: Run | None = None, progress: Progress = silent) -> Run:
    threshold = request.settings.threshold
    result = resolve(
        request.corpus.documents,
        request.model if threshold is None else request.model.with_threshold(threshold),
        entities=request.corpus.entities,
        constraints=request.constraints,
        lexicon=request.lexicon,
        previous=previous.result if previous else None,
        progress=progress,
    )
    progress("Scoring", 0, 0)
    return Run(request, result, score(request, result.outcome))


def score(request: Request, outcome: Outcome) -> Scores | None:
    corpus = request.corpus
    if corpus.gold is None:
        return None
    # Plain text that was added beside an annotated corpus has no gold to be wrong about.
    annotated = {span.doc for span in corpus.gold.chain_of}
    corpus = corpus.only(doc.name for doc in corpus.documents if doc.text is None or doc.name in annotated)
    if not corpus.documents:
        return None
    return score_corpus(
        corpus,
        outcome.chains,
        singletons=request.settings.singletons,
        unit=request.settings.unit,
        detected=request.settings.detection is not Detection.NONE,
        entity_chains=outcome.read_entities,
        trained_on=outcome.trained_on,
        corrections=request.corrections,
        clusters=outcome.cluster_of if request.model.document_step else None,
    )
