"""What an annotator does to the story in view. Keys, buttons and drags all come here."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from boe_gui.analysis.annotation.story import Chain, Story, is_finished
from boe_gui.analysis.annotation.suggestions import ranked_chains
from boe_gui.corpus import InputError
from boe_gui.corpus.wording import counted
from boe_gui.project.edits import confirmations, moves
from boe_gui.project.edits.edit import Edit
from boe_gui.project.project import Project
from boe_gui.ui.state.controller import Controller
from boe_gui.ui.state.reruns import Cause
from boe_gui.ui.widgets import dialogs, theme


def title_of(controller: Controller, chain: Chain) -> tuple[str, str]:
    """Its name, and the fillers that tell it from others."""
    names = controller.marks.chain_names
    if names and (prediction := controller.annotation.prediction):
        given = controller.marks.names_in(prediction).get(prediction.chain_of.get(chain.members[0], -1))
        if given:
            return given, ""
    return controller.chain_names.of(controller.corpus, chain.members)


def move(controller: Controller, members: Sequence[str], chain: Sequence[str]) -> None:
    """With no `chain`, to a new one."""
    _do(controller, lambda project: moves.move(project.work, members, chain))


def chosen(controller: Controller) -> list[str]:
    if not (keys := controller.annotation.chosen):
        raise InputError(f"Choose an {controller.layer.mention_noun} first, or tick several with Space.")
    return keys


def pick_chain(parent: QWidget, controller: Controller, members: Sequence[str]) -> None:
    story = controller.annotation.needed_story()
    ranked = ranked_chains(controller.annotation.scores, story, members)
    targets = [*(chain.members for chain, _ in ranked), ()]
    options = [
        f"{chain.number}  {' · '.join(filter(None, title_of(controller, chain)))}" for chain, _ in ranked
    ]
    remarks = [
        f"{theme.REVIEWED * chain.is_confirmed} ×{len(chain.members):,}" + f" · {score:.0%}" * (score >= 0.01)
        for chain, score in ranked
    ]
    what = controller.describe(members[0]) if len(members) == 1 else counted(len(members), "mention")
    dialogs.choose(
        parent,
        "Move to a chain",
        f"Which chain for {what}? Type its number or a word.",
        [*options, "A new chain"],
        lambda at: move(controller, members, targets[at]),
        remarks=[*remarks, ""],
        verb="Move",
    )


def tick_same_word(controller: Controller) -> None:
    story, corpus = controller.annotation.needed_story(), controller.corpus

    def wording(key: str) -> str:
        return corpus.text_of(mention).casefold() if (mention := corpus.mention(key)) else ""

    wanted = wording(controller.selection.mention or chosen(controller)[-1])
    controller.annotation.tick(key for key in story.chain_of if wording(key) == wanted)
    controller.told.emit(f"{counted(len(controller.annotation.ticked), 'mention')} ticked")


def confirm_chain(controller: Controller, members: Sequence[str]) -> None:
    """Its ticked members leave it, and the ticked outsiders join it."""
    ticked, own = list(controller.annotation.ticked), set(members)
    strays, outsiders = [key for key in ticked if key in own], [key for key in ticked if key not in own]
    _do(controller, lambda project: confirmations.confirm_revised(project.work, members, strays, outsiders))


def confirm_as_chain(controller: Controller, members: Sequence[str]) -> None:
    """Exactly these mentions, from whichever chains."""
    _do(controller, lambda project: confirmations.confirm_new_chain(project.work, members))


def confirm_singletons(controller: Controller) -> None:
    chains = [chain.members for chain in controller.annotation.needed_story().singletons if chain.proposed]
    if not chains:
        raise InputError("This story has no single mention left to confirm.")
    _do(controller, lambda project: confirmations.confirm_chains(project.work, chains))


def confirm_story(controller: Controller) -> None:
    story, prediction = controller.annotation.needed_story(), controller.annotation.prediction
    if prediction and not story.is_confirmed:
        _do(
            controller,
            lambda project: confirmations.confirm_story(project.work, prediction, story.documents[0]),
        )


def next_open_story(controller: Controller) -> Story | None:
    """The one after the story in view, going round."""
    project, prediction = controller.project, controller.prediction
    if not (project and prediction):
        return None
    numbers = sorted(prediction.cluster_members, key=lambda number: -len(prediction.cluster_members[number]))
    now = prediction.cluster_of.get(controller.selection.doc or "")
    start = numbers.index(now) + 1 if now is not None else 0
    for number in numbers[start:] + numbers[:start]:
        names = [name for name in prediction.cluster_members[number] if name in controller.corpus.document]
        if names and not is_finished(controller.corpus, names, project.work.constraints):
            return controller.annotation.story_with(names[0])
    return None


def _do(controller: Controller, propose: Callable[[Project], Edit]) -> None:
    if controller.do(propose, Cause.ANSWER):
        controller.annotation.untick_all()
