"""Scores each answer to the points that the paper leaves open. Never reads topics 36-45."""

import sys
from dataclasses import replace
from pathlib import Path

from boe_gui.formats.reading import read_path
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.pipeline import resolve
from boe_gui.model.recipe import RECIPES
from boe_gui.model.training import train
from boe_gui.scoring.evaluation import score_corpus

ALTERNATIVES = {
    "overlap": ["dice", "jaccard", "min"],
    "drops_stop_words": [True, False],
    "imputed": [0.0, -1.0],
    "trains_within": ["gold", "predicted"],
}

corpus = read_path(Path(sys.argv[1]) / "ecbplus")
dev = corpus.select("dev")
rest = corpus.only(corpus.select("train").document.keys() - dev.document.keys())
lexicon = Lexicon()


def dev_score(recipe):
    result = resolve(dev.documents, train(rest, recipe, lexicon), entities=dev.entities, lexicon=lexicon)
    return score_corpus(dev, result.outcome.chains).conll


def report(label, **change):
    scores = (dev_score(replace(RECIPES[name], **change)) for name in ("paper", "paper-l"))
    print(f"{label:32}", *(f"{score:8.1f}" for score in scores), flush=True)


print(f"{'CoNLL F1 on dev':32}    paper  paper-l")
report("as shipped")
for point, answers in ALTERNATIVES.items():
    for answer in answers:
        if answer != getattr(RECIPES["paper"], point):
            report(f"{point} = {answer}", **{point: answer})
