"""Reads CorefUD CoNLL-U.

The rules followed here:
- `Entity=` in the last column holds `(fields` to open a mention, `eid)` to close it, or `(fields)`.
- `# global.Entity` names the fields. An `eid` holds through the file, as in udapi; a `GRP` in one `# newdoc`.
- A discontinuous mention comes in parts, `e1[1/2]` and `e1[2/2]`.
- Our own export is one `# newdoc`, with `# source_doc`, `# source_topic`, `# source_sentence` and `TokenId=`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from boe_gui.corpus import InputError, Slot, Token
from boe_gui.corpus.errors import fault
from boe_gui.formats.reading.document_builder import DocumentBuilder
from boe_gui.formats.reading.parsed import FileBatch, InputFormat, ParsedDocument, document_name, ecb_topic
from boe_gui.formats.source.decoding import decoded

_START = re.compile(
    rb"(\xef\xbb\xbf)?(?:\s*+#[^\r\n]*+)*+\s*+(1|1-\d+|0\.1)(\t[^\t\r\n]*+){9}([\r\n]|\Z)"
    rb"|(\xef\xbb\xbf)?\s*+# ?(newdoc|sent_id|global\.(Entity|columns))\b"
)
_WORD_ID = re.compile(r"[0-9]{1,9}(?P<kind>[.-][0-9]{1,9})?")
_MARK = re.compile(r"\([^()]++\)?|(?<![^()])[^()]++\)")
_PART = re.compile(r"(.*)\[([0-9]{1,4})/([0-9]{1,4})\]")
_SLOT_BY_TYPE = {
    "event": Slot.ACTION,
    "time": Slot.TIME,
    "place": Slot.LOCATION,
    "person": Slot.HUMAN,
    "organization": Slot.HUMAN,
}


@dataclass(eq=False)
class _Marked:
    draft: DocumentBuilder
    label: str
    line: int
    parts: int
    parts_closed: int = 0
    tokens: list[int] = field(default_factory=list)


class _Parser:
    def __init__(self, path: str) -> None:
        self.path = path
        self.line = 0
        self.drafts: dict[str, DocumentBuilder] = {}
        self.marked: list[_Marked] = []
        self.types: dict[str, str] = {}  # by chain label
        self._fields = ["eid", "etype", "head", "other"]
        self._newdocs = 0
        self._newdoc = ""
        self._comments: dict[str, str] = {}
        self._draft: DocumentBuilder | None = None  # None between sentences
        self._sentence = 0
        self._open: dict[str, list[tuple[_Marked, int]]] = {}  # by id as written, with the first word's place
        self._awaited: dict[str, list[_Marked]] = {}  # by the id of the part that is to come

    def feed(self, line: str) -> None:
        self.line += 1
        if not line.strip():
            self.end_sentence()
        elif line.startswith("#"):
            self._comment(line[1:])
        else:
            self._word(line.rstrip().split("\t"))

    def end_sentence(self) -> None:
        for waiting in self._open.values():
            if waiting:
                raise self._fault(
                    "a mention opens here and is not closed in its sentence", waiting[0][0].line
                )
        self._open.clear()
        if self._draft is not None:
            self._draft, self._comments = None, {}

    def end_file(self) -> None:
        self.end_sentence()
        for marked in self.marked:
            if marked.parts_closed < marked.parts:
                raise self._fault("a discontinuous mention starts here and lacks a part", marked.line)

    def _comment(self, comment: str) -> None:
        self.end_sentence()
        key, _, value = (part.strip() for part in comment.partition("="))
        if key in ("newdoc", "newdoc id"):
            self._newdocs += 1
            self._newdoc = value or f"{PurePosixPath(self.path).stem}_{self._newdocs}"
            if document_name(self._newdoc) in self.drafts:
                raise self._fault(f"the document “{value}” begins a second time")
        elif key == "global.Entity":
            self._fields = value.split("-")
            if not {"eid", "GRP"} & set(self._fields):
                raise self._fault("global.Entity names no eid")
        self._comments[key] = value

    def _word(self, columns: list[str]) -> None:
        number = _WORD_ID.fullmatch(columns[0])
        if len(columns) != 10 or not number:
            raise self._fault("expected a word's number and nine more columns, separated by tabs")
        if number[0] == "1" and self._sentence_has_words():
            self.end_sentence()  # the empty line between two sentences was lost
        draft = self._draft or self._begin_sentence()
        misc = {key: value for key, _, value in (item.partition("=") for item in columns[9].split("|"))}
        place = len(draft.tokens)
        if not number["kind"]:  # neither a contraction's heading nor an empty node
            token_id = self._number(misc.get("TokenId"), draft.tokens[-1].id + 1 if draft.tokens else 1)
            draft.add_token(Token(token_id, self._sentence, columns[1]), f"{self.path}, line {self.line}")
        entity = misc.get("Entity", "")
        marks = _MARK.findall(entity)
        if "".join(marks) != entity:
            raise self._fault(f"“Entity={entity[:60]}” is not a list of brackets")
        for mark in marks:
            eid = self._open_mention(mark.strip("()"), draft, place) if mark.startswith("(") else mark[:-1]
            if mark.endswith(")"):
                self._close_mention(eid, draft)

    def _sentence_has_words(self) -> bool:
        return self._draft is not None and any(
            last.sentence == self._sentence for last in self._draft.tokens[-1:]
        )

    def _begin_sentence(self) -> DocumentBuilder:
        name = document_name(
            self._comments.get("source_doc") or self._newdoc or PurePosixPath(self.path).stem
        )
        topic = self._comments.get("source_topic") or ecb_topic(name)
        draft = self._draft = self.drafts.setdefault(
            name, DocumentBuilder(self.path, name or "document", topic)
        )
        following = draft.tokens[-1].sentence + 1 if draft.tokens else 0
        self._sentence = self._number(self._comments.get("source_sentence"), following)
        return draft

    def _open_mention(self, written: str, draft: DocumentBuilder, place: int) -> str:
        fields = dict(zip(self._fields, written.split("-"), strict=False))
        eid = fields.get("eid") or fields.get("GRP")
        if not eid:
            raise self._fault(f"“({written[:60]}” has no entity id")
        chain, part, parts = (
            (found[1], int(found[2]), int(found[3])) if (found := _PART.fullmatch(eid)) else (eid, 1, 1)
        )
        if not 1 <= part <= parts:
            raise self._fault(f"“{eid[:60]}” is not a part of a mention")
        if part == 1:
            scope = "" if "eid" in fields else f"{self._newdocs}/"
            marked = _Marked(draft, f"{self.path}/{scope}{chain}", self.line, parts)
            self.marked.append(marked)
        elif (waiting := self._awaited.get(eid)) and waiting[-1].draft is draft:
            marked = waiting.pop()
        else:
            raise self._fault(f"“{eid[:60]}” comes without the part before it")
        if kind := fields.get("etype") or fields.get("entity"):
            self.types.setdefault(marked.label, kind.lower())
        self._open.setdefault(eid, []).append((marked, place))
        return eid

    def _close_mention(self, eid: str, draft: DocumentBuilder) -> None:
        if not self._open.get(eid):
            raise self._fault(f"“{eid[:60]})” closes a mention that was not opened")
        marked, place = self._open[eid].pop()
        marked.tokens += draft.ids_between(place, len(draft.tokens), f"{self.path}, line {self.line}")
        marked.parts_closed += 1
        if marked.parts_closed < marked.parts:
            following = f"{eid.rpartition('[')[0]}[{marked.parts_closed + 1}/{marked.parts}]"
            self._awaited.setdefault(following, []).append(marked)

    def _number(self, written: str | None, default: int) -> int:
        if written is not None and not re.fullmatch(r"[0-9]{1,9}", written):
            raise self._fault(f"“{written[:60]}” should be a number")
        return default if written is None else int(written)

    def _fault(self, cause: str, line: int | None = None) -> InputError:
        return fault(self.path, line or self.line, cause)


def _read_file(path: str, content: bytes, batch: FileBatch) -> Iterator[ParsedDocument]:
    parser = _Parser(path)
    lines = decoded(path, content).split("\n")
    for line in lines:
        if parser.line % 1000 == 0:
            batch.progress("Reading documents", parser.line, len(lines))
        parser.feed(line)
    parser.end_file()
    if not any(draft.tokens for draft in parser.drafts.values()):
        raise InputError(f"{path}: there are no words.")
    if parser.marked and not parser.types:
        batch.problems.append(f"{path}: no mention has an entity type, so all are read as actions.")
    for marked in parser.marked:
        kind = parser.types.get(marked.label, "")
        slot = _SLOT_BY_TYPE.get(kind, Slot.NON_HUMAN) if parser.types else Slot.ACTION
        # A mention of empty nodes alone has no words to stand on.
        if marked.tokens and not marked.draft.add_mention(marked.tokens, slot, marked.label):
            batch.problems.append(
                f"{path}, line {marked.line}: another mention has the same words. It was left out."
            )
    return (draft.finished() for draft in parser.drafts.values() if draft.tokens)


FORMAT = InputFormat(lambda content: bool(_START.match(content)), lambda batch: batch.each(_read_file))
