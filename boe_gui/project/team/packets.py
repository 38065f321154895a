"""Makes the small projects that are handed out to annotators."""

import hashlib
import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from boe_gui.corpus import Corpus, Gold, InputError, Progress, silent
from boe_gui.corpus.chains import entity_input
from boe_gui.formats.ecb.writer import file_names
from boe_gui.model.catalog import load_model
from boe_gui.model.model_file import model_to_bytes
from boe_gui.project.edits import operations
from boe_gui.project.edits.edit import Edit
from boe_gui.project.edits.operations import Operation
from boe_gui.project.edits.versions import Packet
from boe_gui.project.settings import Detection, Settings
from boe_gui.project.storage import parts
from boe_gui.project.storage.contents import Contents
from boe_gui.project.storage.store import SUFFIX, Store, check_new_project

Stories = Sequence[Sequence[str]]
_NOT_HANDED_ON = (
    operations.CollectWork,
    operations.SettleConflict,
    operations.ConfirmStory,
    operations.ReopenStory,
    operations.ReopenChain,
    operations.ReviewDocument,
    operations.MoveDocument,
)


def deal(stories: Stories, people: Sequence[str], shared: int) -> dict[str, list[Sequence[str]]]:
    """Gives each story to whoever has the fewest documents so far. `shared` of them go to two people."""
    dealt: dict[str, list[Sequence[str]]] = {person: [] for person in people}
    ranked = sorted(stories, key=len, reverse=True)
    doubled = {round(turn * len(ranked) / shared) for turn in range(shared)}  # large and small alike
    for at, story in enumerate(ranked):
        for person in sorted(people, key=lambda person: sum(map(len, dealt[person])))[: 1 + (at in doubled)]:
            dealt[person].append(story)
    return dealt


def hand_out(
    contents: Contents,
    dealt: Mapping[str, Stories],
    folder: Path,
    stem: str,
    *,
    blind: bool,
    keeps_mentions: bool = True,
    progress: Progress = silent,
) -> list[Path]:
    """Writes a project for each person. An earlier packet may hold work by now, so none is written over."""
    people = [person for person, stories in dealt.items() if stories]
    if not people:
        raise InputError("Give at least one story to someone.")
    names = file_names(f"{stem}-{person}" for person in people)
    paths = [folder / f"{name}{SUFFIX}" for name in names.values()]
    for path in paths:
        check_new_project(path)
    for done, (person, path) in enumerate(zip(people, paths, strict=True)):
        progress("Writing packets", done, len(people))
        made = packet_of(contents, person, dealt[person], blind=blind, keeps_mentions=keeps_mentions)
        Store.create(path, parts.everything(made)).close()
    return paths


def packet_of(
    contents: Contents, person: str, stories: Stories, *, blind: bool, keeps_mentions: bool = True
) -> Contents:
    """A blind packet holds the documents and the guidelines, with the source's mentions if it keeps them."""
    names = {name for story in stories for name in story}
    whole = contents.source
    source = replace(whole.only(names), problems=(), origins=(), stories=tuple(map(tuple, stories)))
    in_force = contents.edits[: contents.position]
    if blind:
        guidelines = [
            each
            for edit in in_force
            for each in edit.operations
            if isinstance(each, operations.SetGuidelines)
        ]
        made = Contents(
            source=_blinded(source, keeps_mentions),
            settings=Settings(all_sentences=contents.settings.all_sentences, detection=Detection.OFF),
            model=model_to_bytes(load_model("singleton")),
            edits=[Edit("Set the guidelines", (each,), ()).made_by("") for each in guidelines[-1:]],
        )
    else:
        made = Contents(
            source=_with_own_gold(source),
            settings=replace(contents.settings, topics=None),
            model=_adapted_model(contents),
            edits=list(_inherited(in_force, names)),
            detections={name: found for name, found in contents.detections.items() if name in names},
            tagger=contents.tagger,
        )
    origin = hashlib.sha256(
        "".join(document.digest for document in whole.documents if document.name not in whole.added).encode()
    ).hexdigest()[:16]
    packet = Packet(
        id=secrets.token_hex(8), origin=origin, person=person, blind=blind, inherited=len(made.edits)
    )
    return replace(made, position=len(made.edits), packet=packet)


def _adapted_model(contents: Contents) -> bytes:
    made = (each for edit in contents.edits[: contents.position] for each in edit.operations)
    adapted = {each.choice: each.model.encode() for each in made if isinstance(each, operations.AdaptModel)}
    return adapted.get(contents.model_choice, contents.model)


def _blinded(source: Corpus, keeps_mentions: bool) -> Corpus:
    documents = (
        source.documents if keeps_mentions else tuple(replace(doc, mentions=()) for doc in source.documents)
    )
    return replace(
        source,
        documents=documents,
        topic_of=dict.fromkeys(source.document, ""),
        gold_by_layer={},
        entities={},
        added=(),
    )


def _with_own_gold(source: Corpus) -> Corpus:
    gold = {}
    for layer, whole in source.gold_by_layer.items():
        if chain_of := {span: label for span, label in whole.chain_of.items() if span.doc in source.document}:
            gold[layer] = Gold(
                chain_of, {label: whole.names[label] for label in chain_of.values() if label in whole.names}
            )
    return replace(source, gold_by_layer=gold, entities=entity_input(source.documents, gold), added=())


def _inherited(edits: Sequence[Edit], names: set[str]) -> Iterator[Edit]:
    """The edits to these documents. Confirmed chains arrive as suggestions, for the annotator to confirm."""

    def handed_on(operation: Operation) -> Operation | None:
        if isinstance(operation, operations.SetGuidelines):
            return operation
        if isinstance(operation, _NOT_HANDED_ON) or names.isdisjoint(operation.touches().documents):
            return None
        if isinstance(operation, operations.ConfirmChain):
            return operations.MoveMentions(operation.members, (), operation.layer)
        return operation

    for edit in edits:
        if made := tuple(filter(None, map(handed_on, edit.operations))):
            yield replace(edit, operations=made)
