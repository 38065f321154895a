"""Wording that every package's messages share."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def storable(text: str) -> str:
    """Without the lone surrogates that a file name or the clipboard may hold, and UTF-8 cannot."""
    return text.encode(errors="replace").decode()
