"""Where each of a project's contents stands in its file."""

import dataclasses
import secrets
from collections.abc import Iterable, Iterator, Mapping

from boe_gui.formats.source.gathering import Source
from boe_gui.model.resolution import Prediction
from boe_gui.project.edits.operations import Edit
from boe_gui.project.settings import Settings

from .contents import Contents, DocumentDetection, Lemmas, SourceDescription, decode, encode
from .store import Parts, Store, damaged, pack

Part = dict[tuple[str, str | int], bytes | None]


_ROWS_A_BATCH = 250


def _packed(content: object) -> bytes | None:
    return None if content is None else pack(content if isinstance(content, bytes) else encode(content))


def value(key: str, content: object) -> Part:
    return {("project", key): _packed(content)}


def source(whole: Source, paths: Iterable[str], has_added_text: bool) -> Part:
    files: Part = {("file", path): _packed(whole.files[path]) for path in paths}
    about = SourceDescription(whole.name, whole.problems, has_added_text)
    return files | value("source", about) | value("sentence list", whole.sentence_list)


def entries(numbered: Mapping[int, Edit | None]) -> Part:
    return {("edit", number): _packed(entry) for number, entry in numbered.items()}


def tagged(by_document: Mapping[str, DocumentDetection | None]) -> Part:
    return {("detected", name): _packed(found) for name, found in by_document.items()}


def lemmas(fresh: Lemmas) -> Part:
    """In batches, each under a key of its own, so that none takes the place of an earlier one."""
    return {("lemmas", secrets.token_hex(8)): _packed(batch) for batch in _batches(fresh)}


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
    return value("result", b"{%b}" % b",".join(fields))


def _batches(whole: Mapping[str, object]) -> Iterator[dict[str, object]]:
    rows = list(whole.items())
    return (dict(rows[start : start + _ROWS_A_BATCH]) for start in range(0, len(rows), _ROWS_A_BATCH))


def everything(contents: Contents) -> Parts:
    return (
        source(contents.source, contents.source.files, contents.has_added_text)
        | entries(dict(enumerate(contents.entries, start=1)))
        | tagged(contents.tagged)
        | lemmas(contents.lemmas)
        | value("settings", contents.settings)
        | value("model", contents.model)
        | value("position", contents.position)
        | value("tagger", contents.tagger)
        | (result(contents.prediction) if contents.prediction else {})
    )


def load(store: Store) -> Contents:
    parts = store.read("project", "file", "edit", "detected", "lemmas")
    own = parts["project"]
    try:
        about = decode(SourceDescription, own["source"])
        files = {str(path): content for path, content in parts["file"].items()}
        contents = Contents(
            Source(about.name, files, own.get("sentence list"), about.problems),
            decode(Settings, own["settings"]),
            own["model"],
            [decode(Edit, parts["edit"][number + 1]) for number in range(len(parts["edit"]))],
            decode(int, own["position"]),
            {
                key: words
                for batch in parts["lemmas"].values()
                for key, words in decode(Lemmas, batch).items()
            },
            {str(name): decode(DocumentDetection, found) for name, found in parts["detected"].items()},
            own.get("tagger"),
            decode(Prediction, own["result"]) if "result" in own else None,
            about.has_added_text,
        )
    except KeyError as error:
        raise damaged(store.path, f"part {error} is missing") from error
    except ValueError as error:
        raise damaged(store.path, str(error).splitlines()[0]) from error
    if not 0 <= contents.position <= len(contents.entries):
        raise damaged(store.path, "edits are missing")
    return contents


def summary(store: Store) -> tuple[SourceDescription, int]:
    """What a project is about and how many edits it holds, without reading its documents."""
    parts = store.read("project", "edit")
    try:
        return decode(SourceDescription, parts["project"]["source"]), len(parts["edit"])
    except (KeyError, ValueError) as error:
        raise damaged(store.path, "its description is missing") from error
