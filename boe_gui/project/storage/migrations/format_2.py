"""Brings the edits of a format 2 project up to format 3.

An edit of format 2 is a list of operations, which were replayed on the corpus. Each becomes the effect that
it had. A packet's inherited edits become its first.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import takewhile
from typing import Any

from boe_gui.corpus import Progress
from boe_gui.decisions.effect import Effect, after
from boe_gui.decisions.merging.settling import settled_by
from boe_gui.decisions.merging.undoing import turning_step
from boe_gui.decisions.regrouping import as_given
from boe_gui.decisions.state import NOTHING, PastEdit
from boe_gui.project.detection import Tagging
from boe_gui.project.edits.edit import Edit, handed_out
from boe_gui.project.storage.contents import Contents, Packet
from boe_gui.project.storage.store import Sections

from .format_2_operations import Replay
from .format_2_team import Collecting, past_edit

_CONFIRMING = frozenset(("confirm", "confirm-story", "review-document"))
_NO_CORRECTIONS = _CONFIRMING | {
    *("keep", "accept", "reopen", "reopen-story", "name", "name-story", "note"),
    *("event-value", "main-event", "guidelines", "settle", "adapt"),
}


def upgraded(contents: Contents, sections: Sections, progress: Progress) -> Contents:
    own, settings = sections["project"], contents.settings
    old = [json.loads(sections["edit"][number + 1]) for number in range(len(sections["edit"]))]
    if not 0 <= contents.position <= len(old):
        raise ValueError("edits are missing")
    source = contents.source.with_all_sentences() if settings.all_sentences else contents.source
    replay = Replay(Tagging().applied(source, settings.detection, contents.detections), contents)
    edits: list[Edit] = []
    if "packet" in own:
        about = json.loads(own["packet"])
        inherited = _inherited(old[: about["inherited"]], about["person"])
        contents.packet = Packet(**about | {"inherited": frozenset(edit["id"] for edit in inherited)})
        edits.append(_start(replay, inherited, json.loads(own["source"])["stories"], contents.packet))
        old, contents.position = old[len(inherited) :], max(contents.position - len(inherited), 0) + 1
    collecting = Collecting(replay, contents)
    for done, edit in enumerate(old):
        progress("Migrating edits", done, len(old))
        before, operations = replay.decisions, edit["operations"]
        replay.apply(edit["id"], operations)
        if len(edits) + 1 == contents.position:
            replay.make_exact()
        collecting.apply(edit, edits, before)
        decisions = replay.decisions
        if decisions.conflicts:
            decisions = settled_by(decisions, Effect.between(before, decisions))
        effect = Effect.between(before, decisions).citing(len(edits) + 1)
        replay.decisions = after(before, [effect])
        is_correction = not _NO_CORRECTIONS.issuperset(each["kind"] for each in operations)
        made = Edit(edit["words"], effect, tuple(edit["about"]), is_correction, id=edit["id"])
        time = datetime.fromisoformat(edit["time"]) if edit.get("time") else None
        edits.append(replace(made, author=edit.get("author", ""), time=time))
    contents.edits, contents.steps = edits, [edit["id"] for edit in old]
    if contents.position < len(edits):
        last_in_force = edits[contents.position - 1].id if contents.position else ""
        contents.steps.append(turning_step(edits[-1].id, last_in_force))
    return contents


def _inherited(edits: Sequence[dict[str, Any]], person: str) -> list[dict[str, Any]]:
    """An annotator could undo inherited edits, and so put their own in those places."""

    def is_leads(edit: dict[str, Any]) -> bool:
        confirms = any(operation["kind"] in _CONFIRMING for operation in edit["operations"])
        return edit["author"] != person and not confirms

    return list(takewhile(is_leads, edits))


def _start(
    replay: Replay, inherited: Sequence[dict[str, Any]], stories: list[list[str]], packet: Packet
) -> Edit:
    for edit in inherited:
        replay.apply(edit["id"], edit["operations"])
    replay.make_exact()
    past: dict[str, PastEdit] = {
        edit["id"]: past_edit(edit["words"], edit["author"], edit["time"], edit["about"])
        for edit in inherited
    }
    first = handed_out(replace(replay.decisions, stories=as_given(stories), past=past), packet.inherited)
    replay.decisions = after(NOTHING, [first.effect])
    return first
