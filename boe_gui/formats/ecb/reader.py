"""Reads ECB+ and Event StoryLine XML: a markable's tag gives its slot, and relations chain the markables."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath

from boe_gui.corpus import Slot
from boe_gui.formats.reading.heading import with_stored_heading
from boe_gui.formats.reading.parsed import FileBatch, InputFormat, ParsedDocument, ecb_topic

from . import cat_xml
from .cat_xml import CatFile
from .cat_xml import Element as Element

SLOT_BY_PREFIX = {
    "ACTION": Slot.ACTION,
    "NEG": Slot.ACTION,
    "TIME": Slot.TIME,
    "LOC": Slot.LOCATION,
    "HUMAN": Slot.HUMAN,
    "NON_HUMAN": Slot.NON_HUMAN,
}


@lru_cache(maxsize=256)
def slot_of_tag(tag: str) -> Slot | None:
    return next((slot for prefix, slot in SLOT_BY_PREFIX.items() if tag.upper().startswith(prefix)), None)


def local_label(doc: str, relation_id: str) -> str:
    """The label of a chain that stays inside one document."""
    return f"{doc}/{relation_id}"


def _read_file(path: str, content: bytes, batch: FileBatch) -> Iterator[ParsedDocument]:
    file = CatFile(path, content)

    def left_out(markable: Element, cause: str = "has the same words as another mention") -> None:
        batch.report.lose_mention(f"{path}, line {markable.sourceline}", f"<{markable.tag}> {cause}")

    def slot_of(markable: Element) -> Slot | None:
        slot = slot_of_tag(markable.tag)
        if slot is None:
            left_out(markable, "is not one of the five slots")
        return slot

    document = file.document(slot_of, left_out)
    if heading := file.root.get("heading"):
        document = with_stored_heading(document, heading, path)
    by_m_id, names = _chains(file)
    labels = {m.id: by_m_id[m.source_id] for m in document.mentions if m.source_id in by_m_id}
    topic = ecb_topic(file.name) or PurePosixPath(path).parent.name
    yield ParsedDocument(path, document, topic, labels, names, takes_sentence_list=True)


def _chains(file: CatFile) -> tuple[dict[str, str], dict[str, str]]:
    """Chain labels by m_id, and names by chain label."""
    labels: dict[str, str] = {}
    names = {}
    for relation in file.root.iterfind("Relations/*"):
        if relation.tag not in ("CROSS_DOC_COREF", "INTRA_DOC_COREF"):
            continue
        key = "note" if relation.tag == "CROSS_DOC_COREF" else "r_id"
        label = relation.get(key, "").strip()
        if not label:
            raise file.fault(relation, f"<{relation.tag}> has no {key}, which names its chain")
        if key == "r_id":
            label = local_label(file.name, label)
        for end in relation.iterchildren("source", "target"):
            markable, m_id = file.pointed_at(end), end.get("m_id", "")
            if labels.setdefault(m_id, label) != label and len(markable):
                raise file.fault(end, f"mention {m_id} is in two chains")
            if description := markable.get("TAG_DESCRIPTOR"):
                names[label] = description
    return labels, names


FORMAT = InputFormat(cat_xml.recognises, lambda batch: batch.each(_read_file))
