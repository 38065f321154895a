"""What a project keeps of a run. Making it is slow and changes nothing, so a worker can do it."""

from typing import NamedTuple

from boe_gui.language.lexicon import Lexicon
from boe_gui.model.resolution import Prediction
from boe_gui.project.storage import parts
from boe_gui.project.storage.contents import Lemmas
from boe_gui.project.storage.store import Parts

from .running import Run


class RunRecord(NamedTuple):
    prediction: Prediction
    lemmas: Lemmas  # those that the project did not have
    lexicon: Lexicon
    parts: Parts


def record_of(run: Run) -> RunRecord:
    lexicon = run.resolution.context.lexicon.merged()
    lemmas = new_lemmas(run.request.lexicon, lexicon)
    return RunRecord(run.prediction, lemmas, lexicon, parts.lemmas(lemmas) | parts.result(run.prediction))


def new_lemmas(before: Lexicon, after: Lexicon) -> Lemmas:
    known = before.pins()
    return {key: words for key, words in after.pins().items() if key not in known}
