"""Reads Cattan et al.'s layout: `dev.json` has each document's tokens, and `dev_events.json` the mentions."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from boe_gui.corpus import InputError, Layer, Token
from boe_gui.formats.reading.document_builder import PLAIN_SLOT, DocumentBuilder, letters
from boe_gui.formats.reading.parsed import FileBatch, InputFormat, ParsedDocument, ecb_topic, named_document
from boe_gui.formats.source.decoding import decoded, invalid, json_records, json_value

from .lines import opens_with

_TEXTS = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"[^"]+"\s*:\s*\[\s*\[\s*\d+\s*,\s*\d+\s*,\s*"')
_MENTIONS = re.compile(rb'"tokens_ids"\s*:')


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    doc_id: str
    m_id: str = ""
    tokens_ids: list[int] = Field(min_length=1)
    tokens: str = ""
    cluster_id: str | None = None
    cluster_desc: str = ""
    topic: str = ""


def _read(batch: FileBatch) -> Iterator[ParsedDocument]:
    texts = batch.where(lambda _, content: _TEXTS.match(content))
    builders = {builder.name: builder for builder in texts.each(_read_texts)}
    # `dev_mixed.json` repeats the events and the entities, and does not say which is which.
    lists = batch.where(
        lambda path, _: (
            path not in texts.files
            and not (
                path.endswith("_mixed.json") and path.replace("_mixed.json", "_events.json") in batch.files
            )
        )
    )
    if not builders:
        batch.problems.extend(
            f"{path}: Cattan et al.'s mentions need their texts. Put the file (such as dev.json) beside them."
            for path in lists.files
        )
        return
    # Of an event and an entity with the same words, the event stays.
    for layer, where, record in sorted(lists.each(_read_mentions), key=lambda one: one[0] is Layer.ENTITIES):
        builder = builders.get(named_document(record.doc_id))
        if builder is None or not all(map(builder.token, record.tokens_ids)):
            batch.report.lose_mention(where, f"“{record.doc_id[:60]}” has no such tokens")
        elif letters(record.tokens) not in ("", letters(found := builder.words(record.tokens_ids))):
            batch.report.lose_mention(where, f"its token ids point at “{found}”, not at “{record.tokens}”")
        else:
            label = record.cluster_id and f"{layer.noun}{record.cluster_id}"
            builder.add_mention(where, record.tokens_ids, PLAIN_SLOT[layer], label, source_id=record.m_id)
            builder.topic = builder.topic or record.topic
            builder.chain_names |= {label: record.cluster_desc} if label and record.cluster_desc else {}
    yield from (builder.finished() for builder in builders.values())


def _read_texts(path: str, content: bytes, batch: FileBatch) -> Iterator[DocumentBuilder]:
    """A token is its sentence, its id, its word, and whether its sentence was validated."""
    adapter = TypeAdapter(dict[str, list[tuple[int, int, str, bool]]])
    try:
        documents = adapter.validate_python(json_value(path, decoded(path, content)))
    except ValidationError as error:
        raise invalid(path, error) from error
    for written, rows in documents.items():
        name = named_document(written)
        builder = DocumentBuilder(path, name, ecb_topic(name), batch.report)
        for sentence, token_id, word, _ in rows:
            builder.add_token(Token(token_id, sentence, word), path)
        if not all(is_validated for *_, is_validated in rows):
            builder.used = frozenset(sentence for sentence, *_, is_validated in rows if is_validated)
        if rows:
            yield builder


def _read_mentions(path: str, content: bytes, batch: FileBatch) -> Iterator[tuple[Layer, str, _Record]]:
    def lose(error: InputError) -> None:
        batch.report.lost_mentions.append(f"{error} It was left out.")

    records = []
    for where, fields in json_records(path, decoded(path, content), lose):
        try:
            records.append((where, _Record.model_validate(fields)))
        except ValidationError as error:
            lose(invalid(where, error))
    name = PurePosixPath(path).name.casefold()
    layer = next((layer for layer in Layer if layer.value in name), None)
    layer = layer or batch.layer(name, (record.tokens for _, record in records))
    return ((layer, where, record) for where, record in records)


FORMAT = InputFormat(lambda content: bool(_TEXTS.match(content)) or opens_with(content, _MENTIONS), _read)
