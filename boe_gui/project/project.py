"""An open project. Every change goes to the file first, and into memory only once it is safe there."""

from collections.abc import Mapping
from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from boe_gui.corpus import Corpus, Document, InputError, Progress, silent
from boe_gui.corpus.topics import describe_topics
from boe_gui.formats import sentence_list
from boe_gui.formats.reading import read_source
from boe_gui.formats.source import Source, gather
from boe_gui.formats.texts import pinned
from boe_gui.language.detection import Tagger, load_tagger, tagger_from_bytes
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.catalog import load_model
from boe_gui.model.interface import Model
from boe_gui.model.model_file import model_from_bytes, model_to_bytes
from boe_gui.model.result import Outcome
from boe_gui.model.templates import fill_templates

from . import layout, tagging
from .contents import Contents, Lemmas, Tagged
from .draft import Work
from .edits import Entry
from .history import History
from .runs import Request, Run
from .settings import Settings
from .store import Parts, Store, is_project

SAMPLE = Path(str(resources.files("boe_gui.resources") / "sample"))


def _read(source: Source, progress: Progress) -> Corpus:
    """Beside documents that have topics, those without need one too, or they could not be chosen."""
    corpus = read_source(source, progress)
    if not corpus.topics:
        return corpus
    return replace(corpus, topic_of={name: topic or "other" for name, topic in corpus.topic_of.items()})


class Record(NamedTuple):
    """A run, ready to be written."""

    outcome: Outcome
    lemmas: Lemmas
    parts: Parts


