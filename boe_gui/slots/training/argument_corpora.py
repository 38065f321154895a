"""Reads X-AMR and WikiEvents, which give an event's arguments wherever in a document they stand."""

import csv
import json
import re
from collections.abc import Hashable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from boe_gui.corpus import Corpus, Document, Layer, Mention, Slot, Span, Token, Tokens
from boe_gui.slots.parsing.inputs import Role

_XAMR_COLUMNS = {Role.ACTOR: "arg0", Role.AFFECTED: "arg1", Role.PLACE: "argL", Role.TIME: "argT"}
_SLOTS = {
    "PER": Slot.HUMAN,
    "ORG": Slot.HUMAN,
    "GPE": Slot.LOCATION,
    "LOC": Slot.LOCATION,
    "FAC": Slot.LOCATION,
}
_ACTORS = (
    "Attacker Killer Injurer Perpetrator Communicator Transporter Jailer Investigator Giver "
    "Impeder Demonstrator JudgeCourt"
)
_AFFECTED = "Victim Target Detainee Defendant PassengerArtifact Artifact AcquiredEntity"
_WIKI_ROLES = {
    **dict.fromkeys(_ACTORS.split(), Role.ACTOR),
    **dict.fromkeys(_AFFECTED.split(), Role.AFFECTED),
    "Place": Role.PLACE,
}


class Annotated(NamedTuple):
    document: Document
    topic: str
    entity_of: Mapping[str, Hashable]  # by mention id
    arguments: Mapping[str, Mapping[Role, list[str]]]  # by action id, for each role that was looked for


def read_ecb(corpus: Corpus, xamr: Path) -> list[Annotated]:
    """The documents with their entity chains. Those that X-AMR covers have its arguments too."""
    with xamr.open(encoding="utf-8") as file:
        rows = {row["mention"]: row for row in csv.DictReader(file, delimiter="\t")}
    chain_of = corpus.gold_by_layer[Layer.ENTITIES].chain_of
    return [
        Annotated(
            document,
            corpus.topic_of[document.name],
            {m.id: chain_of.get(m.span, m.id) for m in document.entity_mentions},
            {m.id: _xamr_arguments(rows[str(m.span)]) for m in document.actions if str(m.span) in rows},
        )
        for document in corpus.documents
    ]


def _xamr_arguments(row: Mapping[str, str]) -> dict[Role, list[str]]:
    """A value such as `attack.01` is another event, and no participant."""
    return {
        role: [
            part for part in (row[column] or "").split("/") if part and not re.search(r"\.\d\d$|^NA$", part)
        ]
        for role, column in _XAMR_COLUMNS.items()
    }


def read_wikievents(folder: Path) -> Iterator[Annotated]:
    clusters = {record["doc_key"]: record["clusters"] for record in _records(folder / "dev_coref.jsonl")}
    for record in _records(folder / "dev_info.jsonl"):
        yield _wiki_document(record, clusters[record["doc_id"]])


def _records(path: Path) -> Iterator[Any]:
    return map(json.loads, path.read_text(encoding="utf-8").strip().split("\n"))


def _wiki_document(record: Any, clusters: list[list[str]]) -> Annotated:
    name = record["doc_id"]
    words = (
        (number, word[0]) for number, (sentence, _) in enumerate(record["sentences"]) for word in sentence
    )
    tokens = tuple(Token(at, number, text) for at, (number, text) in enumerate(words))
    mentions: dict[str, Mention] = {}

    def added(place: Any, slot: Slot) -> str:
        span = Span(name, tuple(range(place["start"], place["end"])))
        return mentions.setdefault(span.first_id, Mention(span.first_id, *span, slot)).id

    actions = [(added(event["trigger"], Slot.ACTION), event) for event in record["event_mentions"]]
    chain_of = {key: cluster[0] for cluster in clusters for key in cluster}
    entity_of: dict[str, Hashable] = {}
    wordings: dict[str, list[str]] = {}
    for entity in record["entity_mentions"]:
        chain = chain_of.setdefault(entity["id"], entity["id"])
        entity_of[added(entity, _SLOTS.get(entity["entity_type"], Slot.NON_HUMAN))] = chain
        wordings.setdefault(chain, []).append(entity["text"])
    arguments = {
        key: {
            role: [
                text
                for one in event["arguments"]
                if _WIKI_ROLES.get(one["role"]) is role
                for text in wordings[chain_of[one["entity_id"]]]
            ]
            for role in (Role.ACTOR, Role.AFFECTED, Role.PLACE)
        }
        for key, event in actions
    }
    return Annotated(Document(name, Tokens.of(tokens), tuple(mentions.values())), name, entity_of, arguments)
