"""Wording that every package's messages share."""


def counted(count: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith(("ry", "ty")) else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def storable(text: str) -> str:
    """Replaces lone surrogates, which a file name or the clipboard may hold and UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()
