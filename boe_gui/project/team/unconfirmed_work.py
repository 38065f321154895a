"""What people did short of confirming: notes, names, lemmas, and decisions that stay proposals."""

from collections.abc import Container, Iterator, Sequence

from boe_gui.project.edits import operations
from boe_gui.project.edits.operations import Operation

from .returned import Returned
from .standing import Standing

_CARRIED = (
    operations.NameChain,
    operations.NameStory,
    operations.SetLemma,
    operations.SetFillers,
    operations.UseSentence,
    operations.SetEventValue,
    operations.SetMainEvent,
)
_DECISIONS = (operations.Link, operations.Unlink, operations.MoveMentions, operations.SetEntity)


def carried_over(
    returned: Sequence[Returned], new_edits: Container[str], standing: Standing
) -> Iterator[Operation]:
    """A decision about something that anyone has confirmed stays in its author's history alone."""
    work, people = standing.work, standing.comparison.people.values()
    mentions = {
        key for version in people for chains in version.chains.values() for chain in chains for key in chain
    }
    mentions.update(*(each.confirmed_chain_of for each in work.constraints_by_layer.values()))
    documents = {name for version in people for story in version.stories for name in story}
    documents.update(work.constraints.confirmed_story_of)
    notes = dict(work.marks.notes)
    guidelines = work.marks.team.guidelines
    for each, own in sorted(
        ((each, each.own) for each in returned if each.own), key=lambda pair: pair[1].line
    ):
        made = [(edit.id, operation) for edit in each.edits for operation in edit.operations]
        withdrawn = {operation.edit for _, operation in made if isinstance(operation, operations.Withdraw)}
        noted: dict[str, operations.Note] = {}
        for operation in (operation for key, operation in made if key in new_edits and key not in withdrawn):
            if isinstance(operation, operations.Note):
                noted[operation.mention or operation.doc] = operation
            elif (
                isinstance(operation, _CARRIED)
                or (isinstance(operation, _DECISIONS) and mentions.isdisjoint(operation.touches().mentions))
                or (
                    isinstance(operation, operations.MoveDocument)
                    and documents.isdisjoint((operation.doc, *operation.beside))
                )
            ):
                yield operation
        for key, note in noted.items():
            if note.text and note.text not in notes.get(key, ""):
                notes[key] = f"{notes.get(key, '')}\n{own.person}: {note.text}".strip()
                yield operations.Note(note.doc, note.mention, notes[key])
        if not guidelines and (guidelines := each.project.work.marks.team.guidelines):
            yield operations.SetGuidelines(guidelines)
