"""Lets the model learn from the confirmed work."""

from boe_gui.project.adapting import Adaptation, AdaptRequest
from boe_gui.ui.state.reruns import Cause

from .menus import Menus


def learn_from_work(menus: Menus) -> None:
    controller, request = menus.controller, AdaptRequest.of(menus.project)

    def use(made: Adaptation) -> None:
        if menus.project.model_choice != request.choice:
            controller.told.emit("You chose another model meanwhile, so what was learnt is not used.")
            return
        controller.do(lambda _: made.edit, Cause.REQUEST)
        report = " ".join(lesson.describe() for lesson in made.lessons)
        menus.notices.post("adapted", f"{report} Undo brings {request.model.name} back.")

    controller.jobs.start("adapt", request.run, use)
