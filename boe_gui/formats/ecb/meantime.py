"""Reads MEANTIME XML: a mention refers to an instance, which gives it its chain and an entity its slot."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from boe_gui.corpus import Slot
from boe_gui.formats.reading.heading import with_heading
from boe_gui.formats.reading.parsed import FileBatch, InputFormat, ParsedDocument

from . import cat_xml
from .cat_xml import CatFile, Element
from .reader import local_label

_FULLY_ANNOTATED = frozenset(range(6))
_SLOT_BY_TAG = {"EVENT_MENTION": Slot.ACTION, "TIMEX3": Slot.TIME}
_SLOT_BY_ENTITY_TYPE = {
    "LOC": Slot.LOCATION,
    "PER": Slot.HUMAN,
    "ORG": Slot.HUMAN,
    "PRO": Slot.NON_HUMAN,
    "FIN": Slot.NON_HUMAN,
}


def _recognises(content: bytes) -> bool:
    return cat_xml.recognises(content) and (b"<EVENT_MENTION" in content or b"<ENTITY_MENTION" in content)


def _read_file(path: str, content: bytes, batch: FileBatch) -> Iterator[ParsedDocument]:
    file = CatFile(path, content)
    instances = _instances(file)

    def slot_of(markable: Element) -> Slot | None:
        instance = instances.get(markable.get("m_id", ""))
        if markable.tag == "ENTITY_MENTION" and instance is not None:
            return _SLOT_BY_ENTITY_TYPE.get(instance.get("ent_type", ""))
        return _SLOT_BY_TAG.get(markable.tag)

    # MEANTIME's layers may mark the same words, so that is no fault here.
    document = file.document(slot_of, left_out=lambda markable: None)
    labels, names = {}, {}
    for mention in document.mentions:
        if (instance := instances.get(mention.source_id)) is not None:
            label = instance.get("instance_id") or local_label(file.name, instance.get("m_id", ""))
            labels[mention.id] = label
            if description := instance.get("TAG_DESCRIPTOR"):
                names[label] = description
    fields = tuple((name, value) for name in ("url",) if (value := file.root.get(name)))
    document = with_heading(replace(document, used=_FULLY_ANNOTATED, fields=fields))
    yield ParsedDocument(path, document, PurePosixPath(path).parent.name, labels, names)


def _instances(file: CatFile) -> dict[str, Element]:
    """Each mention's instance, by m_id. Of two, the first that is known across files."""
    instances: dict[str, Element] = {}
    for relation in file.root.iterfind("Relations/REFERS_TO"):
        for instance in map(file.pointed_at, relation.findall("target")[:1]):
            for source in relation.iterchildren("source"):
                m_id = file.pointed_at(source).get("m_id", "")
                known = instances.setdefault(m_id, instance)
                if instance.get("instance_id") and not known.get("instance_id"):
                    instances[m_id] = instance
    return instances


FORMAT = InputFormat(_recognises, lambda batch: batch.each(_read_file))
