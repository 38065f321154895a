"""Writes CoNLL with one mention a row, in the order of the key that Barhom et al. 2019 published."""

from collections.abc import Iterable

from boe_gui.corpus import Corpus, Span
from boe_gui.corpus.topics import ECB_NAME

from .exported import Exported

_NAME = "ECB+/ecbplus_all"


def write(exported: Exported) -> str:
    # Only its place names a row, so a singleton that is left out keeps its row.
    spans = published_order(exported.corpus, (span for spans in exported.spans.values() for span in spans))
    cells = (f"({exported.numbers[span]})" if span in exported.numbers else "-" for span in spans)
    rows = (f"{_NAME}\t{cell}" for cell in cells)
    return "\n".join([f"#begin document ({_NAME}); part 000", *rows, "#end document", ""])


def published_order(corpus: Corpus, spans: Iterable[Span]) -> list[Span]:
    """All `ecb` before all `ecbplus`; topic and file as strings; sentences forwards, tokens backwards."""

    def place(span: Span) -> tuple[bool, str, str, int, int, tuple[int, ...]]:
        numbered = ECB_NAME.fullmatch(span.doc)
        is_plus = bool(numbered and numbered["part"].lower() == "ecbplus")
        sentence = corpus.document[span.doc].sentence_of(span)
        return is_plus, corpus.topic_of[span.doc], span.doc, sentence, -span.tokens[0], span.tokens

    return sorted(spans, key=place)
