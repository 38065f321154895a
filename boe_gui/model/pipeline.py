"""The two steps, as in the paper's Figure 3."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from boe_gui.corpus import Constraints, Document, InputError, Progress, Span, silent
from boe_gui.corpus.chains import grouped
from boe_gui.language.lexicon import Lexicon

from .grouping import chain_mentions, cluster_documents, gather_edges
from .interface import Context, Links, Model, Step
from .result import Outcome, Result
from .templates import Filled, Template, fill_templates

MENTIONS_IN_A_CLUSTER = 100_000


def resolve(
    documents: Sequence[Document],
    model: Model,
    *,
    entities: Mapping[str, int] | None = None,
    constraints: Constraints | None = None,
    lexicon: Lexicon | None = None,
    previous: Result | None = None,
    progress: Progress = silent,
) -> Result:
    """`previous` only saves time: whatever the changes since then leave alone is not computed again."""
    lexicon = lexicon or (previous.context.lexicon if previous else Lexicon())
    context = Context({doc.name: doc for doc in documents}, lexicon, constraints or Constraints(), progress)
    entities = (entities or {}) if model.reads_entities else {}
    filled = fill_templates(documents, entities, lexicon, previous.filled if previous else None, progress)

    # Step 1: pairs of document templates → document clusters.
    document_links = _link_documents(model.document_step, filled, context, previous)
    cluster_of = cluster_documents(list(filled), document_links, context.constraints)

    # Step 2: pairs of sentence templates within each cluster → chains.
    mention_links = _link_mentions(model.sentence_step, filled, cluster_of, context, previous)
    templates = {template.key: template for each in filled.values() for template in each.sentence_templates}
    manual = (together.members for together in context.constraints.together)
    edges = gather_edges({key: at for at, key in enumerate(templates)}, mention_links.values(), manual)
    chain_of = chain_mentions(list(templates.values()), edges, context.constraints)

    outcome = _outcome(model, documents, entities, cluster_of, chain_of)
    context = replace(context, progress=silent)
    return Result(outcome, model, context, entities, filled, templates, document_links, mention_links, edges)


def _link_documents(
    step: Step | None, filled: Mapping[str, Filled], context: Context, previous: Result | None
) -> Links | None:
    if step is None:
        return None
    watched = replace(
        context, progress=lambda _, done, total: context.progress("Step 1: documents", done, total)
    )
    return step.link(
        [each.template for each in filled.values()], watched, previous.document_links if previous else None
    )


def _link_mentions(
    step: Step,
    filled: Mapping[str, Filled],
    cluster_of: Mapping[str, int],
    context: Context,
    previous: Result | None,
) -> dict[int, Links]:
    groups: dict[int, list[Template]] = {
        cluster: [template for name in names for template in filled[name].sentence_templates]
        for cluster, names in grouped(cluster_of).items()
    }
    if (largest := max(map(len, groups.values()), default=0)) > MENTIONS_IN_A_CLUSTER:
        raise InputError(
            f"A document cluster holds {largest:,} actions, and the limit is {MENTIONS_IN_A_CLUSTER:,}. "
            "Resolve fewer documents at once, or use the model plus."
        )
    links = {}
    for done, (cluster, templates) in enumerate(groups.items()):
        context.progress("Step 2: mentions", done, len(groups))
        links[cluster] = step.link(templates, context, _likest_run(templates, previous))
    return links


def _likest_run(templates: Sequence[Template], previous: Result | None) -> Links | None:
    if previous is None:
        return None
    was_in = previous.outcome.cluster_of
    votes = Counter(was_in[template.doc] for template in templates if template.doc in was_in)
    return previous.mention_links[votes.most_common(1)[0][0]] if votes else None


def _outcome(
    model: Model,
    documents: Sequence[Document],
    entities: Mapping[str, int],
    cluster_of: Mapping[str, int],
    chain_of: Mapping[str, int],
) -> Outcome:
    spans: dict[str, Span] = {action.id: action.span for document in documents for action in document.actions}
    read_entities = any(
        mention.id in entities for document in documents for mention in document.used_mentions
    )
    seen = set(model.training.documents)
    trained_on = sum(document.digest in seen for document in documents)
    return Outcome(model.name, cluster_of, chain_of, spans, read_entities, trained_on)