class Project:
    """With no `store` it lives in memory alone, which is how commands and notebooks hold a plain corpus."""

    def __init__(self, contents: Contents, store: Store | None = None, progress: Progress = silent) -> None:
        self._contents = contents
        self.store = store
        self.source = _read(contents.source, progress)
        self.model = model_from_bytes(contents.model, str(store.path if store else self.source.name))
        self.lexicon = Lexicon(contents.lemmas)
        self.history = History(self._base(), contents.entries, contents.position)
        self.outcome = contents.outcome
        self._new_tags = False

    @classmethod
    def open(
        cls,
        path: Path,
        progress: Progress = silent,
        *,
        read_only: bool = False,
        text_column: str | None = None,
    ) -> "Project":
        """Opens a project file, or any source as a project in memory."""
        if not is_project(path):
            return cls.of(gather(path, progress, text_column=text_column), progress)
        store = Store(path, read_only=read_only)
        try:
            return cls(layout.load(store), store, progress)
        except BaseException:
            store.close()
            raise

    @classmethod
    def read(cls, path: Path, progress: Progress = silent, *, text_column: str | None = None) -> "Project":
        """A copy in memory, which may be changed freely."""
        project = cls.open(path, progress, read_only=True, text_column=text_column)
        project.close()
        return project

    @classmethod
    def of(cls, source: Source, progress: Progress = silent, *, pasted: bool = False) -> "Project":
        model = model_to_bytes(load_model())
        return cls(
            Contents(pinned(source, progress), Settings(), model, has_added_text=pasted), None, progress
        )

    @property
    def work(self) -> Work:
        return self.history.work

    @property
    def documents(self) -> tuple[Document, ...]:
        """Those of the chosen topics, as corrected."""
        return self.chosen().documents

    @property
    def settings(self) -> Settings:
        return self._contents.settings

    @property
    def has_added_text(self) -> bool:
        return self._contents.has_added_text

    @property
    def tagged(self) -> Mapping[str, Tagged]:
        return self._contents.tagged

    def save_as(self, path: Path) -> None:
        """From now on the project is that file."""
        if self.store and not self.store.read_only and path.exists() and path.samefile(self.store.path):
            return
        contents = replace(
            self._contents, entries=self.history.entries, position=self.history.position, outcome=self.outcome
        )
        store = Store.create(path, layout.everything(contents))
        self.close()
        self.store = store

    def close(self) -> None:
        """What is in memory stays usable, and is no longer saved."""
        if self.store:
            self.store.close()
            self.store = None

    def do(self, entry: Entry) -> None:
        number = self.history.position + 1
        undone: dict[int, Entry | None] = dict.fromkeys(range(number, len(self.history.entries) + 1))
        self._save(layout.entries(undone | {number: entry}) | layout.value("position", number))
        self.history.append(entry)

    def undo(self) -> Entry:
        if not self.history.position:
            raise InputError("There is nothing to undo.")
        self.go_to(self.history.position - 1)
        return self.history.entries[self.history.position]

    def redo(self) -> Entry:
        if self.history.position == len(self.history.entries):
            raise InputError("There is nothing to redo.")
        self.go_to(self.history.position + 1)
        return self.history.entries[self.history.position - 1]

    def go_to(self, position: int) -> None:
        self._save(layout.value("position", position))
        self.history.move_to(position)

    def configure(self, settings: Settings) -> None:
        self.source.select(settings.topics)  # refuses topics that are not there
        if settings.threshold is not None:
            self.model.with_threshold(settings.threshold)  # and a threshold that the model has not
        self._keep(layout.value("settings", settings))
        before, self._contents.settings = self.settings, settings
        if (before.all_sentences, before.detection) != (settings.all_sentences, settings.detection):
            self.history.rebase(self._base())

    def override(self, **options: Any) -> None:
        self.configure(self.settings.overridden(**options))

    def use_model(self, model: Model) -> None:
        content, settings = model_to_bytes(model), replace(self.settings, threshold=None)
        self._keep(layout.value("model", content) | layout.value("settings", settings))
        self._contents.model, self._contents.settings, self.model = content, settings, model

    def chosen(self) -> Corpus:
        """The working documents of the chosen topics."""
        return self.work.corpus.only(self.source.select(self.settings.topics).document)

    def request(self) -> Request:
        corpus, settings = self.chosen(), self.settings
        detected = any(self._is_detected(document) for document in corpus.documents)
        return Request(
            corpus,
            self.model,
            self.work.constraints,
            settings,
            detected,
            self.history.corrections,
            self.work.marks,
            self.lexicon,
        )

    def record(self, run: Run) -> None:
        self.store_record(self.record_of(run))

    def record_of(self, run: Run) -> Record:
        """The slow half of `record`. It changes nothing, so a worker can do it."""
        lemmas = self._new_lemmas()
        return Record(run.outcome, lemmas, layout.lemmas(lemmas) | layout.result(run.outcome))

    def store_record(self, record: Record) -> None:
        if record.lemmas or record.outcome != self.outcome:
            self._keep(record.parts)
        self._contents.lemmas = self._contents.lemmas | record.lemmas
        self.outcome = record.outcome

    def pin_lemmas(self, progress: Progress = silent) -> None:
        """Fixes the chosen documents' lemmas without a run."""
        fill_templates(self.documents, {}, self.lexicon, progress=progress)
        lemmas = self._new_lemmas()
        self._keep(layout.lemmas(lemmas))
        self._contents.lemmas = self._contents.lemmas | lemmas

    def _new_lemmas(self) -> Lemmas:
        stored = self._contents.lemmas
        return {key: words for key, words in self.lexicon.pins().items() if key not in stored}

    def with_documents(self, added: Source, progress: Progress = silent) -> tuple[Source, Corpus]:
        """The source grown by more documents, and its corpus, for `grow`. Slow, and changes nothing."""
        own = self._contents.source
        added = pinned(added, progress, taken=self.source.document)
        fresh = read_source(added, progress)
        if clash := [name for name in fresh.document if name in self.source.document]:
            state = "" if clash[0] in self.work.corpus.document else ", which you removed and can restore"
            raise InputError(f"{added.name}: the project already holds a document “{clash[0]}”{state}.")
        listed = own.sentence_list
        if added.sentence_list or (listed and any(doc.text is None for doc in fresh.documents)):
            annotated = (doc for doc in (*self.source.documents, *fresh.documents) if doc.text is None)
            listed = sentence_list.write(annotated).encode()
        files = dict(own.files)
        for path, content in added.files.items():
            files[f"{len(files)}/{path}" if path in files else path] = content
        grown = Source(own.name, files, listed, own.problems + added.problems)
        return grown, _read(grown, progress)

    def grow(self, source: Source, corpus: Corpus) -> None:
        """The added documents' topics join those that are chosen."""
        topics = self.settings.topics
        new = {corpus.topic_of[name] for name in corpus.document.keys() - self.source.document.keys()}
        if topics and (new := new - corpus.select(topics).topics):
            can_be_listed = not any(set(topic) & set(",;") for topic in new)
            topics = f"{topics}, {describe_topics(new)}" if can_be_listed else None
        settings = replace(self.settings, topics=topics)
        added = source.files.keys() - self._contents.source.files.keys()
        self._save(layout.source(source, sorted(added), True) | layout.value("settings", settings))
        self._contents.source, self._contents.settings, self.source = source, settings, corpus
        self._contents.has_added_text = True
        self.history.rebase(self._base())

    def tagger(self) -> Tagger:
        return tagger_from_bytes(self._contents.tagger) if self._contents.tagger else load_tagger()

    def untagged(self) -> list[Document]:
        """The chosen documents that wait for the tagger."""
        return [
            document
            for document in self.chosen().documents
            if self._is_detected(document) and tagging.untagged(document, self.tagged.get(document.name))
        ]

    def keep_tags(self, name: str, found: Tagged) -> None:
        """Stores a document's detected mentions. `show_tags` brings them into the work."""
        self._keep(layout.tagged({name: found}))
        self._contents.tagged[name] = found
        self._new_tags = True

    def use_tagger(self, tagger: Tagger) -> None:
        """The documents that no edit has ever touched are tagged anew. In the others nothing moves."""
        content, touched = tagger.to_bytes(), self.history.touched_documents()
        forgotten: dict[str, Tagged | None] = dict.fromkeys(self.tagged.keys() - touched)
        self._save(layout.tagged(forgotten) | layout.value("tagger", content))
        self._contents.tagged = {name: found for name, found in self.tagged.items() if name in touched}
        self._contents.tagger, self._new_tags = content, True

    def is_corrected(self, name: str) -> bool:
        document, base = self.work.corpus.document.get(name), self.history.base.document.get(name)
        return document is not base and document != base

    def show_tags(self) -> bool:
        """Says whether there were any new ones."""
        were_new, self._new_tags = self._new_tags, False
        if were_new:
            self.history.rebase(self._base())
        return were_new

    def detect(self, progress: Progress = silent) -> None:
        if waiting := self.untagged():
            for name, found in tagging.tag(waiting, self.tagged, self.tagger(), progress):
                self.keep_tags(name, found)
            self.show_tags()

    def _is_detected(self, document: Document) -> bool:
        return bool(tagging.detected_slots(self.source.document[document.name], self.settings.detection))

    def _base(self) -> Corpus:
        source = self.source.with_all_sentences() if self.settings.all_sentences else self.source
        return tagging.with_detected(source, self.settings.detection, self.tagged)

    def _save(self, parts: Parts) -> None:
        if self.store:
            self.store.write(parts)

    def _keep(self, parts: Parts) -> None:
        """For what can be made again: a read-only project may still be rerun and viewed another way."""
        if self.store and not self.store.read_only:
            self.store.write(parts)
