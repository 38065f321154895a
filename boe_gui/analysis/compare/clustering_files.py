"""Finds the mentions of another system's output, or of an export, in a corpus."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from boe_gui.corpus import Chains, Corpus, Document, InputError, Progress, Span, silent
from boe_gui.corpus.errors import fault
from boe_gui.corpus.topics import SPLITS, choose_topics, describe_topics
from boe_gui.formats.conll.mention_writer import published_order
from boe_gui.formats.ecb.writer import file_names
from boe_gui.formats.reading.chain_file import ChainFile, Listed, Naming, named_document, quoted
from boe_gui.formats.reading.chain_reading import read_chain_file
from boe_gui.formats.reading.corpus import read_path

from .alignment import assumed_order

_CORPUS_SUFFIXES = (".conllu", ".xml", ".zip")
_NO_DOCUMENT = "no such document is among those chosen"


class Unmatched(NamedTuple):
    line: int | None  # None where the file was opened as a corpus
    text: str  # how the row names its mention
    cause: str

    def describe(self) -> str:
        return f"{f'line {self.line}: ' if self.line else ''}{quoted(self.text)}: {self.cause}"


@dataclass(frozen=True)
class Loaded:
    chains: Chains  # of the corpus's own action mentions
    unmatched: tuple[Unmatched, ...]
    documents: tuple[str, ...]  # those that the file covers, in the corpus's order
    spurious: Chains  # the unmatched rows that stand on words which count, but on no action
    warnings: tuple[str, ...]

    @property
    def response(self) -> Chains:
        """What to score: without the spurious mentions, precision would be flattered."""
        return {**self.chains, **self.spurious}


class _Claim(NamedTuple):
    """What a row says, and the span that it means, if there is one."""

    line: int | None
    text: str
    chain: Hashable
    span: Span | None
    cause: str = ""


class _Finder:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        mentions = (mention for document in corpus.documents for mention in document.mentions)
        self.actions = {mention.span for mention in mentions if mention.slot.layer is corpus.layer}
        gold = {span for span in (corpus.gold.chain_of if corpus.gold else ()) if span.doc in corpus.document}
        self.actions |= gold
        # Where two mentions have the same ends, the one without a gap wins.
        self._by_ends = {
            (span.doc, span.tokens[0], span.tokens[-1]): span
            for span in sorted(self.actions, key=lambda span: (len(span.tokens), span))
        }
        self._by_source_id = {doc.source_id.casefold(): doc for doc in corpus.documents if doc.source_id}
        self._by_alias = {
            alias.casefold(): corpus.document[name]
            for name, file in file_names(corpus.document).items()
            for alias in (named_document(name), file)
        }

    def document(self, name: str, naming: Naming = Naming.TOKENS) -> Document | None:
        if naming is Naming.SOURCE_IDS:
            return self._by_source_id.get(name.casefold())
        return self.corpus.document.get(name) or self._by_alias.get(name.casefold())

    def claim(self, file: ChainFile, mention: Listed) -> _Claim:
        row = file.rows[mention.first]
        document = self.document(row.doc, file.naming)
        span = self._span(file, mention, document) if document else None
        missing = "m_id" if file.naming is Naming.SOURCE_IDS else "token"
        cause = f"{document.name} has no such {missing}" if document else _NO_DOCUMENT
        return _Claim(row.line, row.name, mention.chain, span, cause)

    def _span(self, file: ChainFile, mention: Listed, document: Document) -> Span | None:
        row, tokens = file.rows[mention.first], file.tokens(mention)
        if file.naming is Naming.SOURCE_IDS:
            return next((m.span for m in document.mentions if m.source_id == row.source_id), None)
        if file.naming is Naming.SENTENCE_PLACES:
            sentence = document.sentences.get(row.sentence or 0, ())
            if max(tokens) >= len(sentence):
                return None
            tokens = tuple(sentence[place].id for place in tokens)
        if not all(token in document.token for token in tokens) or tokens[0] > tokens[-1]:
            return None
        if file.naming is Naming.TOKENS:
            return Span(document.name, tokens)
        return self._by_ends.get((document.name, tokens[0], tokens[1])) or Span(
            document.name, tuple(token.id for token in document.tokens if tokens[0] <= token.id <= tokens[1])
        )


def load_clustering(corpus: Corpus, path: Path, progress: Progress = silent) -> Loaded:
    """Score the result with `score_corpus(corpus.only(loaded.documents), loaded.response)`."""
    finder = _Finder(corpus)
    if path.is_dir() or path.suffix.lower() in _CORPUS_SUFFIXES:
        return _from_corpus(finder, path, read_path(path, progress))
    file = read_chain_file(path)
    if file.naming is Naming.PUBLISHED_ORDER:
        return _from_order(finder, path, file)
    if file.naming in (Naming.POSITION, Naming.OTHER_IDS):
        row = file.rows[file.mentions[0].first]
        cause = f"{quoted(row.name)} names no document and token, so it cannot be found in {corpus.name}"
        raise fault(file.path, row.line, cause)
    covered = (finder.document(name, file.naming) for name in {row.doc for row in file.rows})
    claims = (finder.claim(file, mention) for mention in file.by_seniority())
    return _loaded(finder, path, claims, covered, [*file.all_warnings(), *_word_warnings(finder, file)])


def _from_corpus(finder: _Finder, path: Path, other: Corpus) -> Loaded:
    other = other.in_layer(finder.corpus.layer)
    if other.gold is None:
        raise InputError(f"{path}: it records no coreference.")
    claims = []
    for span, label in other.gold.chains(other.documents).items():
        document = finder.document(span.doc)
        if document and all(token in document.token for token in span.tokens):
            claims.append(_Claim(None, str(span), label, Span(document.name, span.tokens)))
        else:
            cause = f"{document.name} has no such token" if document else _NO_DOCUMENT
            claims.append(_Claim(None, str(span), label, None, cause))
    return _loaded(finder, path, claims, map(finder.document, other.document), other.problems)


def _from_order(finder: _Finder, path: Path, file: ChainFile) -> Loaded:
    """The rows stand for all the mentions of the corpus, or of one of its usual splits."""
    corpus = finder.corpus
    for part in _usual_parts(corpus):
        own = [mention.span for document in part.documents for mention in document.mentions_in(part.layer)]
        for spans in (own, list(part.gold.chains(part.documents)) if part.gold else own):
            if len(spans) != len(file.rows):
                continue
            ordered = published_order(part, spans)
            claims = (
                _Claim(file.rows[first].line, file.rows[first].name, chain, ordered[first])
                for first, _, chain in file.by_seniority()
            )
            warnings = [*file.all_warnings(), assumed_order(file)]
            if part is not corpus:
                warnings.append(
                    f"{path}: by their number, the rows are topics {describe_topics(part.topics)}."
                )
            return _loaded(finder, path, claims, part.documents, warnings)
    actions = sum(len(document.mentions_in(corpus.layer)) for document in corpus.documents)
    raise InputError(
        f"{path}: its {len(file.rows):,} rows name no mention, and {corpus.name} has {actions:,} actions. "
        "Choose the topics and the sentences that the file was made from."
    )


def _usual_parts(corpus: Corpus) -> Iterator[Corpus]:
    yield corpus
    splits = {}
    for split in SPLITS:
        try:
            splits[split] = choose_topics(split, corpus.topics)
        except InputError:
            splits[split] = set()
    for topics in (*splits.values(), splits["train"] - splits["dev"]):
        yield corpus.only(name for name in corpus.document if corpus.topic_of[name] in topics)


def _loaded(
    finder: _Finder,
    path: Path,
    claims: Iterable[_Claim],
    covered: Iterable[Document | None],
    warnings: Iterable[str],
) -> Loaded:
    corpus = finder.corpus
    numbers: dict[Hashable, int] = {}
    chains: dict[Span, int] = {}
    spurious: dict[Span, int] = {}
    unmatched = []
    for line, text, chain, span, cause in claims:
        if span is not None:
            cause = _objection(corpus.document[span.doc], span, chains, spurious)
            if not cause:
                is_action = span in finder.actions
                (chains if is_action else spurious)[span] = numbers.setdefault(chain, len(numbers))
                if is_action:
                    continue
                cause = f"{quoted(corpus.text_of(span))} is not an action mention"
        unmatched.append(Unmatched(line, text, cause))
    unmatched.sort(key=lambda row: row.line or 0)
    if not chains:
        example = f" For example, {unmatched[0].describe()}." if unmatched else ""
        raise InputError(f"{path}: no row matches an action mention of {corpus.name}.{example}")
    part = corpus.only(document.name for document in covered if document)
    warnings = (*warnings, *_gap_warnings(corpus, part, path))
    return Loaded(chains, tuple(unmatched), tuple(part.document), spurious, warnings)


def _objection(document: Document, span: Span, *found: Mapping[Span, int]) -> str:
    if not document.uses(document.sentence_of(span)):
        return f"sentence {document.sentence_of(span)} of {document.name} is not among those that count"
    return "another row has the same mention" if any(span in spans for spans in found) else ""


def _gap_warnings(corpus: Corpus, covered: Corpus, path: Path) -> Iterator[str]:
    topics = {corpus.topic_of[name] for name in covered.document}
    if absent := [
        document.name
        for document in corpus.documents
        if document.actions
        and corpus.topic_of[document.name] in topics
        and document.name not in covered.document
    ]:
        yield (
            f"{path} lacks {len(absent):,} of its topics' documents, such as {absent[0]}. "
            "They are left out of the score."
        )


def _word_warnings(finder: _Finder, file: ChainFile) -> Iterator[str]:
    """Ids that fit by accident, as from another tokenizer, would otherwise pass unseen."""
    for row in file.rows:
        document = finder.document(row.doc) if row.word and row.tokens else None
        token = document.token.get(row.tokens[0]) if document else None
        if token and _letters(token.text) != _letters(row.word):
            yield (
                f"{file.path}, line {row.line}: the word is {quoted(row.word)}, "
                f"but {quoted(token.text)} in {finder.corpus.name}."
            )
            return


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word))
