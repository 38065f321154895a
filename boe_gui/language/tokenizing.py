"""Splits raw text into sentences and tokens, as offsets into it. NLTK does both, with no data to download."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

Offsets = tuple[int, int]

# Punkt's trained English model is not on PyPI. Its abbreviations are what matters most in news.
_ABBREVIATIONS = """
    mr mrs ms messrs dr prof rev fr hon sr jr st mt ft gen lt col maj capt cmdr adm sgt cpl pvt det supt insp
    gov sen rep pres atty inc corp co ltd bros dept univ ave blvd rd vs v approx est vol fig
    jan feb aug sept sep oct nov dec ala ariz calif colo conn fla ga ind kan ky md mich minn mo mont neb nev
    okla pa tenn va vt wis wyo a.m p.m e.g i.e u.s u.s.a u.k u.n e.u d.c l.a n.y n.j n.c s.c n.h n.m b.c ph.d
"""
# After an abbreviation, one of these with a capital shows that its full stop ended the sentence too.
_SENTENCE_STARTERS = "the he she it they we but however this there in his her their"
# One character stands for one, so offsets hold. NLTK knows plain quotes and plain spaces best.
_PLAIN = str.maketrans("“”„‘’", '"""\'\'')
_ODD_SPACES = re.compile(r"[^\S \n]|[\x00-\x08\x0e-\x1f\u200b\ufeff]")
# The word tokenizer rewrites these, which would lose their place. It only sets `»` apart.
_REWRITTEN = re.compile(r"\"|``|''")
_DASHES = re.compile(r"[—…]|(?<!\d)–|–(?!\d)")
_ENDS_IN_INITIALS = re.compile(r"\b[A-Za-z]\.[A-Za-z]\.\Z")
_WIDEST_WRAP = 120


def tokenize(text: str) -> Iterator[list[Offsets]]:
    """Each sentence as its tokens' starts and ends. Every visible character is in one token."""
    plain = _ODD_SPACES.sub(" ", text.translate(_PLAIN))
    for start, end in _blocks(plain):
        for first, last in _splitters()[0].span_tokenize(plain[start:end]):
            if tokens := list(_tokens(plain[start + first : start + last], start + first)):
                yield tokens


@cache
def _splitters() -> tuple[Any, Any]:
    from nltk.tokenize import NLTKWordTokenizer
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS.split())
    parameters.sent_starters = set(_SENTENCE_STARTERS.split())
    parameters.collocations = {("no", "##number##")}
    return PunktSentenceTokenizer(parameters), NLTKWordTokenizer()


def _blocks(text: str) -> Iterator[Offsets]:
    """Stretches that no sentence leaves: paragraphs, and lines that were ended on purpose (headlines)."""
    for paragraph in re.finditer(r"(?m)^[^\S\n]*+\S.*(\n[^\S\n]*+\S.*)*+", text):
        lines = paragraph[0].split("\n")
        width = max(map(len, lines))
        start = end = paragraph.start()
        for line, following in pairwise(lines):
            end += len(line) + 1
            word = following.split(maxsplit=1)[0]
            wrapped = width <= _WIDEST_WRAP and len(line) + len(word) > 0.8 * width
            if not wrapped and not word[0].islower():
                yield start, end
                start = end
        yield start, paragraph.end()


def _tokens(sentence: str, offset: int) -> Iterator[Offsets]:
    masked = _REWRITTEN.sub(lambda quote: "»" * len(quote[0]), sentence)
    reached = 0
    words = _splitters()[1].tokenize(_DASHES.sub(r" \g<0> ", " ".join(masked.split())))
    if _ENDS_IN_INITIALS.search(masked) and words[-1] == ".":
        words[-2:] = [f"{words[-2]}."]  # `U.S.` is one word wherever it stands
    for word in words:
        start = masked.index(word, reached)
        reached = start + len(word)
        yield offset + start, offset + reached
