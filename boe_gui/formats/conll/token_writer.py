"""Writes CoNLL with one token a row, in the eight columns of Cattan et al. 2021."""

from collections.abc import Iterator

from boe_gui.corpus import Document
from boe_gui.corpus.topics import ECB_NAME, is_ecbplus
from boe_gui.formats.writing.brackets import Bracket, inexpressible, marks_by_token
from boe_gui.formats.writing.content import ExportContent, one_line, one_word


def write(exported: ExportContent) -> Iterator[str]:
    # One block: the reference scorer reads chain numbers as local to a block. Its name is fixed, as the
    # scorer gives 0% to a key and a response whose blocks are named differently.
    yield "#begin document (events); part 000"
    for document in exported.documents():
        yield from _rows(exported, document)
    yield "#end document"


def _rows(exported: ExportContent, document: Document) -> Iterator[str]:
    topic = one_word(exported.corpus.topic_of[document.name] or "-").replace("#", "_")  # not a comment
    subtopic = f"{topic}_{int(is_ecbplus(document.name))}"
    file = f"{document.name}.xml" if ECB_NAME.fullmatch(document.name) else one_line(document.name)
    marks = marks_by_token(_brackets(exported, document), "conll")
    for sentence in exported.sentences(document):
        for token in document.sentences[sentence]:
            chain = "|".join(marks.get(token.id, "-"))
            cells = (topic, subtopic, file, sentence, token.id, one_word(token.text), True, chain)
            yield "\t".join(map(str, cells))


def _brackets(exported: ExportContent, document: Document) -> list[Bracket]:
    """The format has no gaps, so a discontinuous mention runs from its first token to its last."""
    by_ends: dict[tuple[int, int], Bracket] = {}
    for span in exported.written(document):
        ends, chain = (span.tokens[0], span.tokens[-1]), exported.numbers[span]
        if ends in by_ends:
            raise inexpressible(by_ends[ends].span, span, "differ only in a gap", "conll")
        by_ends[ends] = Bracket(*ends, chain, span, str(chain), str(chain))
    return list(by_ends.values())
