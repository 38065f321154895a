"""What a project keeps of a run. Making it is slow and changes nothing, so a worker can do it."""

from typing import NamedTuple

from boe_gui.corpus import Progress, silent
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.resolution import Prediction
from boe_gui.project.storage import parts
from boe_gui.project.storage.parts import Part

from .running import Run, named_stories


class RunRecord(NamedTuple):
    prediction: Prediction
    has_new_lemmas: bool
    lexicon: Lexicon
    story_names: dict[str, str]  # by id
    parts: Part


def record_of(run: Run, earlier: Run | None = None, progress: Progress = silent) -> RunRecord:
    """`earlier` is the run that this one started from, if that was recorded."""
    known = earlier.resolution.filled if earlier else {}
    fresh = [one.document for name, one in run.resolution.filled.items() if known.get(name) is not one]
    run.resolution.context.lexicon.learn(fresh, progress)  # a run that reused kept work has not read them
    lexicon = run.resolution.context.lexicon.merged()
    lemmas = lexicon.pins(beyond=run.request.lexicon)
    stored = parts.batches("lemmas", lemmas) | parts.result(run.prediction)
    return RunRecord(run.prediction, bool(lemmas), lexicon, named_stories(run.request, run.current), stored)
