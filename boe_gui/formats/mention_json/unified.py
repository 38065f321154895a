"""The unified layout of Zhukova et al.: `dataset.conll` holds the text, and mention records point into it.

A document's key is `topic/story/id`. The topic serves for choosing documents, and the story is not read.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from boe_gui.corpus import Document, Mention, Span, Token
from boe_gui.corpus.errors import fault
from boe_gui.corpus.prose import prose
from boe_gui.formats.reading.heading import with_heading
from boe_gui.formats.reading.parsed import FileBatch, ParsedDocument, document_name
from boe_gui.formats.source import limits
from boe_gui.formats.source.decoding import decoded

from .records import NO_CHAIN, Record, letters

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


def names_by_key(keys: Iterable[str]) -> dict[str, str]:
    """A document is named by its id, or by its whole key where ids repeat. ECB+'s keep their usual names."""
    ids = {key: key.split("/", 2)[-1] for key in keys}
    uses = Counter(ids.values())
    return {
        key: f"{ecb[1]}_{ecb[3]}{ecb[2]}"
        if (ecb := _ECB_KEY.fullmatch(key))
        else document_name(own if uses[own] == 1 else key.replace("/", "_"))
        for key, own in ids.items()
    }


def documents(texts: FileBatch, records: Sequence[Record]) -> Iterator[ParsedDocument]:
    words = {key: (path, own) for path, key, own in texts.each(_read_text)}
    by_key: dict[str | None, list[Record]] = {}
    for record in records:
        if record.conll_doc_key in words:
            by_key.setdefault(record.conll_doc_key, []).append(record)
        else:
            texts.problems.append(f"{record.where}: its document is not in the text. It was left out.")
    for done, (key, name) in enumerate(names_by_key(words).items()):
        texts.progress("Reading documents", done, len(words))
        path, own = words[key]
        yield _document(path, name, key.partition("/")[0], own, by_key.get(key, []), texts.problems)


def _read_text(path: str, content: bytes, batch: FileBatch) -> Iterator[tuple[str, str, _Words]]:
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


def _document(
    path: str, name: str, topic: str, words: _Words, records: Sequence[Record], problems: list[str]
) -> ParsedDocument:
    tokens = {place: Token(n, place[0], words[place]) for n, place in enumerate(sorted(words), start=1)}
    mentions: dict[Span, Mention] = {}
    labels: dict[str, str] = {}
    names: dict[str, str] = {}
    for record in sorted(records, key=lambda record: record.slot != "action"):
        ids = _token_ids(record, tokens)
        if not ids or not record.slot:
            problems.append(f"{record.where}: its token numbers miss “{record.tokens_str}”. It was left out.")
            continue
        span, label = Span(name, ids), None if record.coref_chain in NO_CHAIN else record.coref_chain
        if span not in mentions:
            mentions[span] = Mention(span.first_id, name, ids, record.slot, source_id=record.mention_id or "")
            labels.update({span.first_id: label} if label else {})
            names.update({label: record.description} if label and record.description else {})
        elif (mentions[span].slot, labels.get(span.first_id)) != (record.slot, label):
            problems.append(f"{record.where}: another mention has the same words. It was left out.")
    document = with_heading(
        Document(name, tuple(tokens.values()), tuple(mentions[s] for s in sorted(mentions)))
    )
    return ParsedDocument(path, _with_whole_title(document, records), topic, labels, names)


def _token_ids(record: Record, tokens: Mapping[tuple[int, int], Token]) -> tuple[int, ...]:
    """Empty unless the record's numbers lead to its words.

    The numbers of a mention that runs into the next sentence start again there.
    """
    sentence, found = record.sent_id or 0, []
    for before, number in zip((-1, *record.tokens_number), record.tokens_number, strict=False):
        sentence += number <= before
        if (sentence, number) not in tokens:
            return ()
        found.append(tokens[sentence, number])
    agrees = letters("".join(token.text for token in found)) == letters(record.tokens_str.replace("//n", ""))
    return tuple(token.id for token in found) if agrees or not record.tokens_str else ()


def _with_whole_title(document: Document, records: Sequence[Record]) -> Document:
    """`doc` spells a headline out, where the sentence splitter may have cut it short or run past it."""
    spelt = (records[0].doc or "").split("_") if records else []
    for start in (0, 1):  # the date may come first
        tokens = document.tokens[start : start + len(spelt)]
        if len(spelt) > 1 and [token.text for token in tokens] == spelt:
            return replace(document, title=prose(document, tokens).text)
    return document
