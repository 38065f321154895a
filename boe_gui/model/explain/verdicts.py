"""Finds the first verdict that fits a pair, and the computation behind it."""

from boe_gui.corpus import Apart, Confirmed, Constraints, InputError, Placement, doc_of
from boe_gui.corpus.labels import components
from boe_gui.corpus.prose import mention_text
from boe_gui.model.grouping import cluster_documents
from boe_gui.model.judgement import Judgement
from boe_gui.model.resolution import Resolution
from boe_gui.model.templates import Template

from .explanation import Explanation, Verdict
from .routes import Hop, document_graph, mention_graph


def explain(resolution: Resolution, first: str, second: str) -> Explanation:
    """Takes two mention ids or two document names."""
    if first == second:
        raise InputError("That is the same one twice. Choose two different mentions or documents.")
    if first in resolution.filled and second in resolution.filled:
        return _explain_documents(resolution, first, second)
    if first in resolution.filled or second in resolution.filled:
        raise InputError("A mention cannot be paired with a document. Choose two mentions or two documents.")
    return _explain_mentions(resolution, _template(resolution, first), _template(resolution, second))


def _template(resolution: Resolution, mention_id: str) -> Template:
    if mention_id in resolution.templates:
        return resolution.templates[mention_id]
    name = doc_of(mention_id) or mention_id
    document = resolution.context.documents.get(name)
    if document is None:
        raise InputError(f"{name} is not among the documents that were resolved.")
    mention = document.mention.get(mention_id)
    if mention is None:
        raise InputError(f"{name}: that mention was not there when the documents were resolved. Run again.")
    text = f"{name}: “{mention_text(document, mention.tokens)}”"
    if mention.slot.layer is not (layer := resolution.prediction.layer):
        raise InputError(
            f"{text} fills the {mention.slot.label} slot, and only {layer.mention_noun}s are linked in the "
            f"{layer} layer."
        )
    raise InputError(f"{text} is in sentence {document.sentence_of(mention)}, which is not in use.")


def _judge_documents(
    resolution: Resolution, first: str, second: str
) -> tuple[tuple[Template, Template], Judgement]:
    pair = resolution.filled[first].template, resolution.filled[second].template
    if (step := resolution.model.document_step) is None:
        return pair, Judgement(False, 0.0, "This model has no step 1.")
    return pair, step.judge(*pair, resolution.context, resolution.document_links)


def _placements(resolution: Resolution, *names: str) -> list[Placement]:
    """The moves of these documents, the latest first."""
    return [
        placement
        for placement in reversed(resolution.context.constraints.placements)
        if placement.doc in names
    ]


def _parting_move(resolution: Resolution, first: str, second: str) -> int | None:
    """The edit that parts two documents which step 1 had in one cluster."""
    placements, confirmed = (
        resolution.context.constraints.placements,
        resolution.context.constraints.confirmed_story_of,
    )
    if not (placements or confirmed):
        return None
    unedited = cluster_documents(list(resolution.filled), resolution.document_links, Constraints())
    if unedited[first] != unedited[second]:
        return None
    # Moving a third document can break the links that ran through it.
    others = [move for move in reversed(placements) if unedited.get(move.doc) == unedited[first]]
    stories = [confirmed[name] for name in (first, second) if name in confirmed]
    causes: list[Confirmed | Placement] = [*stories, *_placements(resolution, first, second), *others]
    return causes[0].edit if causes else None


def _explain_documents(resolution: Resolution, first: str, second: str) -> Explanation:
    pair, judgement = _judge_documents(resolution, first, second)
    same = resolution.prediction.cluster_of[first] == resolution.prediction.cluster_of[second]
    moves = _placements(resolution, first, second)
    edit = None
    route: tuple[Hop, ...] = ()
    stories = [resolution.context.constraints.confirmed_story_of.get(name) for name in (first, second)]
    if all(stories) or (not same and any(stories)):
        verdict, edit = Verdict.MANUAL, max(story.edit for story in stories if story)
    elif said := [
        move for move in moves if ({first, second} & set(move.beside) if same else not move.beside)
    ]:
        verdict, edit = Verdict.MANUAL, said[0].edit
    elif same and judgement.linked:
        verdict = Verdict.DIRECT
    elif same:
        verdict, route = Verdict.INDIRECT, document_graph(resolution).route(first, second)
    elif (edit := _parting_move(resolution, first, second)) is not None:
        verdict = Verdict.BLOCKED
    else:
        verdict = Verdict.REJECTED
    return Explanation(verdict, same, *pair, pair, judgement, route, edit)


