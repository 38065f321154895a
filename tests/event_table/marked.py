"""Documents written as marked text: `[H:a Police] [A:1 arrested]` gives a slot, and a chain if wanted."""

import re
from datetime import date

from boe_gui.corpus import Corpus, Document, Mention, Slot, Span, Token, Tokens
from boe_gui.corpus.labels import renumbered
from boe_gui.event_table.building import event_table
from boe_gui.event_table.choices import Choices
from boe_gui.language.lexicon import Lexicon
from boe_gui.model.resolution import Prediction

SLOTS = {"A": Slot.ACTION, "T": Slot.TIME, "L": Slot.LOCATION, "H": Slot.HUMAN, "N": Slot.NON_HUMAN}
MONDAY = date(2031, 6, 16)


def document(name, text, published):
    tokens, mentions, labels = [], [], {}
    for sentence, line in enumerate(text.split("\n")):
        for slot, label, marked, plain in re.findall(r"\[(\w):?(\w*) ([^\]]+)\]|(\S+)", line):
            first = len(tokens)
            tokens += (Token(first + n, sentence, word) for n, word in enumerate((marked or plain).split()))
            if slot:
                span = Span(name, tuple(range(first, len(tokens))))
                mentions.append(Mention(span.first_id, *span, SLOTS[slot]))
                labels[span.first_id] = label or span.first_id
    return Document(name, Tokens.of(tokens), tuple(mentions), date=published), labels


def story(*texts, published=MONDAY, added=(), choices=None, change=lambda document: document):
    """The table of these texts as one story. They are named d1, d2 and so on."""
    days = published if isinstance(published, list) else [published] * len(texts)
    made = [document(f"d{n}", text, day) for n, (text, day) in enumerate(zip(texts, days, strict=True), 1)]
    corpus = Corpus("marked", tuple(change(one) for one, _ in made), {}, added=added)
    labels = {key: label for _, found in made for key, label in found.items()}
    actions = {m.id: m.span for one in corpus.documents for m in one.actions}
    chains = renumbered({key: labels[key] for key in actions})
    prediction = Prediction("marked", dict.fromkeys(corpus.document, 0), chains, actions, False, 0)
    return event_table(corpus, prediction, choices or Choices(), Lexicon())


def event(table, action):
    return next(one for one in table.events if one.action == action)
