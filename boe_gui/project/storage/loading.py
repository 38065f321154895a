"""Reads a project's contents from its file, in whichever format that is."""

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from boe_gui.corpus import Corpus, Layer, Progress, silent
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.resolution import Prediction
from boe_gui.project.edits.edit import Edit
from boe_gui.project.settings import Settings
from boe_gui.system.garbage import collection_paused

from . import parts
from .contents import Contents, Packet
from .encoding import decode, decode_plain
from .store import FORMAT_VERSION, Sections, Store, damaged
from .stored_corpus import decoded_corpus, decoded_detection

_Lemmas = dict[str, tuple[tuple[str, str], ...]]


@collection_paused()
def load(store: Store, progress: Progress = silent, *, only: Iterable[str] | None = None) -> Contents:
    """A file of an earlier format is migrated: in memory if it is open read-only, and else on disk too.

    With `only`, the source may hold no more than those documents and the ones that edits touch.
    """
    sections = store.read()
    with _reporting_damage(store):
        if store.version < FORMAT_VERSION:
            from .migrations.upgrading import upgraded

            contents = upgraded(store.version, sections, _unedited, progress)
        else:
            own = sections["project"]
            made = [decode(Edit, sections["edit"][number + 1]) for number in range(len(sections["edit"]))]
            wanted = None if only is None else set(only).union(*(edit.effect.documents for edit in made))
            contents = _unedited(
                decoded_corpus(own["source"], sections["document"], progress, wanted), sections
            )
            contents.edits, contents.packet = made, decode(Packet, own["packet"]) if "packet" in own else None
            contents.steps = [sections["step"][at + 1].decode() for at in range(len(sections["step"]))]
    if not (1 if contents.packet else 0) <= contents.position <= len(contents.edits):
        raise damaged(store.path, "edits are missing")
    if store.version < FORMAT_VERSION and not store.read_only:
        store.migrate(parts.everything(contents))
    return contents


def _unedited(corpus: Corpus, sections: Sections) -> Contents:
    """The parts that every format stores alike."""
    own = sections["project"]
    lemmas = (decode_plain(_Lemmas, batch) for batch in sections["lemmas"].values())
    labels = (decode(dict[str, str], batch) for batch in sections["labels"].values())
    return Contents(
        source=corpus,
        settings=decode(Settings, own["settings"]),
        model=own["model"],
        model_choice=decode(int, own.get("model choice", b"0")),
        position=decode(int, own["position"]),
        labels={key: label for batch in labels for key, label in batch.items()},
        lexicon=Lexicon(pin for batch in lemmas for pin in batch.items()),
        detections={
            str(name): decoded_detection(str(name), found) for name, found in sections["detected"].items()
        },
        tagger=own.get("tagger"),
        predictions={
            Layer(str(key)): decode_plain(Prediction, each) for key, each in sections["result"].items()
        },
        has_added_text=decode(bool, own["has added text"]),
    )


class Summary(NamedTuple):
    name: str
    edits: int
    detected: int  # documents that the tagger has been through
    has_added_text: bool


@dataclasses.dataclass(frozen=True)
class _Description:
    name: str
    has_added_text: bool = False  # format 1 has it here


def summary(store: Store) -> Summary:
    """What a project of any format holds, without reading its documents."""
    own = store.read("project")["project"]
    with _reporting_damage(store):
        about = decode(_Description, own["source"])
        has_added_text = about.has_added_text or decode(bool, own.get("has added text", b"false"))
    return Summary(about.name, store.count("edit"), store.count("detected"), has_added_text)


@contextmanager
def _reporting_damage(store: Store) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise damaged(store.path, f"part {error} is missing") from error
    except ValueError as error:
        raise damaged(store.path, str(error).splitlines()[0]) from error
