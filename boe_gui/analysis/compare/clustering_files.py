"""Finds the mentions of another system's output, or of an export, in a corpus."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from boe_gui.corpus import Chains, Corpus, Document, InputError, Progress, Span, silent
from boe_gui.corpus.errors import fault
from boe_gui.corpus.labels import grouped
from boe_gui.corpus.topics import SPLITS, choose_topics, describe_topics
from boe_gui.formats.conll.mention_writer import published_order
from boe_gui.formats.conll.token_writer import names_in_2012
from boe_gui.formats.ecb.writer import file_names
from boe_gui.formats.reading.chain_file import ChainFile, Listed, Naming, quoted
from boe_gui.formats.reading.chain_reading import is_corpus, read_chain_file
from boe_gui.formats.reading.corpus import read_path
from boe_gui.formats.reading.options import LabelScope, ReadingOptions
from boe_gui.formats.reading.parsed import named_document
from boe_gui.formats.writing.content import written_sentences

from .alignment import assumed_order
from .comparison import compare

_CHANCE = 0.05  # kappa with gold; rows in a wrong order stay below it, and a lemma baseline is far above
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
            for aliases in (names_in_2012(corpus.document), file_names(corpus.document))
            for name, written in aliases.items()
            for alias in (named_document(name), written)
        }
        # Some corpora's own mention ids are unique without their document.
        owners = grouped(
            {m.span: m.source_id for doc in corpus.documents for m in doc.mentions if m.source_id}
        )
        self._by_mention_id = {source_id: spans[0] for source_id, spans in owners.items() if len(spans) == 1}

    def document(self, name: str, naming: Naming = Naming.TOKENS) -> Document | None:
        if naming is Naming.SOURCE_IDS and name.casefold() in self._by_source_id:
            return self._by_source_id[name.casefold()]
        return self.corpus.document.get(name) or self._by_alias.get(named_document(name).casefold())

    def with_gaps(self, span: Span) -> Span:
        """The mention that has these ends, since a format with brackets cannot show its gaps."""
        return self._by_ends.get((span.doc, span.tokens[0], span.tokens[-1]), span)

    def claim(self, file: ChainFile, mention: Listed) -> _Claim:
        row = file.rows[mention.first]
        if not row.doc:
            named = self._by_mention_id.get(row.source_id or row.name)
            return _Claim(
                row.line, row.name, mention.chain, named, f"{self.corpus.name} has no mention of that id"
            )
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
        between = (token.id for token in document.tokens if tokens[0] <= token.id <= tokens[1])
        return self.with_gaps(Span(document.name, tuple(between)))


def load_clustering(
    corpus: Corpus, path: Path, progress: Progress = silent, *, labels: LabelScope | None = None
) -> Loaded:
    """Score the result with `score_corpus(corpus.only(loaded.documents), loaded.response)`."""
    finder = _Finder(corpus)
    options = ReadingOptions(mentions=corpus.layer, labels=labels)
    if is_corpus(path):
        return _from_corpus(finder, path, read_path(path, progress, options=options), by_position=False)
    file = read_chain_file(path)
    file = file.with_global_labels() if labels is LabelScope.GLOBAL else file
    if file.naming is Naming.PUBLISHED_ORDER:
        return _from_order(finder, path, file)
    if file.naming is Naming.POSITION and all(row.cells for row in file.rows):
        return _from_corpus(finder, path, read_path(path, progress, options=options), by_position=True)
    claims = [] if file.naming is Naming.POSITION else [finder.claim(file, m) for m in file.by_seniority()]
    if file.naming in (Naming.POSITION, Naming.OTHER_IDS) and not any(claim.span for claim in claims):
        row = file.rows[file.mentions[0].first]
        cause = f"{quoted(row.name)} names no document and token, so it cannot be found in {corpus.name}"
        raise fault(file.path, row.line, cause)
    covered = [finder.document(name, file.naming) for name in {row.doc for row in file.rows}]
    covered += (corpus.document[claim.span.doc] for claim in claims if claim.span)
    return _loaded(finder, path, claims, covered, [*file.all_warnings(), *_word_warnings(finder, file)])


def _from_corpus(finder: _Finder, path: Path, other: Corpus, *, by_position: bool) -> Loaded:
    other = other.in_layer(finder.corpus.layer)
    if other.gold is None:
        raise InputError(f"{path}: it records no coreference.")
    token_ids = {}
    for theirs in other.documents:
        if ours := finder.document(theirs.name):
            same = {token: token for token in ours.token}
            token_ids[theirs.name] = _ids_by_position(finder.corpus, ours, theirs) if by_position else same
    claims = []
    for span, label in other.gold.chains(other.documents).items():
        document, own_ids = finder.document(span.doc), token_ids.get(span.doc, {})
        if document and all(token in own_ids for token in span.tokens):
            found = Span(document.name, tuple(own_ids[token] for token in span.tokens))
            claims.append(_Claim(None, str(span), label, finder.with_gaps(found) if by_position else found))
        else:
            lack = "has other words" if by_position else "has no such token"
            claims.append(
                _Claim(None, str(span), label, None, f"{document.name} {lack}" if document else _NO_DOCUMENT)
            )
    return _loaded(finder, path, claims, map(finder.document, other.document), other.problems)


def _ids_by_position(corpus: Corpus, ours: Document, theirs: Document) -> dict[int, int]:
    """Our token ids by theirs, if they have the words of all our sentences, or of those that count."""
    counting = written_sentences(ours, (mention.span for mention in ours.mentions_in(corpus.layer)))
    words = [_letters(token.text) for token in theirs.tokens]
    for tokens in (ours.tokens, [token for number in counting for token in ours.sentences[number]]):
        if words == [_letters(token.text) for token in tokens]:
            return {other.id: token.id for other, token in zip(theirs.tokens, tokens, strict=True)}
    return {}


def _from_order(finder: _Finder, path: Path, file: ChainFile) -> Loaded:
    """The rows stand for all the mentions of the corpus, or of one of its usual splits."""
    corpus = finder.corpus
    for part in _usual_parts(corpus):
        own = [mention.span for document in part.documents for mention in document.mentions_in(part.layer)]
        gold = part.gold.chains(part.documents) if part.gold else {}
        for spans in (own, list(gold)):
            if len(spans) != len(file.rows):
                continue
            ordered, warning = _likeliest_order(file, published_order(part, spans), gold)
            claims = (
                _Claim(file.rows[first].line, file.rows[first].name, chain, ordered[first])
                for first, _, chain in file.by_seniority()
            )
            warnings = [*file.all_warnings(), warning]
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


def _likeliest_order(file: ChainFile, published: Sequence[Span], gold: Chains) -> tuple[Sequence[Span], str]:
    """Barhom et al.'s order or that of the source's records, whichever fits gold, and a word on it."""

    def agreement(order: Sequence[Span]) -> float:
        return compare(gold, {order[first]: chain for first, _, chain in file.mentions}).agreement

    if len(gold) != len(published):
        return published, assumed_order(file)
    best = max((published, list(gold)), key=agreement)
    has_links = len({mention.chain for mention in file.mentions}) < len(file.mentions)
    if has_links and agreement(best) < _CHANCE:
        return published, (
            f"{file.path}: the rows name no mention, and in no known order do they agree with gold better "
            "than chance. The score is probably meaningless. Export the rows with their documents and tokens."
        )
    if best is published:
        return best, assumed_order(file)
    return best, f"{file.path}: the rows name no mention. By their chains, row n is the source's record n."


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
