"""Removes from raw text what a reader does not see, so that words which look the same are the same."""

import re
import unicodedata

# Soft hyphens, zero-width spaces, direction marks and word joiners. The two joiners that Persian, Indic
# scripts and emoji need are removed only after a Latin letter.
_INVISIBLE = re.compile(
    r"\u00ad\n?|[\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    r"|(?<=[A-Za-z])[\u200c\u200d]+"
)
_LIGATURES = re.compile("[\ufb00-\ufb06]")


def cleaned(text: str) -> str:
    """The text with line feeds for line ends, composed accents, and `fi` for the ligature."""
    text = _INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    text = _LIGATURES.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    return unicodedata.normalize("NFC", text)
