"""The unified layout of Zhukova et al.: `dataset.conll` holds the text, and mention records point into it.

A document's key is `topic/story/id`. The topic serves for choosing documents, and the story is not read.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from boe_gui.corpus import Document, Slot, Token
from boe_gui.corpus.errors import fault
from boe_gui.corpus.prose import prose
from boe_gui.formats.reading.document_builder import DocumentBuilder, letters
from boe_gui.formats.reading.heading import with_heading
from boe_gui.formats.reading.parsed import FileBatch, ParsedDocument, document_name
from boe_gui.formats.source import limits
from boe_gui.formats.source.decoding import decoded

from .records import Record

_START = re.compile(
    rb"(\xef\xbb\xbf)?\s*+#begin document[^\r\n]*+\s++"
    rb"[^\t\r\n/]++/[^\t\r\n/]++/[^\t\r\n]++\t\d++\t\d++\t[^\t\r\n]*+\t[^\t\r\n]++\t*+[\r\n]"
)
_ROW = re.compile(r"([^\t]+)\t(\d{1,6})\t(\d{1,6})\t(.*)\t[^\t]+")
_ECB_KEY = re.compile(r"(\d+)/\1(ecb|ecbplus)/(\d+)")
_LINE_BREAKS = {"//n": "\n", "\\n": "\n"}

_Words = dict[tuple[int, int], str]  # by sentence and place in it


def recognises(content: bytes) -> bool:
    return bool(_START.match(content))


def ecb_name(key: str) -> str:
    """`36_1ecb` for the key `36/36ecb/1`; "" for a key of another corpus."""
    parts = _ECB_KEY.fullmatch(key)
    return f"{parts[1]}_{parts[3]}{parts[2]}" if parts else ""


def documents(
    texts: Mapping[str, tuple[str, _Words]], records: Sequence[Record], batch: FileBatch
) -> Iterator[ParsedDocument]:
    """`texts` has each document's path and words by its key. Where ids repeat, the whole key is the name."""
    by_key: dict[str, list[Record]] = {key: [] for key in texts}
    for record in records:
        if record.conll_doc_key in by_key:
            by_key[record.conll_doc_key].append(record)
        else:
            batch.report.lose_mention(record.where, "its document is not in dataset.conll")
    ids = {key: key.split("/", 2)[-1] for key in texts}
    uses = Counter(ids.values())
    for done, (key, (path, words)) in enumerate(texts.items()):
        batch.progress("Reading documents", done, len(texts))
        name = ecb_name(key) or document_name(ids[key] if uses[ids[key]] == 1 else key.replace("/", "_"))
        yield _document(DocumentBuilder(path, name, key.partition("/")[0], batch.report), words, by_key[key])


def read_text(path: str, content: bytes, batch: FileBatch) -> Iterator[tuple[str, str, _Words]]:
    found: dict[str, _Words] = {}
    for number, line in enumerate(decoded(path, content).split("\n"), start=1):
        if row := _ROW.fullmatch(line.strip()):
            words, place = found.setdefault(row[1], {}), (int(row[2]), int(row[3]))
            if place in words:
                raise fault(path, number, f"token {row[3]} of sentence {row[2]} is given twice")
            words[place] = _LINE_BREAKS.get(row[4], row[4])
            limits.check_tokens(path, len(words))
        elif line.strip() and not line.lstrip().startswith("#"):
            raise fault(path, number, "expected a document, sentence, number, word and chains")
        else:
            batch.progress("Reading words", 0, 0)
    return ((path, key, words) for key, words in found.items())


def _document(builder: DocumentBuilder, words: _Words, records: Sequence[Record]) -> ParsedDocument:
    tokens = {place: Token(n, place[0], words[place]) for n, place in enumerate(sorted(words), start=1)}
    builder.tokens += tokens.values()
    # Of an event and an entity with the same words, the event stays.
    for record in sorted(records, key=lambda record: record.slot is not Slot.ACTION):
        if token_ids := _token_ids(record, tokens):
            record.add_to(builder, token_ids)
        else:
            builder.report.lose_mention(record.where, f"its token numbers miss “{record.tokens_str}”")
    parsed = builder.finished()
    return replace(parsed, document=_with_whole_title(with_heading(parsed.document), records))


def _token_ids(record: Record, tokens: Mapping[tuple[int, int], Token]) -> list[int]:
    """Empty unless the record's numbers lead to its words.

    The numbers of a mention that runs into the next sentence start again there.
    """
    sentence, found = record.sent_id or 0, []
    for before, number in zip((-1, *record.tokens_number), record.tokens_number, strict=False):
        sentence += number <= before
        if (sentence, number) not in tokens:
            return []
        found.append(tokens[sentence, number])
    agrees = letters("".join(token.text for token in found)) == letters(record.tokens_str.replace("//n", ""))
    return [token.id for token in found] if agrees or not record.tokens_str else []


def _with_whole_title(document: Document, records: Sequence[Record]) -> Document:
    """`doc` spells a headline out, where the sentence splitter may have cut it short or run past it."""
    spelt = records[0].doc.split("_") if records else []
    for start in (0, 1):  # the date may come first
        tokens = document.tokens[start : start + len(spelt)]
        if len(spelt) > 1 and [token.text for token in tokens] == spelt:
            return replace(document, title=prose(document, tokens).text)
    return document
