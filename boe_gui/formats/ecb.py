"""Reads ECB+ XML: tokens, markables that anchor to them, and relations that chain the markables."""

import re
import sys
from pathlib import PurePosixPath

from lxml import etree

from boe_gui.corpus import Document, InputError, Mention, Slot, Span, Token
from boe_gui.corpus.topics import ECB_NAME

from . import limits
from .annotated import Annotated

SLOT_BY_PREFIX = {
    "ACTION": Slot.ACTION,
    "NEG": Slot.ACTION,
    "TIME": Slot.TIME,
    "LOC": Slot.LOCATION,
    "HUMAN": Slot.HUMAN,
    "NON_HUMAN": Slot.NON_HUMAN,
}

Element = etree._Element


def slot_of_tag(tag: str) -> Slot | None:
    return next((slot for prefix, slot in SLOT_BY_PREFIX.items() if tag.upper().startswith(prefix)), None)


def local_label(doc: str, relation_id: str) -> str:
    """The label of a chain that stays inside one document."""
    return f"{doc}/{relation_id}"


def read(path: str, content: bytes) -> Annotated:
    root = parse(path, content)
    name = re.sub(r"(\.xml)+$", "", PurePosixPath(path).name, flags=re.IGNORECASE)
    tokens = read_tokens(path, root)
    markables: dict[str, Element] = {}
    for markable in root.iterfind("Markables/*"):
        if markables.setdefault(markable.get("m_id", ""), markable) is not markable:
            raise _fault(path, markable, f"m_id “{markable.get('m_id', '')}” is used twice")

    mentions: dict[Span, Mention] = {}
    problems = []
    for m_id, markable in markables.items():
        span = Span(name, read_anchors(path, markable, tokens))
        if not span.tokens:
            continue  # an instance: it names a chain
        slot = slot_of_tag(markable.tag)
        if slot is None or span in mentions:
            cause = (
                "is not one of the five slots" if slot is None else "has the same words as another mention"
            )
            problems.append(f"{path}, line {markable.sourceline}: <{markable.tag}> {cause}; it was left out.")
            continue
        tag = sys.intern(markable.tag)
        mentions[span] = Mention(
            span.first_id, name, span.tokens, slot, tag, m_id, lemma=markable.get("lemma")
        )

    labels, names = _read_chains(path, name, root, markables)
    numbered = ECB_NAME.fullmatch(name)
    return Annotated(
        Document(name, tuple(tokens.values()), tuple(mentions.values()), source_id=root.get("doc_id", "")),
        numbered["topic"] if numbered else PurePosixPath(path).parent.name,
        {
            mention.id: labels[mention.source_id]
            for mention in mentions.values()
            if mention.source_id in labels
        },
        names,
        tuple(problems),
    )


def parse(path: str, content: bytes) -> Element:
    if len(content) > limits.XML_BYTES:
        raise InputError(f"{path}: larger than {limits.XML_BYTES // limits.MEGABYTE} MB.")
    if not content.strip():
        raise InputError(f"{path}: the file is empty.")
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)  # type: ignore[arg-type]
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
        raise InputError(f"{path}, line {error.lineno}: not well-formed XML ({cause}).") from error
    if root.tag != "Document":
        raise _fault(path, root, f"the top element is <{root.tag}>, where ECB+ has <Document>")
    return root


def read_tokens(path: str, root: Element) -> dict[int, Token]:
    tokens: dict[int, Token] = {}
    last = Token(-1, -1, "")
    for element in root.iterfind("token"):
        text = sys.intern(element.text or "")
        token = Token(_number(path, element, "t_id"), _number(path, element, "sentence"), text)
        if token.id <= last.id or token.sentence < last.sentence:
            raise _fault(path, element, f"token {token.id} repeats a t_id or is out of order")
        tokens[token.id] = last = token
        if len(tokens) > limits.DOCUMENT_TOKENS:
            raise InputError(f"{path}: more than {limits.DOCUMENT_TOKENS:,} tokens in one document.")
    if not tokens:
        raise _fault(path, root, "the document has no <token>")
    return tokens


def read_anchors(path: str, markable: Element, tokens: dict[int, Token]) -> tuple[int, ...]:
    anchors = {_number(path, anchor, "t_id") for anchor in markable.iterchildren("token_anchor")}
    if missing := [anchor for anchor in anchors if anchor not in tokens]:
        raise _fault(path, markable, f"<{markable.tag}> points at token {min(missing)}, which does not exist")
    return tuple(sorted(anchors))


def _read_chains(
    path: str, name: str, root: Element, markables: dict[str, Element]
) -> tuple[dict[str, str], dict[str, str]]:
    """Chain labels by m_id, and names by chain label."""
    labels: dict[str, str] = {}
    names = {}
    for relation in root.iterfind("Relations/*"):
        if relation.tag not in ("CROSS_DOC_COREF", "INTRA_DOC_COREF"):
            continue
        key = "note" if relation.tag == "CROSS_DOC_COREF" else "r_id"
        label = relation.get(key, "").strip()
        if not label:
            raise _fault(path, relation, f"<{relation.tag}> has no {key}, which names its chain")
        if key == "r_id":
            label = local_label(name, label)
        for end in relation.iterchildren("source", "target"):
            m_id = end.get("m_id", "")
            if m_id not in markables:
                raise _fault(path, end, f"<{end.tag}> points at m_id “{m_id}”, which does not exist")
            if labels.setdefault(m_id, label) != label and len(markables[m_id]):
                raise _fault(path, end, f"mention {m_id} is in two chains")
            if description := markables[m_id].get("TAG_DESCRIPTOR"):
                names[label] = description
    return labels, names


def _number(path: str, element: Element, attribute: str) -> int:
    try:
        return int(element.get(attribute, ""))
    except ValueError:
        raise _fault(path, element, f"<{element.tag}> needs a number as its {attribute}") from None


def _fault(path: str, element: Element, cause: str) -> InputError:
    return InputError(f"{path}, line {element.sourceline}: {cause}.")
