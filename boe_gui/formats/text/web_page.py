"""The article in a saved web page, without what surrounds it. Nothing is fetched and no script is run."""

import warnings

from boe_gui.corpus import InputError
from boe_gui.formats.source import limits
from boe_gui.language.dates import parse_date

from .article import Article

# On a short page the library falls back on all the text, so these must be gone by then.
_NEVER_THE_ARTICLE = [
    "//nav | //footer | //aside | //script | //style | //noscript | //button",
    "//header[not(ancestor::article or ancestor::main or .//h1)]",
    "//*[@role='navigation' or @role='dialog' or @role='contentinfo']",
]
# Only a date that the page declares is taken. A wider search would find the copyright year.
_DATE_SEARCH = {
    "extensive_search": False,
    "original_date": True,
    "min_date": "1800-01-01",
    "max_date": "2199-12-31",
}


def read(path: str, content: bytes) -> Article:
    with warnings.catch_warnings(action="ignore"):  # about SOCKS, which only its downloader would use
        import trafilatura

    limits.check_size(path, len(content), limits.PAGE_BYTES)
    page = trafilatura.bare_extraction(
        content,
        with_metadata=True,
        include_comments=False,
        prune_xpath=_NEVER_THE_ARTICLE,
        date_extraction_params=dict(_DATE_SEARCH),
    )
    if page is None or isinstance(page, dict) or not page.text:
        raise InputError(f"{path}: no article was found in the page. Paste its text instead.")
    about = {"url": page.url, "outlet": page.sitename, "author": page.author}
    return Article(
        path,
        page.text.replace("\n", "\n\n"),
        title=page.title or "",
        date=parse_date(page.date or ""),
        fields=tuple((name, value) for name, value in about.items() if value),
    )