def _explain_mentions(resolution: Resolution, first: Template, second: Template) -> Explanation:
    prediction = resolution.prediction
    same = prediction.chain_of[first.key] == prediction.chain_of[second.key]
    compared = prediction.cluster_of[first.doc] == prediction.cluster_of[second.doc]
    if compared:
        links = resolution.mention_links[prediction.cluster_of[first.doc]]
        judged, judgement = (
            (first, second),
            resolution.model.sentence_step.judge(first, second, resolution.context, links),
        )
    else:
        judged, judgement = _judge_documents(resolution, first.doc, second.doc)

    route: tuple[Hop, ...] = ()
    constraints = resolution.context.constraints
    moves = (constraints.last_move_of.get(side.key) for side in (first, second))
    moved = max((move.edit for move in moves if move), default=None)
    if (edit := deciding_edit(constraints, first.key, second.key, same)) is not None:
        verdict = Verdict.MANUAL
    elif same and compared and judgement.linked:
        verdict = Verdict.DIRECT
    elif same and moved is not None:
        verdict, edit = Verdict.MANUAL, moved
    elif same:
        verdict, route = Verdict.INDIRECT, _route(resolution, first.key, second.key)
    elif (edit := _parting_edit(resolution, first.key, second.key, moved)) is not None:
        verdict = Verdict.BLOCKED
    elif barrier := _barrier(resolution, first.key, second.key, compared and judgement.linked):
        verdict, edit = Verdict.BLOCKED, barrier.edit
    elif not compared:
        verdict, edit = Verdict.NOT_COMPARED, _parting_move(resolution, first.doc, second.doc)
    else:
        verdict = Verdict.REJECTED
    return Explanation(verdict, same, first, second, judged, judgement, route, edit)


def _route(resolution: Resolution, first: str, second: str) -> tuple[Hop, ...]:
    """It may run through a mention that a person has since taken out of the chain."""
    graph = mention_graph(resolution)
    return graph.within(set(resolution.prediction.chain_with(first))).route(first, second) or graph.route(
        first, second
    )


def _parting_edit(resolution: Resolution, first: str, second: str, moved: int | None) -> int | None:
    """The move or the confirmation that parts two mentions which the model's links join."""
    confirmed = resolution.context.constraints.confirmed_chain_of
    edit = next((confirmed[key].edit for key in (first, second) if key in confirmed), moved)
    if edit is None:
        return None
    labels = components(len(resolution.keys), resolution.edges.left, resolution.edges.right)
    return edit if labels[resolution.place[first]] == labels[resolution.place[second]] else None


def _separates(apart: Apart, ours: set[str], theirs: set[str]) -> bool:
    return any(
        not a.isdisjoint(apart.kept) and not b.isdisjoint(apart.moved)
        for a, b in ((ours, theirs), (theirs, ours))
    )


def deciding_edit(constraints: Constraints, first: str, second: str, same: bool) -> int | None:
    """The latest edit which says that two mentions are the same event, or that they are not."""
    ours, theirs = (constraints.confirmed_chain_of.get(key) for key in (first, second))
    if chain := ours or theirs:
        other = second if ours else first
        if (ours and theirs) or doc_of(other) not in chain.later:
            return max(each.edit for each in (ours, theirs) if each) if same == (ours is theirs) else None
    moves = [move for key in (first, second) if (move := constraints.last_move_of.get(key))]
    if same:
        edits = [link.edit for link in constraints.together if {first, second} <= set(link.members)]
        edits += [move.edit for move in moves if {first, second} <= {*move.members, *move.beside}]
    else:
        edits = [apart.edit for apart in constraints.apart if _separates(apart, {first}, {second})]
    return max((edit for edit in edits if all(edit >= move.edit for move in moves)), default=None)


def _barrier(resolution: Resolution, first: str, second: str, linked: bool) -> Apart | None:
    """The unlink that stands between two mentions which the model's links would have joined."""
    aparts = resolution.context.constraints.apart[::-1]
    if not aparts:
        return None
    labels = components(len(resolution.keys), resolution.edges.left, resolution.edges.right)
    label = labels[resolution.place[first]]
    if label != labels[resolution.place[second]] and not linked:
        return None
    chains = [set(resolution.prediction.chain_with(key)) for key in (first, second)]
    joined = {key for key, at in resolution.place.items() if labels[at] == label}
    between = (apart for apart in aparts if _separates(apart, *chains))
    further_off = (apart for apart in aparts if second in joined and _separates(apart, joined, joined))
    return next(between, None) or next(further_off, None)
