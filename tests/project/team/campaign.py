"""Simulated annotators, who know gold and make seeded mistakes, and an adjudicator who makes none."""

from boe_gui.corpus import Layer, Slot
from boe_gui.corpus.labels import grouped
from boe_gui.project.edits import confirmations, corrections, moves
from boe_gui.project.runs import running
from boe_gui.project.team import adjudication
from boe_gui.project.team.comparison import Kind
from boe_gui.project.team.standing import Standing


def partition(labels):
    return {frozenset(members) for members in grouped(labels).values()}


def gold_chains(source, names, layer=Layer.EVENTS):
    """By mention id."""
    corpus = source.only(names).in_layer(layer)
    return {span.first_id: label for span, label in corpus.gold.chains(corpus.documents).items()}


def prediction(project, layer=Layer.EVENTS):
    return running.resolution_of(project.request(layer)).prediction


def annotate(project, source, mistakes=()):
    """Builds gold's chains, makes the mistakes, and confirms every story."""
    for chain in grouped(gold_chains(source, project.source.document)).values():
        project.do(moves.move(project.work, chain))
    for mistake in mistakes:
        project.do(mistake(project))
    for story in prediction(project).cluster_members.values():
        project.do(confirmations.confirm_story(project.work, prediction(project), story[0]))


def mistakes(source, names, random, count):
    """Each is in another chain, so that none hides or undoes another."""
    chains = list(grouped(gold_chains(source, names)).values())
    random.shuffle(chains)
    made = []
    while len(made) < count:
        chain, other = chains.pop(), chains.pop()
        key = random.choice(chain)

        def mention(project, key=key):
            return project.work.corpus.mention(key)

        made.append(
            random.choice(
                [
                    lambda project, key=key, other=other: moves.move(project.work, [key], other),
                    lambda project, mention=mention: corrections.delete(project.work, [mention(project)]),
                    lambda project, mention=mention: corrections.mark(
                        project.history, [mention(project).span], Slot.TIME
                    ),
                    lambda project, mention=mention: corrections.set_subtype(
                        project.work, [mention(project)], "ACTION_GENERIC"
                    ),
                    lambda project, mention=mention: corrections.move_end(
                        project.work, mention(project), start=False, outward=True
                    ),
                ]
            )
        )
    return made


def right_person(standing, conflict, source):
    """Whose version is gold's, if anyone's."""
    if conflict.kind is Kind.MENTION:
        site = conflict.sites[0]
        gold = source.mention(site.forms[0].id)
        return next(
            person
            for person, claim in site.claims.items()
            if claim[1:4] == (gold.tokens, gold.slot, gold.tag)
        )
    label = gold_chains(source, source.document)
    for person, chains in conflict.chains.groups.items():
        labels = [{label[standing.id_of(site)] for site in chain} for chain in chains]
        if all(len(each) == 1 for each in labels) and len(set().union(*labels)) == len(labels):
            return person
    return None


def adjudicate(project, source):
    """Returns the number of decisions."""
    decisions = 0
    while (standing := Standing(project.work)).open_conflicts:
        conflict = standing.open_conflicts[0]
        project.do(adjudication.take(standing, conflict, right_person(standing, conflict, source)))
        decisions += 1
    return decisions
