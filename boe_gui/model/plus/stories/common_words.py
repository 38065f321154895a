"""How common words are in ordinary news. It is all that step 1 learns from a corpus."""

import functools
import json
from importlib import resources

FILE = "common-words.json"


@functools.cache
def common_words() -> dict[str, float]:
    """For each word or pair of words that a few topics use, the share of the other topics that use it too."""
    shares: dict[str, float] = json.loads(
        (resources.files("boe_gui.resources") / "models" / FILE).read_bytes()
    )
    return shares
