"""Reads mention JSON: WEC-Eng's, where a record holds its paragraph, and Barhom et al.'s, which has no text.

Only the fields of `Record` are read. The others, such as `subtopic` and `description`, give the chain away.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from pydantic import ValidationError

from boe_gui.corpus import Document, InputError, Mention, Span, Token
from boe_gui.formats.reading.parsed import FileBatch, InputFormat, ParsedDocument, document_name, ecb_topic
from boe_gui.formats.source import limits
from boe_gui.formats.source.decoding import invalid, json_records

from . import token_table, unified
from .records import NO_CHAIN, Passage, Record, letters

_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"')
_KEY = re.compile(rb'(?i)"(coref_chain|tokens_number)"\s*:')
_UNKNOWN_WORDS = "…"


def _recognises(content: bytes) -> bool:
    return bool(_START.match(content) and _KEY.search(content)) or any(
        table.recognises(content) for table in (token_table, unified)
    )


def _read(batch: FileBatch) -> Iterator[ParsedDocument]:
    """All files at once: Barhom et al. keep a document's events, entities and words in three."""
    tables = {path: content for path, content in batch.files.items() if token_table.recognises(content)}
    texts = {path: content for path, content in batch.files.items() if unified.recognises(content)}
    lists = {path: content for path, content in batch.files.items() if path not in tables | texts}
    if not lists:
        batch.problems.extend(
            f"{path}: open it with its mention JSON, as one folder." for path in tables | texts
        )
    words = dict(FileBatch(tables, batch.progress, batch.problems).each(token_table.read))
    records = list(FileBatch(lists, batch.progress, batch.problems).each(_records))

    if texts and lists:
        yield from unified.documents(FileBatch(texts, batch.progress, batch.problems), records)
        return
    by_name: dict[str, list[Record]] = {}
    for record in _without_predictions(_sound(records, batch.problems), batch.problems):
        by_name.setdefault(document_name(record.doc_id), []).append(record)
    bare = {own[0].path for name, own in by_name.items() if name not in words and not own[0].mention_context}
    batch.problems.extend(
        f"{path}: only the mentions' own words are known. For whole sentences, open a folder that also "
        "holds the token table (such as ECB_Test_corpus.txt)."
        for path in sorted(bare)
    )
    for done, (name, own) in enumerate(by_name.items()):
        batch.progress("Reading documents", done, len(by_name))
        try:
            yield _document(name, own, words.get(name, {}), batch.problems)
        except InputError as error:
            batch.problems.append(str(error))


def _records(path: str, content: bytes, batch: FileBatch) -> Iterator[Record]:
    for where, fields in json_records(path, content):
        batch.progress("Reading mentions", 0, 0)
        try:
            record = Record.model_validate({**fields, "where": where, "path": path})
        except ValidationError as error:
            batch.problems.append(f"{invalid(where, error)} It was left out.")
            continue
        yield record


def _sound(records: Sequence[Record], problems: list[str]) -> list[Record]:
    problems.extend(f"{r.where}: {cause}. It was left out." for r in records if (cause := _fault(r)))
    return [record for record in records if not _fault(record)]


def _fault(record: Record) -> str | None:
    context = record.mention_context
    if record.slot is None:
        return f"the mention_type “{record.mention_type}” is not one of the five slots"
    if not context:
        return "it has neither a mention_context nor a sent_id" if record.sent_id is None else None
    if max(record.positions) >= len(context):
        return f"token {max(record.positions)} lies outside its mention_context"
    found = " ".join(context[position] for position in record.positions)
    if record.tokens_str and letters(found) != letters(record.tokens_str):
        return f"its token numbers point at “{found}”, not at “{record.tokens_str}”"
    return None


def _without_predictions(records: Sequence[Record], problems: list[str]) -> Sequence[Record]:
    """A file of predicted mentions has no chains. Mixed with gold, its mentions would pass for singletons."""
    gold = {record.path for record in records if record.coref_chain not in NO_CHAIN}
    if not gold:
        return records
    for path in sorted({record.path for record in records} - gold):
        problems.append(f"{path}: left out, as it has no chains and the files beside it do. Open it alone.")
    return [record for record in records if record.path in gold]


def _document(
    name: str, records: Sequence[Record], table: token_table.Sentences, problems: list[str]
) -> ParsedDocument:
    by_passage: dict[Passage, list[Record]] = {(number, ()): [] for number in table}
    for record in records:
        by_passage.setdefault(record.passage, []).append(record)

    tokens: list[Token] = []
    mentions: dict[Span, Mention] = {}
    labels: dict[str, str] = {}
    for (number, context), own in sorted(by_passage.items()):
        first = tokens[-1].id + 1 if tokens else 1
        following = tokens[-1].sentence + 1 if tokens else 0
        if context:
            tokens += _paragraph(context, own, first, following)
        else:
            # Barhom et al. do not count the address that is sentence 0 of an `ecbplus` file.
            sentence = max(number + name.endswith("ecbplus"), following)
            tokens += _sentence(table.get(number, {}), own, first, sentence)
        limits.check_tokens(f"{records[0].path}, document “{name}”", len(tokens))
        for record in own:
            span = Span(name, tuple(sorted({first + position for position in record.positions})))
            label = None if record.coref_chain in NO_CHAIN else record.coref_chain
            if span not in mentions and record.slot:
                source_id = record.mention_id or ""
                mentions[span] = Mention(span.first_id, name, span.tokens, record.slot, source_id=source_id)
                labels.update({span.first_id: label} if label else {})
            elif (mentions[span].slot, labels.get(span.first_id)) != (record.slot, label):
                problems.append(f"{record.where}: another mention has the same words. It was left out.")
    document = Document(name, tuple(tokens), tuple(mentions[span] for span in sorted(mentions)))
    return ParsedDocument(records[0].path, document, ecb_topic(name) or records[0].topic or "", labels)


def _paragraph(words: Sequence[str], records: Sequence[Record], first: int, sentence: int) -> Iterator[Token]:
    """A sentence ends at a full stop that is a token of its own and lies inside no mention."""
    inside = {place for record in records for place in range(min(record.positions), max(record.positions))}
    for place, word in enumerate(words):
        yield Token(first + place, sentence, word)
        sentence += word in (".", "!", "?") and place not in inside


def _sentence(
    known: Mapping[int, str], records: Sequence[Record], first: int, sentence: int
) -> Iterator[Token]:
    """The token table's words, or else the mentions' own with an ellipsis for each gap."""
    words = dict(known)
    for record in records:
        written = record.tokens_str.split(" ")
        if len(written) != len(record.positions):
            written = [record.tokens_str] + [""] * (len(record.positions) - 1)
        for place, word in zip(record.positions, written, strict=True):
            words.setdefault(place, word)
        found = " ".join(words[place] for place in record.positions)
        if known and record.tokens_str and letters(found) != letters(record.tokens_str):
            raise InputError(
                f"{record.where}: the token table has “{found}” where “{record.tokens_str}” should be. "
                "The document was left out."
            )
    gaps = {place - 1: _UNKNOWN_WORDS for place in words if place and place - 1 not in words}
    return (Token(first + place, sentence, word) for place, word in sorted((words | gaps).items()))


FORMAT = InputFormat(_recognises, _read)
