"""Splits a news database's export, which has many articles in one file: LexisNexis, ProQuest and Factiva."""

import datetime
import re

from boe_gui.corpus.wording import counted
from boe_gui.language.dates import plain_date
from boe_gui.language.sentences import blocks

from .article import Article, ends_sentence

_OPENS = re.compile(r"(?m)^[ \t\f]*+(?:\d+ of (\d+) DOCUMENTS?|Document \d+ of (\d+))[ \t]*$")
_CLOSES = re.compile(r"(?m)^[ \t\f]*+(?:End of Document|Document [A-Za-z0-9]{20,30})[ \t]*$")
_FIELD = re.compile(
    r"(?i)(byline|section|length|dateline|highlight|load-date|language|publication[- ]type|journal-code"
    r"|graphic|document[- ]type|subject|industry|geographic|organization|person|company|country|city|state"
    r"|url|author|abstract|title|publication (?:title|date|info|year)|publisher|links|pages|issn|location"
    r"|people|database|source type|proquest document id|document url|copyright|last updated"
    r"|place of publication): ?(.*)"
)
_BODY = re.compile(r"Body$|Full text: ?")
_NOTICE = re.compile(
    r"(?i)copyright (©|\(c\)|\d{4})|©|\(c\) |all rights reserved|[_=-]{10,}$|classification$"
)
_DATE = re.compile(r"[A-Za-z]{3,9}\.? \d\d?, \d{4}|\d\d? [A-Za-z]{3,9} \d{4}")
_LONGEST_HEADING = 12  # lines


def split(whole: Article, problems: list[str]) -> list[Article]:
    """Empty if the file is no such export."""
    if openings := list(_OPENS.finditer(whole.text)):
        ends = [opening.start() for opening in openings[1:]] + [len(whole.text)]
        texts = [whole.text[opening.end() : end] for opening, end in zip(openings, ends, strict=True)]
        if (stated := int(openings[0][1] or openings[0][2])) > len(texts):
            articles = counted(stated, "article")
            problems.append(f"{whole.where}: holds {len(texts):,} of the {articles} that it counts.")
    elif _CLOSES.search(whole.text):
        texts = [text for text in _CLOSES.split(whole.text) if text.strip()]
    else:
        return []
    return [_article(f"{whole.where}, article {n}", text) for n, text in enumerate(texts, start=1)]


def _article(where: str, text: str) -> Article:
    # A field starts a line, and a headline is not joined to the line below it.
    text = re.sub(r"(?m)^[ \t]+", "", text)
    text = re.sub(r"(?m)^(?=[A-Z][A-Za-z -]{2,25}: )|^(?=Body$)|(?<=^Body)$", _set_apart, text)
    parts = [" ".join(text[start:end].split()) for start, end in blocks(text)]
    fields = {found[1].casefold(): found[2] for part in parts if (found := _FIELD.fullmatch(part))}
    parts = [part for part in parts if not _NOTICE.match(part)]
    above_fields = next((at for at, part in enumerate(parts) if _FIELD.fullmatch(part)), len(parts))
    parts = [part for part in parts if not _FIELD.fullmatch(part)]

    marked = next((at for at, part in enumerate(parts) if _BODY.match(part)), None)
    prose = (at for at, part in enumerate(parts[:_LONGEST_HEADING]) if at and ends_sentence(part))
    start = min(next(prose, min(1, len(parts) - 1)), above_fields) if marked is None else marked
    heading, body = parts[:start], "\n\n".join(parts[start:])
    body = body if marked is None else _BODY.sub("", parts[start], count=1) + body[len(parts[start]) :]

    dated = next((at for at, line in enumerate(heading) if _date(line)), None)
    date = _date(fields.get("publication date", "") if dated is None else heading[dated])
    others = [line for at, line in enumerate(heading) if at != dated]
    # LexisNexis's numbered exports have the outlet and the date above the headline. The rest open with it.
    title_at = len(others) - 1 if dated is not None and dated <= 1 and len(others) > dated else 0
    title = others.pop(title_at) if others else ""
    if others:
        fields["outlet" if len(others) == 1 else "heading"] = "; ".join(others)
    return Article(where, body.strip(), title=title, date=date, fields=tuple(fields.items()))


def _set_apart(place: re.Match[str]) -> str:
    rest = place.string[place.start() : place.start() + 60].partition("\n")[0]
    return "\n" if not rest or _FIELD.match(rest) or _BODY.match(rest) else ""


def _date(line: str) -> datetime.date | None:
    """A date line may go on with a weekday, a time and an edition."""
    found = _DATE.match(re.sub(r"^[A-Z][a-z]+day,? ", "", line))
    return plain_date(found[0] if found else line)
