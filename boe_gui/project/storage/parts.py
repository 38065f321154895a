"""Where each of a project's contents stands in its file."""

import dataclasses
import secrets
from collections.abc import Iterable, Iterator, Mapping

from boe_gui.corpus import Corpus
from boe_gui.model.resolution import Prediction
from boe_gui.project.detection import DocumentDetection
from boe_gui.project.edits.edit import Edit

from .contents import Contents
from .encoding import encode, encode_briefly
from .store import Parts, pack
from .stored_corpus import encoded_corpus, encoded_documents, stored_detection

Part = dict[tuple[str, str | int], bytes | None]
_ROWS_A_BATCH = 250


def _packed(content: object) -> bytes | None:
    return None if content is None else pack(content if isinstance(content, bytes) else encode(content))


def value(key: str, content: object) -> Part:
    return {("project", key): _packed(content)}


def source(corpus: Corpus, names: Iterable[str]) -> Part:
    """The corpus's description, and these of its documents."""
    documents: Part = {
        ("document", name): pack(content) for name, content in encoded_documents(corpus, names)
    }
    return documents | value("source", encoded_corpus(corpus))


def edits(numbered: Mapping[int, Edit | None]) -> Part:
    return {
        ("edit", number): pack(encode_briefly(edit)) if edit else None for number, edit in numbered.items()
    }


def steps(marks: Iterable[str], first: int) -> Part:
    return {("step", number): pack(mark.encode()) for number, mark in enumerate(marks, start=first)}


def without_documents(names: Iterable[str]) -> Part:
    return {(section, name): None for name in names for section in ("document", "detected")}


def detections(by_document: Mapping[str, DocumentDetection | None]) -> Part:
    return {
        ("detected", name): _packed(found and stored_detection(found)) for name, found in by_document.items()
    }


def batches(section: str, fresh: Mapping[str, object]) -> Part:
    """Each under a key of its own, so that none takes the place of an earlier one."""
    return {(section, secrets.token_hex(8)): _packed(batch) for batch in _batches(fresh)}


def result(prediction: Prediction) -> Part:
    """The same JSON as `encode` gives, made a little at a time: the window waits while `encode` runs."""

    def piecemeal(content: object) -> bytes:
        if not isinstance(content, Mapping):
            return encode(content)
        return b"{%b}" % b",".join(encode(batch)[1:-1] for batch in _batches(content))

    fields = (
        b'"%b":%b' % (f.name.encode(), piecemeal(getattr(prediction, f.name)))
        for f in dataclasses.fields(prediction)
    )
    return {("result", prediction.layer.value): pack(b"{%b}" % b",".join(fields))}


def _batches(whole: Mapping[str, object]) -> Iterator[dict[str, object]]:
    rows = list(whole.items())
    return (dict(rows[start : start + _ROWS_A_BATCH]) for start in range(0, len(rows), _ROWS_A_BATCH))


def everything(contents: Contents) -> Parts:
    return (
        source(contents.source, contents.source.document)
        | edits(dict(enumerate(contents.edits, start=1)))
        | detections(contents.detections)
        | steps(contents.steps, 1)
        | batches("lemmas", contents.lexicon.pins())
        | batches("labels", contents.labels)
        | value("settings", contents.settings)
        | value("model", contents.model)
        | value("model choice", contents.model_choice)
        | value("position", contents.position)
        | value("packet", contents.packet)
        | value("tagger", contents.tagger)
        | value("has added text", contents.has_added_text)
        | {key: part for each in contents.predictions.values() for key, part in result(each).items()}
    )
