"""Makes one project of several, whatever their order."""

from collections.abc import Sequence
from dataclasses import replace

from boe_gui.corpus import Corpus
from boe_gui.project.additions import Addition, with_documents
from boe_gui.project.project import Project

from .collecting import collect
from .returned import Returned, check_documents


def merged(returned: Sequence[Returned], author: str = "") -> Project:
    """In memory. It continues the input that handed out or collected the others, if there is one."""
    ranked = sorted(returned, key=_rank, reverse=True)
    first, others = ranked[0], ranked[1:]
    leads = [each for each in ranked if not each.project.packet]
    continues = bool(first.project.work.marks.team.versions) or (len(leads) == 1 and len(ranked) > 1)
    project = first.project if continues else _unedited(first.project)
    project.author = author
    origin = first.project.packet.origin if first.project.packet else None
    for addition in extra_documents(project.source, others, origin):
        project.add(addition)
    if edit := collect(project.history, None, others if continues else ranked, first.path.stem):
        project.do(edit)
    return project


def extra_documents(
    corpus: Corpus, returned: Sequence[Returned], origin: str | None = None
) -> list[Addition]:
    """Checks the projects, and gives the documents only they hold. Packets of one `origin` may differ."""
    additions = []
    for each in returned:
        packet, theirs = each.project.packet, each.project.source
        check_documents(corpus, each, may_be_apart=packet is not None and packet.origin == origin)
        if extra := theirs.document.keys() - corpus.document.keys():
            additions.append(with_documents(corpus, theirs.only(extra), skips_reprints=False))
            corpus = additions[-1].corpus
    return additions


def _rank(returned: Returned) -> tuple[object, ...]:
    """By content alone, so that the order of the files changes nothing."""
    project = returned.project
    return (
        not project.packet,
        len(project.work.marks.team.history),
        len(project.source.documents),
        not (project.packet and project.packet.blind),
        [edit.id for edit in project.history.entries],
    )


def _unedited(project: Project) -> Project:
    if project.packet and project.packet.blind:
        return Project.of(replace(project.source, stories=()))
    contents = project.snapshot()
    return Project(
        replace(
            contents,
            source=replace(contents.source, stories=()),
            settings=replace(contents.settings, topics=None),
            edits=[],
            position=0,
            predictions={},
            packet=None,
        )
    )
