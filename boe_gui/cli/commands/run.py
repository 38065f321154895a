"""`boe run`"""

from pathlib import Path
from typing import Annotated

import typer

from boe_gui.cli import options
from boe_gui.cli.console import print_json, warn
from boe_gui.cli.opening import opened, resolved
from boe_gui.cli.tables import print_scores
from boe_gui.corpus.wording import counted
from boe_gui.formats.reading.options import DEFAULTS, ReadingOptions
from boe_gui.project.export import export_run


def run(
    source: options.SourceOrSample = None,
    topics: options.Topics = None,
    all_sentences: options.AllSentences = False,
    layer: options.LayerName = None,
    model: options.ModelName = None,
    threshold: options.Threshold = None,
    story_threshold: options.StoryThreshold = None,
    detect: options.Detect = False,
    detect_entities: options.DetectEntities = False,
    out: Annotated[Path | None, typer.Option(help="Write the chains here.")] = None,
    format: options.Format = None,
    no_singletons: options.NoSingletons = False,
    unit: options.ScoreUnit = None,
    reading: ReadingOptions = DEFAULTS,
    jobs: options.Jobs = None,
    as_json: options.AsJson = False,
) -> None:
    """Resolve the documents, and score the chains where there is gold."""
    if format and not out:
        raise typer.BadParameter("--format needs --out.")
    project = opened(
        source,
        topics,
        all_sentences,
        reading,
        model=model,
        layer=layer,
        threshold=threshold,
        story_threshold=story_threshold,
        detect=detect,
        detect_entities=detect_entities,
        no_singletons=no_singletons,
        unit=unit,
        out=out,
    )
    made = resolved(project, jobs)
    if out:
        warn(*export_run(made, out, options.chosen_format(out, format)))
    prediction = made.prediction
    counts = {
        "documents": len(prediction.cluster_of),
        "clusters": len(prediction.cluster_members),
        "actions": len(prediction.chain_of),
        "chains": len(prediction.chain_members),
    }
    taggers = project.tags.taggers if made.request.detected else []
    if as_json:
        scores = made.scores.to_json() if made.scores else None
        print_json(
            {
                "model": prediction.model,
                "layer": prediction.layer,
                **counts,
                "taggers": taggers,
                "scores": scores,
            }
        )
        return
    nouns = ("document", "cluster", prediction.layer.mention_noun, "chain")
    print(f"Model {prediction.model}: " + ", ".join(map(counted, counts.values(), nouns)))
    for tagger in taggers:
        print(f"Mentions detected by: {tagger}")
    if made.scores:
        print()
        print_scores(made.scores)
    elif made.request.corpus.gold is None:
        print(f"The source {made.request.corpus.why_no_gold}, so there is no score.")
    else:
        print("None of these documents has gold chains, so there is no score.")
