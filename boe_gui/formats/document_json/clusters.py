"""Reads e2e-coref's `.jsonlines`: `sentences` of words, and `clusters` of spans, by place in the document."""

import re
from collections.abc import Iterator

from pydantic import BaseModel, ConfigDict, Field

from boe_gui.corpus import InputError
from boe_gui.formats.reading.document_builder import PLAIN_SLOT, DocumentBuilder
from boe_gui.formats.reading.parsed import FileBatch, InputFormat, ParsedDocument, ecb_topic, named_document

from .lines import opens_with, validated

_KEYS = re.compile(rb'"doc_key"\s*:|"clusters"\s*:\s*\[\s*\[\s*\[')


class _Document(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    doc_key: str = Field(pattern=r"\S")
    sentences: list[list[str]]
    clusters: list[list[tuple[int, int]]] = []  # the first and the last token of each mention
    subtoken_map: list[int] | None = None


def _read_file(path: str, content: bytes, batch: FileBatch) -> Iterator[ParsedDocument]:
    for where, record in validated(path, content, _Document, batch):
        if record.subtoken_map is not None:
            raise InputError(
                f"{where}: this e2e-coref file has word pieces, not words. Open the CoNLL it came from."
            )
        name = named_document(record.doc_key)
        builder = DocumentBuilder(path, name, ecb_topic(name), batch.report)
        builder.add_sentences(record.sentences, where)
        mentions = []
        for number, cluster in enumerate(record.clusters):
            for first, last in cluster:
                if 0 <= first <= last < len(builder.tokens):
                    mentions.append((builder.ids_between(first, last + 1, where), f"{name}/cluster {number}"))
                else:
                    batch.report.lose_mention(where, f"the span [{first}, {last}] lies outside the document")
        if mentions:
            slot = PLAIN_SLOT[batch.layer("e2e-coref JSON", map(builder.words, (ids for ids, _ in mentions)))]
            for token_ids, label in mentions:
                builder.add_mention(where, token_ids, slot, label)
        if builder.tokens:
            yield builder.finished()


FORMAT = InputFormat(
    lambda content: opens_with(content, _KEYS) and b'"sentences"' in content,
    lambda batch: batch.each(_read_file),
)
