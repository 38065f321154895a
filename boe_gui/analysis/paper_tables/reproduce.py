"""The paper's experiments, trained from nothing, with our figures beside its own."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace
from typing import Any

from boe_gui.corpus import Corpus, InputError, Progress, Slot, silent
from boe_gui.corpus.topics import ECB_NAME
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.paper.model import BASELINES, TreeModel
from boe_gui.model.paper.recipe import RECIPES
from boe_gui.model.paper.training import train
from boe_gui.model.pipeline import resolve
from boe_gui.scoring.evaluation import Scores, score_corpus

from .published import TABLE_2, TABLES, PublishedRow, PublishedTable

_CHAINS_NOTE = (
    "We count event chains, singletons included. The paper's figure appears to count the corpus's recorded "
    "relations over all five slots, and so to leave most singletons out."
)


@dataclass(frozen=True)
class Figure:
    name: str
    ours: float
    paper: int


@dataclass(frozen=True)
class Row:
    label: str
    model: str
    figures: tuple[Figure, ...]  # CoNLL F1 last
    scores: Scores
    cause: str  # of the gap to the paper; empty where that is within the table's allowance


@dataclass(frozen=True)
class Reproduction:
    counts: tuple[Figure, ...]  # Table 2
    notes: tuple[str, ...]  # on the counts that differ
    tables: Mapping[PublishedTable, tuple[Row, ...]]

    def to_json(self) -> dict[str, Any]:
        def beside(figures: tuple[Figure, ...]) -> dict[str, Any]:
            return {figure.name: {"ours": figure.ours, "paper": figure.paper} for figure in figures}

        content: dict[str, Any] = {"table2": {"figures": beside(self.counts), "notes": list(self.notes)}}
        for table, rows in self.tables.items():
            content[f"table{table.number}"] = [
                {
                    "row": row.label,
                    "model": row.model,
                    "figures": beside(row.figures),
                    "cause": row.cause or None,
                    "protocol": row.scores.protocol.to_json(),
                }
                for row in rows
            ]
        return content


def reproduce(corpus: Corpus, progress: Progress = silent) -> Reproduction:
    if corpus.gold is None or not all(map(ECB_NAME.fullmatch, corpus.document)):
        raise InputError(f"{corpus.name}: the paper's experiments need ECB+. `boe download` fetches it.")
    counts = _counts(corpus)
    notes = [_CHAINS_NOTE]
    if any(figure.ours != figure.paper for figure in counts[:-1]):
        lacks = "all of ECB+" if corpus.validated else "the list of validated sentences beside it"
        notes.append(f"This is not the paper's data, so no score below is comparable: it needs {lacks}.")
    older = corpus.only(name for name in corpus.document if name.lower().endswith("ecb"))
    lexicon = Lexicon()
    trials = {False: _Trials(corpus, lexicon, progress), True: _Trials(older, lexicon, progress)}
    tables = {table: tuple(_row(table, row, trials[row.ecb_only]) for row in table.rows) for table in TABLES}
    return Reproduction(counts, tuple(notes), tables)


def _counts(corpus: Corpus) -> tuple[Figure, ...]:
    slots = Counter(mention.slot for document in corpus.documents for mention in document.used_mentions)
    ours = (
        len(corpus.topics),
        len(corpus.documents),
        *(slots[slot] for slot in (Slot.ACTION, Slot.LOCATION, Slot.TIME, Slot.HUMAN, Slot.NON_HUMAN)),
        len(set(corpus.gold.chains(corpus.documents).values())) if corpus.gold else 0,
    )
    return tuple(Figure(name, count, TABLE_2[name]) for name, count in zip(TABLE_2, ours, strict=True))


class _Trials:
    """Trains on topics 1-35 and scores on 36-45, once for each model."""

    def __init__(self, corpus: Corpus, lexicon: Lexicon, progress: Progress) -> None:
        self._train, self._test = corpus.select("train"), corpus.select("test")
        self._lexicon, self._progress = lexicon, progress
        self._done: dict[object, Scores] = {}

    def scores(self, name: str, **changes: Any) -> Scores:
        if (key := (name, *changes.items())) not in self._done:

            def progress(stage: str, done: int, total: int) -> None:
                self._progress(f"{name} · {stage}", done, total)

            model = BASELINES.get(name) or train(
                self._train, replace(RECIPES[name], **changes), self._lexicon, progress
            )
            self._done[key] = self._score(model, progress)
        return self._done[key]

    def _score(self, model: TreeModel, progress: Progress) -> Scores:
        test = self._test
        prediction = resolve(
            test.documents, model, entities=test.entities, lexicon=self._lexicon, progress=progress
        ).prediction
        scores = score_corpus(
            test,
            prediction.chains,
            entity_chains=prediction.read_entities,
            trained_on=prediction.trained_on,
            clusters=prediction.cluster_of if model.document_tree else None,
        )
        assert scores, "reproduce takes only a corpus with gold"
        return scores


def _row(table: PublishedTable, published: PublishedRow, trials: _Trials) -> Row:
    scores = trials.scores(published.model)
    ours: dict[str, float] = {}
    for metric in ("muc", "b3", table.ceaf, "blanc"):
        parts = zip(("recall", "precision", "f1"), astuple(getattr(scores.metrics, metric)), strict=True)
        ours |= {f"{metric}_{part}": value for part, value in parts if metric != table.ceaf or part == "f1"}
    ours["conll"] = scores.conll
    figures = {
        name: Figure(name, ours[name], paper) for name, paper in zip(ours, published.figures, strict=True)
    }
    differs = abs(scores.conll - figures["conll"].paper) > table.allowed
    cause = _cause(published.model, figures, trials) if differs else ""
    return Row(published.label, published.model, tuple(figures.values()), scores, cause)


def _cause(name: str, figures: Mapping[str, Figure], trials: _Trials) -> str:
    """Where the gap lies, and how much of it goes when our own choices are undone. All of it is measured."""
    conll = figures["conll"]
    gap = conll.ours - conll.paper
    widest = max(
        (figures[f"{metric}_{part}"] for metric in ("muc", "b3") for part in ("recall", "precision")),
        key=lambda figure: (figure.ours - figure.paper) * gap,
    )
    metric, part = widest.name.split("_")
    habit = (
        f"{'fewer' if gap > 0 else 'more'} {'links are missed' if part == 'recall' else 'links are wrong'}"
    )
    said = [
        f"{abs(gap):.1f} {'above' if gap > 0 else 'below'} the paper: {habit} "
        f"({'MUC' if metric == 'muc' else 'B³'} {part} {widest.ours:.0f} against {widest.paper})."
    ]
    if name in BASELINES:
        return f"{said[0]} A baseline learns nothing, so the mentions or their lemmas differ."
    recipe = RECIPES[name]
    if recipe.step1:
        said.append(
            f"We count a false document link as {recipe.false_link_cost} missed ones; counted as one, "
            f"as in the paper, this row scores {trials.scores(name, false_link_cost=1).conll:.1f}."
        )
    else:
        said.append(
            f"Without step 1 few leaves reach a majority of links by depth {recipe.deepest}; "
            f"searched to depth 8, this row scores {trials.scores(name, deepest=8).conll:.1f}."
        )
    others = (
        f"{trials.scores(name, overlap=overlap).conll:.1f} with {overlap}" for overlap in ("jaccard", "min")
    )
    said.append(f"The paper does not define its overlap: we use dice, and get {' and '.join(others)}.")
    return " ".join(said)
