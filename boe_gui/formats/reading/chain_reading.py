"""Opens a key or a response, whichever of the row formats it is in."""

import re
from pathlib import Path

from boe_gui.corpus.errors import unreadable
from boe_gui.formats.conll import chains as conll_chains
from boe_gui.formats.jsonl import reader as jsonl_chains
from boe_gui.formats.source import limits
from boe_gui.formats.source.decoding import decoded

from .chain_file import ChainFile


def read_chain_file(path: Path) -> ChainFile:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from error
    limits.check_size(str(path), len(content), limits.FILE_BYTES)
    return parse_chain_file(str(path), content)


def parse_chain_file(path: str, content: bytes) -> ChainFile:
    # Joining files leaves their BOMs at the start of lines. `splitlines` would also split inside tokens.
    lines = [line.lstrip("\ufeff").strip() for line in decoded(path, content).split("\n")]
    first = next((line for line in lines if line and not line.startswith("#")), "")
    is_json = re.match(r'\{\s*"[^"]*"\s*:|\[\s*(\{|$)|\{$', first)
    return jsonl_chains.parse(path, lines) if is_json else conll_chains.parse(path, lines)
