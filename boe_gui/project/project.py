"""An open project. Every change goes to the file first, and into memory only once it is safe there."""

from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from boe_gui.corpus import Corpus, Document, InputError, Progress, silent
from boe_gui.corpus.wording import counted
from boe_gui.formats.reading.options import DEFAULTS, ReadingOptions
from boe_gui.formats.source.gathering import Source, gather
from boe_gui.formats.text.articles import pinned
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.catalog import load_model
from boe_gui.model.interface import Model
from boe_gui.model.model_file import model_from_bytes, model_to_bytes
from boe_gui.model.resolution import Prediction
from boe_gui.model.templates import fill_templates

from . import detection
from .detected_mentions import DetectedMentions
from .edits.history import History
from .edits.operations import Edit
from .edits.working_copy import WorkingCopy
from .runs.running import Run, RunRequest
from .settings import Settings
from .sources import ExtendedSource, corpus_of, grown, widened
from .storage import parts
from .storage.contents import Contents, Lemmas
from .storage.store import Parts, Store, is_project
from .storage.writer import ProjectWriter

SAMPLE = Path(str(resources.files("boe_gui.resources") / "sample"))
_SETTINGS_OF_THE_BASE = ("all_sentences", "detection", "layer")


class RunRecord(NamedTuple):
    """A run, ready to be written."""

    prediction: Prediction
    lemmas: Lemmas
    parts: Parts


