"""Retrains the tagger on the user's corrections."""

from boe_gui.corpus import InputError
from boe_gui.language.detection import Tagger, load_tagger, retrain
from boe_gui.project.training_data import checked_sentences
from boe_gui.ui.state.controller import Controller


def retrain_tagger(controller: Controller) -> None:
    if (project := controller.project) is None:
        return
    work = project.work
    sentences = checked_sentences(work, project.history.base)
    if not sentences:
        raise InputError(
            "There is nothing to learn from yet. Correct some mentions, or confirm a document's mentions."
        )

    def use(tagger: Tagger) -> None:
        project.tags.use_tagger(tagger, project.history.touched_documents())
        controller.reconsider()

    controller.jobs.start(
        "tagger", lambda progress: retrain(load_tagger(), work.corpus.documents, sentences, progress), use
    )
