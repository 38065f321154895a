"""`boe stats`"""

from collections import Counter

from boe_gui.cli import options
from boe_gui.cli.console import print_json, progress_bar
from boe_gui.cli.opening import opened
from boe_gui.corpus import Slot
from boe_gui.formats.reading.options import DEFAULTS, ReadingOptions


def stats(
    source: options.SourceOrSample = None,
    topics: options.Topics = None,
    all_sentences: options.AllSentences = False,
    detect: options.Detect = False,
    reading: ReadingOptions = DEFAULTS,
    as_json: options.AsJson = False,
) -> None:
    """Count the topics, documents, mentions and gold event chains."""
    project = opened(source, topics, all_sentences, reading, detect=detect)
    if detect:
        with progress_bar() as progress:
            project.detect(progress)
    corpus = project.chosen()
    slots = Counter(mention.slot for document in corpus.documents for mention in document.used_mentions)
    chains = len(set(corpus.gold.chains(corpus.documents).values())) if corpus.gold else None
    sentences = "validated" if corpus.validated else "all"
    if as_json:
        counts = {"topics": len(corpus.topics), "documents": len(corpus.documents)}
        mentions = {slot.value: slots[slot] for slot in Slot}
        print_json({**counts, "mentions": mentions, "event_chains": chains, "sentences": sentences})
        return
    rows = {
        "Topics": len(corpus.topics),
        "Documents": len(corpus.documents),
        "Sentences": sentences,
        **{f"{slot.label.capitalize()} mentions": slots[slot] for slot in Slot},
        "Event chains": "no gold" if chains is None else chains,
    }
    for label, value in rows.items():
        print(f"{label:20}{value:>10}")
