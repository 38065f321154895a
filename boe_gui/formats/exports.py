"""The formats in which chains can be written."""

import io
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from boe_gui.corpus import Chains, Corpus, InputError, Progress, silent
from boe_gui.system.files import write_whole

from . import conll_mentions_writer, conll_writer, corefud_writer, ecb_writer, jsonl_writer
from .exported import Exported
from .folder import write_folder


@dataclass(frozen=True)
class Format:
    description: str
    suffix: str  # empty for a folder
    write: Callable[[Exported], Iterable[str] | Mapping[str, bytes]]  # lines, or a folder's files

    @property
    def is_folder(self) -> bool:
        return not self.suffix


FORMATS = {
    "conll": Format("CoNLL, one token a row", ".conll", conll_writer.write),
    "conll-mentions": Format("CoNLL, one mention a row", ".conll", conll_mentions_writer.write),
    "jsonl": Format("JSON Lines, one mention a row", ".jsonl", jsonl_writer.write),
    "corefud": Format("CorefUD CoNLL-U", ".conllu", corefud_writer.write),
    "ecb": Format("ECB+ XML, a folder", "", ecb_writer.write),
}


def export(
    corpus: Corpus,
    chains: Chains,
    path: Path,
    format: str = "conll",
    *,
    clusters: Mapping[str, int] | None = None,
    names: Mapping[Hashable, str] | None = None,
    singletons: bool = True,
    progress: Progress = silent,
) -> None:
    """Writes the corpus with these chains. Gold chains keep their own names unless `names` gives others."""
    if format not in FORMATS:
        raise InputError(f"There is no format “{format}”. Choose one of: {', '.join(FORMATS)}.")
    all_names: dict[Hashable, str] = dict(corpus.gold.names.items() if corpus.gold else ())
    all_names.update(names or {})
    content = FORMATS[format].write(Exported(corpus, chains, clusters or {}, all_names, singletons, progress))
    if isinstance(content, Mapping):
        write_folder(path, content)
    else:
        # A line at a time: joining and encoding them all at once would hold up the window.
        buffer = io.BytesIO()
        buffer.writelines(f"{line}\n".encode(errors="replace") for line in content)
        write_whole(path, buffer.getvalue())
