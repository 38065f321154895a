"""Small whole numbers, in figures or in words."""

import re

_ONES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_ONES.split(), start=1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), start=2)
}


def whole_number(word: str) -> int | None:
    """Reads `4`, `1,200`, `four` and `twenty-one`."""
    if re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2}", word):
        return int(word.replace(",", ""))
    tens, _, ones = word.lower().partition("-")
    if not ones:
        return _VALUES.get(tens)
    return (
        _VALUES[tens] + _VALUES[ones] if _VALUES.get(tens, 0) >= 20 and _VALUES.get(ones, 10) < 10 else None
    )
