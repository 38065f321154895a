"""Finds the documents and actions that hold some words, for narrowing a list of stories."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from boe_gui.corpus import Corpus, Document, Mention, Progress, Slot, silent
from boe_gui.corpus.prose import mention_text
from boe_gui.model.resolution import Prediction
from boe_gui.model.templates import sentence_slots

_SPACED_SIGN = re.compile(r" ([.,:'’-]) ?")


@dataclass(frozen=True, eq=False)
class Matches:
    documents: frozenset[str]
    mentions: frozenset[str]  # the ids of those in the corpus's layer


def find_matches(
    corpus: Corpus,
    prediction: Prediction | None,
    story_names: Mapping[int, str],
    chain_names: Mapping[int, str],
    query: str,
    progress: Progress = silent,
) -> Matches:
    """Every word of the query must occur, whole or as part of a word, in any case.

    A document is searched by its name, title, text and story's name; an action by its template and its
    chain's name. A document with a matching action matches too.
    """
    words = query.casefold().split()

    def holds(*texts: str) -> bool:
        text = "\n".join(texts).casefold()
        return all(word in text for word in words)

    story_of, chain_of = (prediction.cluster_of, prediction.chain_of) if prediction else ({}, {})
    documents, actions = set(), set()
    for done, document in enumerate(corpus.documents):
        progress("Filtering", done, len(corpus.documents))
        story = story_names.get(story_of.get(document.name, -1), "")
        in_text = holds(document.name, document.title, story, _text(document))
        for action in document.mentions_in(corpus.layer):
            name = chain_names.get(chain_of.get(action.id, -1), "")
            if (in_text or name or action.typed_fillers) and holds(name, *_fillers(document, action)):
                actions.add(action.id)
                documents.add(document.name)
        if in_text:
            documents.add(document.name)
    return Matches(frozenset(documents), frozenset(actions))


def _text(document: Document) -> str:
    # ECB+ splits "6.1" and "Jeffs's" into several tokens.
    return document.text or _SPACED_SIGN.sub(r"\1", " ".join(document.tokens.words))


def _fillers(document: Document, action: Mention) -> list[str]:
    """The other actions of its sentence are left out, or a search for one would list them all."""
    if action.slot is not Slot.ACTION:
        return [mention_text(document, action.tokens)]
    return [
        mention_text(document, filler.tokens) if isinstance(filler, Mention) else filler.text
        for filler in sentence_slots(document, action)
        if filler.slot is not Slot.ACTION or filler == action
    ]
