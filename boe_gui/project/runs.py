"""A run: a frozen request, and what came of it. The window's workers and the command line share this."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from boe_gui.corpus import Constraints, Corpus, InputError, Progress, Slot, Span, silent
from boe_gui.formats import exports
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.interface import Model
from boe_gui.model.pipeline import resolve
from boe_gui.model.result import Outcome, Result
from boe_gui.scoring.evaluation import Scores, score_corpus

from .draft import Marks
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


def chain_names(marks: Marks, outcome: Outcome) -> dict[int, str]:
    """A name follows the chain that now holds most of the members it was given to."""
    names = {}
    for members, name in marks.chain_names.items():
        votes = Counter(outcome.chain_of[key] for key in sorted(members) if key in outcome.chain_of)
        if votes:
            names[votes.most_common(1)[0][0]] = name
    return {chain: name for chain, name in names.items() if name}


def export_predicted(
    corpus: Corpus,
    outcome: Outcome,
    marks: Marks,
    path: Path,
    format: str,
    *,
    singletons: bool = True,
    progress: Progress = silent,
) -> None:
    names: Mapping[Hashable, str] = dict(chain_names(marks, outcome).items())
    exports.export(
        corpus.only(outcome.cluster_of),
        outcome.chains,
        path,
        format,
        clusters=outcome.cluster_of,
        names=names,
        singletons=singletons,
        progress=progress,
    )


def export_gold(
    corpus: Corpus,
    source: Corpus,
    path: Path,
    format: str,
    *,
    singletons: bool = True,
    progress: Progress = silent,
) -> None:
    """Row formats are scoring keys, and hold gold as it is. `ecb` holds the corrected mentions too."""
    if corpus.gold is None:
        raise InputError(f"{corpus.name} records no coreference, so it has no gold chains to export.")
    chains = corpus.gold.chain_of
    if exports.FORMATS[format].is_folder:
        chains = gold_of_corrected(corpus, source)
    exports.export(corpus, chains, path, format, singletons=singletons, progress=progress)


def gold_of_corrected(corpus: Corpus, source: Corpus) -> dict[Span, str]:
    """Gold carried over to the working actions: one keeps its chain when its ends move."""
    gold = corpus.gold.chain_of if corpus.gold else {}
    return {
        mention.span: gold.get((source.mention(mention.id) or mention).span, mention.id)
        for document in corpus.documents
        for mention in document.mentions
        if mention.slot is Slot.ACTION
    }