class Project:
    """With no `store` it lives in memory alone, which is how commands and notebooks hold a plain corpus."""

    def __init__(self, contents: Contents, store: Store | None = None, progress: Progress = silent) -> None:
        self._contents = contents
        self.keeper = ProjectWriter(store)
        self.tags = DetectedMentions(contents, self.keeper)
        self.source = corpus_of(contents.source, progress)
        self.model = model_from_bytes(contents.model, str(store.path if store else self.source.name))
        self.lexicon = Lexicon(contents.lemmas)
        self._chosen: tuple[Corpus, str, Corpus] | None = None
        self.history = History(self._base(), contents.entries, contents.position)

    def __repr__(self) -> str:
        return f"<Project {self.source.name}: {counted(len(self.documents), 'document')}>"

    @classmethod
    def open(
        cls,
        path: Path,
        progress: Progress = silent,
        *,
        read_only: bool = False,
        options: ReadingOptions = DEFAULTS,
    ) -> "Project":
        """Opens a project file, or any source as a project in memory."""
        if not is_project(path):
            return cls.of(gather(path, progress, options=options), progress)
        store = Store(path, read_only=read_only)
        try:
            return cls(parts.load(store), store, progress)
        except BaseException:
            store.close()
            raise

    @classmethod
    def read(
        cls, path: Path, progress: Progress = silent, *, options: ReadingOptions = DEFAULTS
    ) -> "Project":
        """A copy in memory, which may be changed freely."""
        project = cls.open(path, progress, read_only=True, options=options)
        project.close()
        return project

    @classmethod
    def of(cls, source: Source, progress: Progress = silent, *, pasted: bool = False) -> "Project":
        model = model_to_bytes(load_model())
        return cls(
            Contents(pinned(source, progress), Settings(), model, has_added_text=pasted), None, progress
        )

    @property
    def work(self) -> WorkingCopy:
        return self.history.work

    @property
    def documents(self) -> tuple[Document, ...]:
        """Those of the chosen topics, as corrected."""
        return self.chosen().documents

    @property
    def settings(self) -> Settings:
        return self._contents.settings

    @property
    def prediction(self) -> Prediction | None:
        """That of the last run recorded."""
        return self._contents.prediction

    @property
    def has_added_text(self) -> bool:
        return self._contents.has_added_text

    @property
    def store(self) -> Store | None:
        return self.keeper.store

    def is_kept_in(self, path: Path) -> bool:
        """Whether each change goes straight into that file."""
        store = self.store
        return bool(store and not store.read_only and _same_file(path, store.path))

    def save_as(self, path: Path) -> None:
        """From now on the project is that file."""
        if not self.is_kept_in(path):
            self.keeper.end_move(Store.create(path, parts.everything(self.snapshot())))

    def snapshot(self) -> Contents:
        """All that the file holds. Later changes leave it alone."""
        entries, position = list(self.history.entries), self.history.position
        return replace(self._contents, entries=entries, position=position, tagged=dict(self._contents.tagged))

    def close(self) -> None:
        """What is in memory stays usable, and is no longer saved."""
        self.keeper.close()

    def do(self, entry: Edit) -> None:
        number = self.history.position + 1
        undone: dict[int, Edit | None] = dict.fromkeys(range(number, len(self.history.entries) + 1))
        self.keeper.save(parts.entries(undone | {number: entry}) | parts.value("position", number))
        self.history.append(entry)

    def undo(self) -> Edit:
        if not self.history.position:
            raise InputError("There is nothing to undo.")
        self.go_to(self.history.position - 1)
        return self.history.entries[self.history.position]

    def redo(self) -> Edit:
        if self.history.position == len(self.history.entries):
            raise InputError("There is nothing to redo.")
        self.go_to(self.history.position + 1)
        return self.history.entries[self.history.position - 1]

    def go_to(self, position: int) -> None:
        self.keeper.save(parts.value("position", position))
        self.history.move_to(position)

    def configure(self, settings: Settings) -> None:
        self.source.select(settings.topics)  # refuses topics that are not there
        if settings.threshold is not None:
            self.model.with_threshold(settings.threshold)  # and a threshold that the model has not
        self.keeper.keep(parts.value("settings", settings))
        before, self._contents.settings = self.settings, settings
        if any(getattr(before, name) != getattr(settings, name) for name in _SETTINGS_OF_THE_BASE):
            self.history.rebase(self._base())

    def override(self, **options: Any) -> None:
        self.configure(self.settings.overridden(**options))

    def use_model(self, model: Model) -> None:
        content, settings = model_to_bytes(model), replace(self.settings, threshold=None)
        self.keeper.keep(parts.value("model", content) | parts.value("settings", settings))
        self._contents.model, self._contents.settings, self.model = content, settings, model

    def chosen(self) -> Corpus:
        """The working documents of the chosen topics."""
        corpus, topics = self.work.corpus, self.settings.topics
        if topics is None:
            return corpus
        if self._chosen is None or self._chosen[0] is not corpus or self._chosen[1] != topics:
            self._chosen = corpus, topics, corpus.only(self.source.select(topics).document)
        return self._chosen[2]

    def request(self) -> RunRequest:
        corpus, settings = self.chosen(), self.settings
        detected = not self._detected.isdisjoint(corpus.document)
        return RunRequest(
            corpus,
            self.model,
            self.work.constraints,
            settings,
            detected,
            self.history.corrections,
            self.work.marks,
            self.lexicon,
        )

    def record_of(self, run: Run) -> RunRecord:
        """The slow half of `record`. It changes nothing, so a worker can do it."""
        lemmas = self._new_lemmas()
        return RunRecord(run.prediction, lemmas, parts.lemmas(lemmas) | parts.result(run.prediction))

    def record(self, record: RunRecord) -> None:
        if record.lemmas or record.prediction != self.prediction:
            self.keeper.keep(record.parts)
        self._contents.lemmas = self._contents.lemmas | record.lemmas
        self._contents.prediction = record.prediction

    def pin_lemmas(self, progress: Progress = silent) -> None:
        """Fixes the chosen documents' lemmas without a run."""
        fill_templates(self.documents, {}, self.lexicon, progress=progress)
        lemmas = self._new_lemmas()
        self.keeper.keep(parts.lemmas(lemmas))
        self._contents.lemmas = self._contents.lemmas | lemmas

    def _new_lemmas(self) -> Lemmas:
        stored = self._contents.lemmas
        return {key: words for key, words in self.lexicon.pins().items() if key not in stored}

    def with_documents(self, added: Source, progress: Progress = silent) -> ExtendedSource:
        """The slow half of `grow`. It changes nothing, so a worker can do it."""
        return grown(self._contents.source, self.source, self.work.corpus.document, added, progress)

    def grow(self, growth: ExtendedSource) -> None:
        settings = replace(self.settings, topics=widened(self.settings.topics, self.source, growth.corpus))
        self.keeper.save({**growth.parts, **parts.value("settings", settings)})
        self._contents.source, self._contents.settings, self.source = growth.source, settings, growth.corpus
        self._contents.has_added_text = True
        self.history.rebase(self._base())

    def untagged(self) -> list[Document]:
        """The chosen documents that wait for the tagger."""
        chosen = self.chosen().documents if self._detected else ()
        known = self.tags.by_document
        return [d for d in chosen if d.name in self._detected and detection.untagged(d, known.get(d.name))]

    def show_tags(self) -> bool:
        """Brings newly detected mentions into the work, and says whether there were any."""
        were_new, self.tags.are_new = self.tags.are_new, False
        if were_new:
            self.history.rebase(self._base())
        return were_new

    def detect(self, progress: Progress = silent) -> None:
        if waiting := self.untagged():
            for name, found in detection.tag(waiting, self.tags.by_document, self.tags.tagger(), progress):
                self.tags.add(name, found)
            self.show_tags()

    def _base(self) -> Corpus:
        """The documents before any edit. It also notes which of them the tagger fills."""
        mode = self.settings.detection
        self._detected = {doc.name for doc in self.source.documents if detection.detected_slots(doc, mode)}
        source = self.source.with_all_sentences() if self.settings.all_sentences else self.source
        return detection.with_detected(source.in_layer(self.settings.layer), mode, self.tags.by_document)


def _same_file(first: Path, second: Path) -> bool:
    return first.exists() and second.exists() and first.samefile(second)
