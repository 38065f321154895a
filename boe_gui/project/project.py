"""An open project. Every change goes to the file first, and into memory only once it is safe there."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy as copy_of
from dataclasses import replace
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any

from boe_gui.corpus import Corpus, Document, InputError, Layer, Progress, silent
from boe_gui.corpus.topics import choose_topics
from boe_gui.corpus.wording import counted
from boe_gui.decisions.effect import Effect, after
from boe_gui.decisions.merging.settling import settled_by
from boe_gui.decisions.merging.undoing import turning_step
from boe_gui.formats.reading.options import DEFAULTS, ReadingOptions
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.catalog import default_model
from boe_gui.model.interface import Model
from boe_gui.model.model_file import model_from_bytes, model_to_bytes
from boe_gui.model.pipeline import read_ahead
from boe_gui.model.resolution import Prediction

from . import detection
from .additions import Addition, narrowed, only_documents, widened
from .detected_mentions import DetectedMentions
from .edits.edit import Edit, new_id
from .edits.history import History
from .edits.working_copy import WorkingCopy
from .labels import Labels
from .runs.record import RunRecord
from .runs.running import RunRequest
from .settings import Detection, Settings
from .sources import corpus_at
from .storage import parts
from .storage.contents import Contents, Packet
from .storage.loading import load
from .storage.store import Store, is_project
from .storage.writer import ProjectWriter

SAMPLE = Path(str(resources.files("boe_gui.resources") / "sample"))
SAMPLE_ARTICLES = SAMPLE.with_name("articles.csv")
_BLIND = "This packet was handed out blind, so it takes no suggestions from a model or a tagger."
_SETTINGS_OF_THE_BASE = ("all_sentences", "detection", "layer")


class Project:
    """With no `store` it lives in memory alone, which is how commands and notebooks hold a plain corpus."""

    def __init__(self, contents: Contents, store: Store | None = None) -> None:
        self._contents = contents
        self.writer = ProjectWriter(store)
        self.tags = DetectedMentions(contents, self.writer)
        self.labels = Labels(contents)
        self.source = self._source_at(contents.position, contents.edits)
        self.author = ""  # of the edits made from now on
        self.unadapted_model = model_from_bytes(
            contents.model, str(store.path if store else self.source.name)
        )
        self._adapted: tuple[str, Model] | None = None
        self._unread: Store | None = None  # holds the documents that were not decoded
        self._detected_in: tuple[Corpus, Detection, frozenset[str]] | None = None
        self._tagging = detection.Tagging()
        self._chosen: tuple[Corpus, str, Corpus] | None = None
        self.history = History(self._base(), contents.edits, contents.position)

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
        only: Iterable[str] | None = None,
    ) -> "Project":
        """Opens a project file, or any source as a project in memory.

        A project opened with `only` some documents is quick to open. It can take edits to those, and for
        anything else must first `read_all_documents`.
        """
        if not is_project(path):
            return cls.of(corpus_at(path, progress, options))
        store = Store(path, read_only=read_only)
        try:
            project = cls(load(store, progress, only=only), store)
        except BaseException:
            store.close()
            raise
        project._unread = None if only is None else store
        return project

    @classmethod
    def read(
        cls, path: Path, progress: Progress = silent, *, options: ReadingOptions = DEFAULTS
    ) -> "Project":
        """A copy in memory, which may be changed freely."""
        project = cls.open(path, progress, read_only=True, options=options)
        project.close()
        return project

    @classmethod
    def of(cls, corpus: Corpus, *, pasted: bool = False) -> "Project":
        model = model_to_bytes(default_model(corpus))
        return cls(Contents(source=corpus, settings=Settings(), model=model, has_added_text=pasted))

    @property
    def model(self) -> Model:
        """The chosen one, as the edits in force have adapted it."""
        if (content := self.work.decisions.models.get(str(self.model_choice))) is None:
            return self.unadapted_model
        if self._adapted is None or self._adapted[0] is not content:
            self._adapted = content, model_from_bytes(content.encode(), f"{self.source.name}'s adapted model")
        return self._adapted[1]

    @property
    def model_choice(self) -> int:
        return self._contents.model_choice

    @property
    def lexicon(self) -> Lexicon:
        """A copy that starts from the project's own lemmas, for one reader to fill."""
        return self._contents.lexicon.merged()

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
        """That of the last run recorded in the settings' layer."""
        return self._contents.predictions.get(self.settings.layer)

    @property
    def packet(self) -> Packet | None:
        return self._contents.packet

    @property
    def floor(self) -> int:
        """The position at which undo stops: a packet's first edit is what it was handed out with."""
        return 1 if self.packet else 0

    @property
    def steps(self) -> Sequence[str]:
        return self._contents.steps

    @property
    def is_blind(self) -> bool:
        return self.packet is not None and self.packet.blind

    @property
    def suggests(self) -> bool:
        return self.settings.suggestions and not self.is_blind

    @property
    def has_added_text(self) -> bool:
        return self._contents.has_added_text

    @property
    def store(self) -> Store | None:
        return self.writer.store

    @property
    def size(self) -> int:
        """The number of documents, also while some are unread."""
        return self._unread.count("document") if self._unread else len(self.source.documents)

    def read_all_documents(self, progress: Progress = silent) -> None:
        if self._unread:
            self._contents.source, self._unread = load(self._unread, progress).source, None
            self.source = self._source_at(self.history.position, self.history.entries)
            self.history.rebase(self._base())

    def is_kept_in(self, path: Path) -> bool:
        """Whether each change goes straight into that file."""
        store = self.store
        return bool(store and store.is_current() and path.exists() and path.samefile(store.path))

    def save_as(self, path: Path) -> None:
        """From now on the project is that file."""
        if not self.is_kept_in(path):
            self.writer.end_move(
                Store.create(path, parts.everything(self.snapshot()), self.store.path if self.store else None)
            )

    def snapshot(self) -> Contents:
        """All that the file holds. Later changes leave it alone."""
        return replace(
            self._contents,
            edits=list(self.history.entries),
            position=self.history.position,
            steps=list(self.steps),
            detections=dict(self._contents.detections),
            predictions=dict(self._contents.predictions),
        )

    def copy(self) -> "Project":
        """In memory, and sharing nothing that changes."""
        copy = copy_of(self)
        copy._contents, copy.writer = self.snapshot(), ProjectWriter(None)
        copy.tags, copy.labels = DetectedMentions(copy._contents, copy.writer), Labels(copy._contents)
        copy.tags.are_new, copy.history = self.tags.are_new, self.history.copy()
        return copy

    def close(self) -> None:
        """What is in memory stays usable, and is no longer saved."""
        if unsaved := self.labels.take_unsaved():
            with suppress(InputError):  # labels are no one's work, and must not keep a file open
                self.writer.keep(unsaved)
        self.writer.close()

    def do(self, edit: Edit, addition: Addition | None = None) -> None:
        """Makes the edit, which brings the addition's documents. The edits that were undone are dropped."""
        history, decisions = self.history, self.work.decisions
        number, effect = history.position + 1, edit.effect
        if decisions.conflicts:
            effect = Effect.between(decisions, settled_by(after(decisions, [effect]), effect))
        edit = replace(edit, effect=effect.citing(number), added=addition.added if addition else ())
        edit = edit.made_by(self.author)
        undone: dict[int, Edit | None] = dict.fromkeys(range(number, len(history.entries) + 1))
        changes = parts.edits(undone | {number: edit})
        if dropped := [name for each in history.entries[history.position :] for name in each.added]:
            self.read_all_documents()
            changes |= parts.without_documents(dropped) | parts.source(self.source, ())
        source, settings = self.source, self.settings
        if addition:
            source = addition.corpus
            settings = replace(settings, topics=widened(settings.topics, self.source, source))
            changes |= (
                addition.parts | parts.value("settings", settings) | parts.value("has added text", True)
            )
        self._step(edit.id, number, changes)
        self._contents.source, self._contents.settings = source, settings
        self._contents.has_added_text |= addition is not None
        for name in dropped:
            self._contents.detections.pop(name, None)
        history.append(edit)
        self._turn_to(source)

    def add(self, addition: Addition) -> None:
        if addition.added:
            what = addition.added[0] if len(addition.added) == 1 else counted(len(addition.added), "document")
            self.do(Edit(f"Add {what}", Effect(), addition.added[:1], is_correction=False), addition)

    def undo(self) -> Edit:
        if self.history.position <= self.floor:
            raise InputError("There is nothing to undo.")
        self.go_to(self.history.position - 1)
        return self.history.entries[self.history.position]

    def redo(self) -> Edit:
        if self.history.position == len(self.history.entries):
            raise InputError("There is nothing to redo.")
        self.go_to(self.history.position + 1)
        return self.history.entries[self.history.position - 1]

    def go_to(self, position: int) -> None:
        history, source, settings = self.history, self.source, self.settings
        if not self.floor <= position <= len(history.entries):
            raise InputError(f"There is no edit {position} to go to.")
        start, end = sorted((history.position, position))
        changes: parts.Part = {}
        if any(edit.added for edit in history.entries[start:end]):
            self.read_all_documents()
            source = self._source_at(position, history.entries)
            fitted = narrowed if position < history.position else widened
            settings = replace(settings, topics=fitted(settings.topics, self.source, source))
            changes = parts.value("settings", settings)
        last_in_force = history.entries[position - 1].id if position else ""
        self._step(turning_step(new_id(), last_in_force), position, changes)
        self._contents.settings = settings
        history.move_to(position)
        self._turn_to(source)

    def _step(self, mark: str, position: int, changes: parts.Part) -> None:
        step = parts.steps([mark], len(self.steps) + 1) | parts.value("position", position)
        self.writer.save(changes | step | self.labels.take_unsaved())
        self._contents.steps.append(mark)

    def _source_at(self, position: int, edits: Sequence[Edit]) -> Corpus:
        """The file holds the documents that undone edits added, until a new edit drops those."""
        whole, withheld = self._contents.source, {name for edit in edits[position:] for name in edit.added}
        return only_documents(whole, whole.document.keys() - withheld) if withheld else whole

    def _turn_to(self, source: Corpus) -> None:
        if source is not self.source:
            self.source = source
            self.history.rebase(self._base())

    def configure(self, settings: Settings) -> None:
        if self.is_blind and settings.detection is not Detection.OFF:
            raise InputError(_BLIND)
        self.source.select(settings.topics)  # refuses topics that are not there
        settings.applied_to(self.model)  # and a threshold that the model has not
        self.writer.keep(parts.value("settings", settings))
        before, self._contents.settings = self.settings, settings
        if any(getattr(before, name) != getattr(settings, name) for name in _SETTINGS_OF_THE_BASE):
            self.history.rebase(self._base())

    def override(self, **options: Any) -> None:
        self.configure(self.settings.overridden(**options))

    def use_model(self, model: Model) -> None:
        if self.is_blind and model != self.model:
            raise InputError(_BLIND)
        content, settings = model_to_bytes(model), self.settings.without_thresholds()
        choice, is_another = self.model_choice + 1, model != self.unadapted_model
        self.writer.keep(
            parts.value("model", content)
            | parts.value("model choice", choice)
            | parts.value("settings", settings)
        )
        self._contents.model, self._contents.settings, self.unadapted_model = content, settings, model
        self._contents.model_choice = choice
        if is_another:
            self.labels.forget_names({story.id for story in self.work.decisions.stories.confirmed.values()})

    def chosen(self) -> Corpus:
        """The working documents of the chosen topics."""
        corpus, topics = self.work.corpus, self.settings.topics
        if topics is None:
            return corpus
        if self._chosen is None or self._chosen[0] is not corpus or self._chosen[1] != topics:
            self._chosen = corpus, topics, corpus.only(self.source.select(topics).document)
        return self._chosen[2]

    def request(self, layer: Layer | None = None) -> RunRequest:
        """A snapshot of all that a run reads. The default layer is that of the settings."""
        layer = layer or self.settings.layer
        corpus = self.chosen().in_layer(layer)
        return RunRequest(
            corpus=corpus,
            model=self.model,
            constraints=self.work.constraints_in(layer),
            settings=replace(self.settings, layer=layer),
            detected=any(name in corpus.document for name in self._detected()),
            corrections=self._corrections(),
            work=self.work,
            lexicon=self._contents.lexicon,
            story_names=self.labels.story_names,
        )

    def _corrections(self) -> int:
        """Those that touch the chosen topics."""
        if self.settings.topics is None:
            return self.history.corrections
        chosen, topic_of = choose_topics(self.settings.topics, self.source.topics), self.source.topic_of
        made = (edit for edit in self.history.entries[: self.history.position] if edit.is_correction)
        return sum(any(topic_of.get(name) in chosen for name in edit.effect.documents) for edit in made)

    def record(self, record: RunRecord) -> None:
        layer = record.prediction.layer
        self.labels.remember(record.story_names)
        if record.has_new_lemmas or record.prediction != self._contents.predictions.get(layer):
            self.writer.keep(record.parts | self.labels.take_unsaved())
        self._contents.predictions[layer] = record.prediction
        self._learn(record.lexicon)

    def pin_lemmas(self, documents: Sequence[Document], progress: Progress = silent) -> None:
        """Fixes these documents' lemmas without a run."""
        lexicon = self.lexicon
        lexicon.learn(documents, progress)
        self.writer.keep(parts.batches("lemmas", lexicon.pins(beyond=self._contents.lexicon)))
        self._learn(lexicon)

    def _learn(self, lexicon: Lexicon) -> None:
        self._contents.lexicon = self._contents.lexicon.merged(lexicon)

    def untagged(self) -> list[Document]:
        """The chosen documents that wait for the tagger."""
        known = self.tags.by_document
        detected = self._detected()
        return [d for d in self.documents if d.name in detected and detection.untagged(d, known.get(d.name))]

    def require_mentions(self) -> None:
        """For output that would otherwise lack those of the untagged documents."""
        if self.untagged():
            raise InputError("Some documents still wait for their mentions. Let the run finish, or press F5.")

    def show_tags(self) -> bool:
        """Brings newly detected mentions into the work, and says whether there were any."""
        were_new, self.tags.are_new = self.tags.are_new, False
        if were_new:
            self.history.rebase(self._base())
        return were_new

    def detection_request(self, documents: Sequence[Document]) -> detection.DetectionRequest:
        ahead = partial(read_ahead, model=self.model, lexicon=self.lexicon)
        return detection.DetectionRequest(
            tuple(documents), dict(self.tags.by_document), self.tags.retrained_tagger, ahead
        )

    def detect(self, progress: Progress = silent) -> None:
        if waiting := self.untagged():
            for name, found in self.detection_request(waiting).run(progress):
                self.tags.add(name, found)
            self.show_tags()

    def _base(self) -> Corpus:
        """The documents before any edit, as the settings and the tagger now give them."""
        settings, source = self.settings, self.source
        source = (source.with_all_sentences() if settings.all_sentences else source).in_layer(settings.layer)
        return self._tagging.applied(source, settings.detection, self.tags.by_document)

    def _detected(self) -> frozenset[str]:
        """The documents that the tagger is meant for. Remembered, since every edit asks."""
        source, setting, known = self.source, self.settings.detection, self._detected_in
        if known is None or known[0] is not source or known[1] is not setting:
            names = frozenset(d.name for d in source.documents if detection.detected_slots(d, setting))
            self._detected_in = known = source, setting, names
        return known[2]
