"""The XML of the CAT annotation tool, which ECB+, Event StoryLine and MEANTIME share."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from operator import and_, le, lt
from pathlib import PurePosixPath
from typing import Any

from lxml import etree

from boe_gui.corpus import Document, InputError, Mention, Slot, Span, Tokens
from boe_gui.corpus.errors import fault
from boe_gui.formats.reading.parsed import document_name
from boe_gui.formats.source import limits

Element = etree._Element

_START = re.compile(rb"(\xef\xbb\xbf)?\s*<")


def recognises(content: bytes) -> bool:
    return bool(_START.match(content)) and b"<Document" in content and b"<token" in content


class CatFile:
    """One parsed file: tokens, and markables that anchor to them."""

    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        self.name = document_name(re.sub(r"(?i)(\.xml)+$", "", PurePosixPath(path).name))
        self.root = _parse(path, content)
        if self.root.tag != "Document":
            raise self.fault(self.root, f"the top element is <{self.root.tag}>, where ECB+ has <Document>")
        self._query: Callable[[str], Any] = etree.XPathEvaluator(self.root, smart_strings=False, regexp=False)
        self.tokens = self._tokens()
        self._ids = set(self.tokens.ids)
        self.markables: dict[str, Element] = {}
        for markable in self.root.iterfind("Markables/*"):
            if self.markables.setdefault(markable.get("m_id", ""), markable) is not markable:
                raise self.fault(markable, f"m_id “{markable.get('m_id', '')}” is used twice")

    def document(
        self, slot_of: Callable[[Element], Slot | None], left_out: Callable[[Element], None]
    ) -> Document:
        """The markables that have words and a slot become mentions. Of two on one span, an action stays."""
        mentions: dict[Span, Mention] = {}
        for m_id, markable in self.markables.items():
            if len(markable) == 0:
                continue  # an instance: it names a chain
            span = Span(self.name, self._anchors(markable))
            if not span.tokens or (slot := slot_of(markable)) is None:
                continue
            if rival := mentions.get(span):
                replaces = slot is Slot.ACTION and rival.slot is not Slot.ACTION
                left_out(self.markables[rival.source_id] if replaces else markable)
                if not replaces:
                    continue
            tag = sys.intern(markable.tag)
            mentions[span] = Mention(
                span.first_id, self.name, span.tokens, slot, tag, m_id, lemma=markable.get("lemma")
            )
        return Document(
            self.name, self.tokens, tuple(mentions.values()), source_id=self.root.get("doc_id", "")
        )

    def pointed_at(self, end: Element) -> Element:
        """The markable that a relation's <source> or <target> names."""
        m_id = end.get("m_id", "")
        if m_id not in self.markables:
            raise self.fault(end, f"<{end.tag}> points at m_id “{m_id}”, which does not exist")
        return self.markables[m_id]

    def fault(self, element: Element, cause: str) -> InputError:
        return fault(self.path, element.sourceline, cause)

    def _tokens(self) -> Tokens:
        """XPath gives each column without a Python object for each element, which would cost the most."""
        count = int(self._query("count(token)"))
        limits.check_tokens(self.path, count)
        if not count:
            raise self.fault(self.root, "the document has no <token>")
        ids, sentences = self._column("t_id", count), self._column("sentence", count)
        rising = list(map(and_, map(lt, [-1, *ids], ids), map(le, [0, *sentences], sentences)))
        if not all(rising):
            place = rising.index(False)
            cause = f"token {ids[place]} repeats a t_id or is out of order"
            raise self.fault(self.root.findall("token")[place], cause)
        words = self._query("token/text()")
        if len(words) != count or self._query("token/*"):
            words = [element.text or "" for element in self.root.iterchildren("token")]
        return Tokens.from_columns(ids, sentences, words, [None] * count)

    def _column(self, attribute: str, count: int) -> list[int]:
        with suppress(ValueError):
            if len(numbers := list(map(int, self._query(f"token/@{attribute}")))) == count:
                return numbers
        return [self._number(element, attribute) for element in self.root.iterchildren("token")]

    def _anchors(self, markable: Element) -> tuple[int, ...]:
        anchors = {self._number(child, "t_id") for child in markable if child.tag == "token_anchor"}
        for anchor in anchors:
            if anchor not in self._ids:
                raise self.fault(markable, f"<{markable.tag}> points at token {anchor}, which does not exist")
        return tuple(sorted(anchors))

    def _number(self, element: Element, attribute: str) -> int:
        try:
            return int(element.get(attribute, ""))
        except ValueError:
            raise self.fault(element, f"<{element.tag}> needs a number as its {attribute}") from None


def _parse(path: str, content: bytes) -> Element:
    limits.check_size(path, len(content), limits.XML_BYTES)
    if not content.strip():
        raise InputError(f"{path}: the file is empty.")
    # libxml2 itself limits depth and the growth of entities. Outside entities are errors, never fetched.
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        remove_comments=True,
        remove_pis=True,
        remove_blank_text=True,  # between elements only: a token that is a space keeps it
        collect_ids=False,
    )
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? (use|try|see) (XML_PARSE_HUGE|xmlCtxt).*|, line \d+, column \d+$", "", error.msg)
        raise fault(path, error.lineno, f"not well-formed XML ({cause.strip()})") from error
