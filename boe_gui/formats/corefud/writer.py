"""Writes CorefUD CoNLL-U. There is no parse, so only the form and MISC columns are filled."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from boe_gui.corpus import Document, Token
from boe_gui.corpus.prose import prose
from boe_gui.formats.writing.brackets import Bracket, inexpressible, marks_by_token
from boe_gui.formats.writing.content import ExportContent, one_line, one_word, runs


def write(exported: ExportContent) -> Iterator[str]:
    # An entity id holds within one `newdoc`, so chains across documents need the corpus to be one.
    yield f"# newdoc id = {one_word(exported.corpus.name)}"
    yield "# global.Entity = eid-etype-head-other"
    for number, document in enumerate(exported.documents(), start=1):
        marks = marks_by_token(_brackets(exported, document), "corefud")
        for tokens in _sentences(exported, document):
            yield f"# sent_id = d{number}-s{tokens[0].sentence}"
            yield f"# source_doc = {one_line(document.name)}"
            if topic := exported.corpus.topic_of[document.name]:
                yield f"# source_topic = {one_line(topic)}"
            yield f"# source_sentence = {tokens[0].sentence}"
            yield from _sentence_lines(document, tokens, marks)


def _sentences(exported: ExportContent, document: Document) -> list[list[Token]]:
    """A mention may not cross sentences here, so those that one crosses are joined."""
    continued = {
        sentence + 1
        for span in exported.written(document)
        for sentence in range(document.sentence_of(span), document.token[span.tokens[-1]].sentence)
    }
    sentences: list[list[Token]] = []
    for number in exported.sentences(document):
        if number not in continued:
            sentences.append([])
        sentences[-1].extend(document.sentences[number])
    return sentences


def _sentence_lines(document: Document, tokens: list[Token], marks: dict[int, list[str]]) -> Iterator[str]:
    places = prose(document, tokens).places
    glued = {left.id for left, right in pairwise(tokens) if places[left.id][1] == places[right.id][0]}
    text = "".join(one_word(token.text) + ("" if token.id in glued else " ") for token in tokens)
    yield f"# text = {text.rstrip()}"
    for number, token in enumerate(tokens, start=1):
        misc = [f"Entity={''.join(marks[token.id])}"] if token.id in marks else []
        misc += ["SpaceAfter=No"] if token.id in glued else []
        misc += [f"TokenId={token.id}"]
        yield "\t".join([str(number), one_word(token.text), *"_" * 7, "|".join(misc)])
    yield ""


def _brackets(exported: ExportContent, document: Document) -> Iterator[Bracket]:
    parts_of = {span: runs(document, span) for span in exported.written(document)}
    broken = [span for span, parts in parts_of.items() if len(parts) > 1]
    for first, second in combinations(broken, 2):
        if exported.numbers[first] == exported.numbers[second] and second.tokens[0] <= first.tokens[-1]:
            raise inexpressible(first, second, "have gaps and interleave in one chain", "corefud")
    for span, parts in parts_of.items():
        chain = exported.numbers[span]
        for number, ends in enumerate(parts, start=1):
            eid = f"e{chain}[{number}/{len(parts)}]" if len(parts) > 1 else f"e{chain}"
            yield Bracket(*ends, chain, span, f"{eid}-event-1", eid)
