"""Writes CoNLL with one mention a row, in the order of the key that Barhom et al. 2019 published."""

from collections.abc import Iterable

from boe_gui.corpus import Corpus, Span
from boe_gui.corpus.topics import is_ecbplus
from boe_gui.formats.writing.content import ExportContent, one_line, one_word

Place = tuple[bool, str, str, int, int, int, tuple[int, ...]]

_NAME = "ECB+/ecbplus_all"


def write(exported: ExportContent) -> list[str]:
    # Only its place names a row, so a singleton that is left out keeps its row.
    spans = published_order(exported.corpus, (span for spans in exported.spans.values() for span in spans))
    cells = (f"({exported.numbers[span]})" if span in exported.numbers else "-" for span in spans)
    rows = (f"{_NAME}\t{cell}" for cell in cells)
    return [f"#begin document ({_NAME}); part 000", *rows, "#end document"]


def published_order(corpus: Corpus, spans: Iterable[Span]) -> list[Span]:
    def place(span: Span) -> Place:
        sentence = corpus.document[span.doc].sentence_of(span)
        return published_place(span.doc, corpus.topic_of[span.doc], sentence, span.tokens)

    return sorted(spans, key=place)


def published_place(doc: str, topic: str, sentence: int, tokens: tuple[int, ...]) -> Place:
    """All `ecb` before all `ecbplus`; topic and file as strings; sentences forwards, tokens backwards."""
    return is_ecbplus(doc), one_word(topic or "-"), one_line(doc), sentence, -tokens[0], tokens[-1], tokens
