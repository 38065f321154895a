"""The text layer of a PDF. No script or form in it is run."""

import re
import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from boe_gui.corpus import InputError
from boe_gui.formats.source import limits

from .article import Article, ends_sentence

_lock = threading.Lock()  # PDFium is not thread-safe
_BROKEN_WORD = re.compile(r"[\x02\ufffe]\s*")  # how PDFium marks a hyphen at the end of a line
_MARGIN_LINES = 2


def read(path: str, content: bytes) -> Article:
    import pypdfium2

    try:
        with _lock, closing(pypdfium2.PdfDocument(content)) as file:
            if len(file) > limits.PDF_PAGES:
                raise InputError(f"{path}: more than {limits.PDF_PAGES:,} pages.")
            texts = [page.get_textpage().get_text_range() for page in file]
    except pypdfium2.PdfiumError as error:
        cause = "has a password. Save it without" if "password" in str(error) else "not a readable PDF"
        raise InputError(f"{path}: {cause}.") from error
    pages = [
        [line.strip() for line in _BROKEN_WORD.sub("", text).splitlines() if line.strip()] for text in texts
    ]
    if not any(pages):
        raise InputError(f"{path}: has no text layer, so it is probably a scan. Run it through OCR first.")
    return Article(path, "\n".join(_without_margins(pages)))


def _without_margins(pages: Sequence[list[str]]) -> list[str]:
    """A running header or footer would land inside the sentence that crosses to the next page."""

    def margins(page: list[str]) -> dict[int, str]:
        places = [*range(len(page))[:_MARGIN_LINES], *range(len(page))[-_MARGIN_LINES:]]
        return {at: re.sub(r"\d+", "0", page[at]) for at in places if not _is_content(page[at])}

    uses = Counter(line for page in pages for line in set(margins(page).values()))
    running = {line for line, count in uses.items() if count > max(1, len(pages) / 2)}
    return [
        line
        for page in pages
        for own in [margins(page)]
        for at, line in enumerate(page)
        if own.get(at) not in running
    ]


def _is_content(line: str) -> bool:
    """A news database's marks between articles also stand at the edge of many pages."""
    return ends_sentence(line) or "document" in line.casefold() or line.startswith("Load-Date")
