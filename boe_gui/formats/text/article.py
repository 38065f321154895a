"""One article as its file gives it, and as a document with sentences and tokens."""

import datetime
import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from boe_gui.corpus import Document, InputError, Tokens
from boe_gui.corpus.packing import digest
from boe_gui.formats.reading.options import DateOrder
from boe_gui.formats.source import limits
from boe_gui.language.cleaning import cleaned
from boe_gui.language.dates import is_ambiguous, parse_date
from boe_gui.language.sentences import Offsets, blocks
from boe_gui.language.tokenizing import tokenize
from boe_gui.system.kept import Kept

_LONGEST_TITLE = 200
_OPENING_BLOCKS = 4  # a headline, a standfirst, a byline and a date
_QUICKLY_SPLIT = 1000  # characters; a shorter text is split in less time than it takes to keep it
_SENTENCES = Kept("tokens", list[list[Offsets]])
_DATE_LABEL = re.compile(r"(?i)^(published|posted|date)( on)?:?\s*")


class Article(NamedTuple):
    where: str
    text: str
    name: str = ""  # the file's, where the article has none of its own
    title: str = ""
    date: datetime.date | None = None
    fields: tuple[tuple[str, str], ...] = ()
    doubtful_date: str = ""  # one that was not taken, since its day and month could be either way round


def headed(article: Article, order: DateOrder | None = None) -> Article:
    """With a clean text, and with a title and a date from its first lines where it has none of its own.

    The headline reports events too, so it is also the text's first paragraph.
    """
    check_length(article.where, article.text)
    title, text = " ".join(cleaned(article.title).split()), cleaned(article.text)
    opening = [" ".join(text[start:end].split()) for start, end in islice(blocks(text), _OPENING_BLOCKS)]
    unlabelled = (_DATE_LABEL.sub("", block) for block in opening)
    dates = [(line, parse_date(line, day_first=order is DateOrder.DAY_FIRST)) for line in unlabelled]
    if not title:
        title = _headline([block for block, (_, date) in zip(opening, dates, strict=True) if not date])
    elif title not in opening[:1]:
        text = f"{title}\n\n{text}" if text else title
    if not text.strip():
        raise InputError(f"{article.where}: there is no text.")
    article = article._replace(title=title, text=text)
    written, date = next((pair for pair in dates if pair[1]), ("", None))
    if article.date:
        return article
    is_doubtful = not order and is_ambiguous(written)
    return article._replace(doubtful_date=written) if is_doubtful else article._replace(date=date)


def document_of(article: Article, tick: Callable[[], None] = lambda: None) -> Document:
    return Document(
        article.name,
        tokens_of(article.where, article.text, tick),
        (),
        text=article.text,
        title=article.title,
        date=article.date,
        fields=article.fields,
    )


def check_length(where: str, text: str) -> None:
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise InputError(f"{where}: more than {limits.DOCUMENT_CHARACTERS:,} characters in one document.")
    limits.check_tokens(where, len(text.split()))


def tokens_of(where: str, text: str, tick: Callable[[], None] = lambda: None) -> Tokens:
    def split() -> list[list[Offsets]]:
        sentences, count = [], 0
        for sentence in tokenize(text):
            tick()
            sentences.append(sentence)
            limits.check_tokens(where, count := count + len(sentence))
        return sentences

    sentences = _SENTENCES.one(digest(text), split) if len(text) > _QUICKLY_SPLIT else split()
    if not sentences:
        raise InputError(f"{where}: there is no text.")
    starts = [start for sentence in sentences for start, _ in sentence]
    words = [text[start:end] for sentence in sentences for start, end in sentence]
    numbers = [number for number, sentence in enumerate(sentences) for _ in sentence]
    return Tokens.from_columns(range(1, len(words) + 1), numbers, words, starts)


def _headline(opening: list[str]) -> str:
    """A short first line that has no full stop, and more text below it."""
    is_headline = len(opening) > 1 and len(opening[0]) <= _LONGEST_TITLE and not ends_sentence(opening[0])
    return opening[0].lstrip("# ") if is_headline else ""


def ends_sentence(line: str) -> bool:
    return bool(re.search(r"(?<!\b[A-Z])[.,:;][\"”’)]*$", line[-8:]))
