"""Opens CoNLL with one token a row (our `conll` export, and Cattan et al.'s files) as a corpus of actions."""

import re
from collections.abc import Iterator

from boe_gui.corpus import InputError, Slot, Token
from boe_gui.formats.reading.chain_file import Naming
from boe_gui.formats.reading.document_builder import DocumentBuilder
from boe_gui.formats.reading.parsed import FileBatch, InputFormat, ParsedDocument, document_name
from boe_gui.formats.source.decoding import decoded

from . import chains as conll_chains

_HEADER = re.compile(rb"(?im)(^|\r|\xef\xbb\xbf)[ \t]*+#[ \t]*+begin[ _]++document")
_START_BYTES = 2048  # room for a title, but not for an article that quotes a header far down


def _recognises(content: bytes) -> bool:
    return bool(_HEADER.search(content, 0, _START_BYTES))


def _read_file(path: str, content: bytes, batch: FileBatch) -> Iterator[ParsedDocument]:
    file = conll_chains.parse(path, [line.strip() for line in decoded(path, content).split("\n")])
    if file.naming is not Naming.TOKEN_ENDS:
        raise InputError(
            f"{path}: its rows name {file.naming.value}, so it can be scored but not opened as a corpus. "
            "That needs one token a row, in the eight columns of a `conll` export."
        )
    batch.problems.extend(file.warnings)
    drafts: dict[str, DocumentBuilder] = {}
    places = []  # of each row's token in its document
    for done, row in enumerate(file.rows):
        if done % 1000 == 0:
            batch.progress("Reading documents", done, len(file.rows))
        if row.doc not in drafts:
            drafts[row.doc] = DocumentBuilder(path, document_name(row.doc), row.topic)
        draft = drafts[row.doc]
        places.append(len(draft.tokens))
        draft.add_token(Token(row.tokens[0], row.sentence or 0, row.word), f"{path}, line {row.line}")
    for mention in file.by_seniority():
        row = file.rows[mention.first]
        draft, where = drafts[row.doc], f"{path}, line {row.line}"
        token_ids = draft.ids_between(places[mention.first], places[mention.last] + 1, where)
        block, label = mention.chain
        if not draft.add_mention(token_ids, Slot.ACTION, f"{path}/{block}/chain {label}"):
            batch.problems.append(f"{where}: another mention has the same words. It was left out.")
    return (draft.finished() for draft in drafts.values())


FORMAT = InputFormat(_recognises, lambda batch: batch.each(_read_file))
