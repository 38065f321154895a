"""The pair features that need no encoder."""

import math
from collections.abc import Callable

import numpy as np

from boe_gui.corpus import Slot
from boe_gui.model.judgement import Evidence

from .feature import Feature, overlap, trait
from .mention_context import Bag, MentionContext, Word, stem, weighted
from .pair_block import Matrix, PairBlock, same

ACTION = Slot.ACTION


def _around(
    reach: float, counts: Callable[[Word, int], bool] | None = None
) -> Callable[[MentionContext], Bag]:
    """The sentence's other words, whose weight falls by e over `reach` words. The nearest use counts."""
    return lambda view: {
        word.stem: math.exp(-abs(offset) / reach)
        for word, offset in view.neighbours
        if counts is None or counts(word, offset)
    }


_NEARBY = _around(4)


def _stems(view: MentionContext) -> Bag:
    return {stem(term.lemma): 1.0 for term in view.active.terms if not term.is_stop_word} or {
        view.head_stem: 1.0
    }


def _trigrams(view: MentionContext) -> Bag:
    padded = f"_{view.text}_"
    return {padded[at : at + 3]: 1.0 for at in range(len(view.text))}


def _broader_senses(view: MentionContext) -> Bag:
    ancestors = view.head.senses.ancestors.values()
    return {name: 0.5**steps for each in ancestors for name, steps in each.items() if steps <= 2}


def _slot_features(slot: Slot) -> tuple[Feature, ...]:
    def closeness(view: MentionContext) -> float:
        return max((each.weight for each in view.in_slot(slot)), default=math.nan)

    return (
        overlap(
            slot.value,
            slot,
            f"The {slot.label} fillers, the nearest counting most",
            lambda view: view.slot_words(slot),
        ),
        trait(f"{slot.value}_closeness", slot, f"How close a {slot.label} filler stands", closeness, "share"),
    )


def _head_spread(panel: PairBlock) -> Matrix:
    documents = np.count_nonzero(panel.head_in_document, axis=1)
    return np.asarray(documents / (panel.document.max() + 2))[panel.head]


def _head_count(panel: PairBlock) -> Matrix:
    return np.asarray(np.clip(panel.head_in_document.sum(axis=1), 1, 8))[panel.head]


def _head_repeats(panel: PairBlock) -> Matrix:
    counts = panel.head_in_sentence
    return np.asarray((counts > 1).sum(axis=1) / np.maximum((counts > 0).sum(axis=1), 1))[panel.head]


def _heads_side_by_side(panel: PairBlock) -> Matrix:
    """Two words that share sentences seldom name one event."""
    holds = np.sign(panel.head_in_sentence)
    sentences = holds.sum(axis=1)
    return panel.by_heads(holds @ holds.T / (np.minimum.outer(sentences, sentences) + 1))


def _rival(panel: PairBlock) -> Matrix:
    return np.asarray(panel.head_in_sentence[panel.head][:, panel.sentence] > same(panel.head))


def _heads_contexts(panel: PairBlock) -> Matrix:
    across = np.nan_to_num(panel.overlap(_NEARBY, by_rarity=True)) * ~same(panel.sentence)
    return panel.by_heads(panel.head_members @ across @ panel.head_members.T)


def _distance(
    place: Callable[[MentionContext], int], within: Callable[[PairBlock], Matrix]
) -> Callable[[PairBlock], Matrix]:
    def values(panel: PairBlock) -> Matrix:
        places = np.array([place(view) for view in panel.views])
        return np.where(same(within(panel)), np.minimum(abs(places[:, None] - places), 30), np.nan)

    return values


def _heads(panel: PairBlock, first: int, second: int) -> Evidence:
    ours, theirs = panel.views[first], panel.views[second]
    if ours.head_stem == theirs.head_stem:
        return Evidence(shared=(ours.head.lemma,))
    return Evidence(only_first=(ours.head.lemma,), only_second=(theirs.head.lemma,))


def _records(*pairs: tuple[int, int]) -> Callable[[PairBlock, int, int], Evidence]:
    """`pairs` names the sides whose words are looked up: 0 is the first, 1 the second."""

    def evidence(panel: PairBlock, *sides: int) -> Evidence:
        stems = [panel.views[side].head_stem for side in sides]
        records = dict.fromkeys(panel.experience.record(stems[a], stems[b]) for a, b in pairs)
        return Evidence(details=tuple(panel.experience.describe(record) for record in records if record))

    return evidence


WORD_FEATURES = (
    Feature("head", ACTION, "Same head word", lambda panel: same(panel.head), _heads, "flag"),
    overlap("wording", ACTION, "The actions as written", lambda view: {view.text: 1.0}),
    overlap(
        "stems",
        ACTION,
        "The actions' words",
        _stems,
    ),
    overlap("letters", ACTION, "The actions' letters, three at a time", _trigrams),
    overlap(
        "senses",
        ACTION,
        "The heads' WordNet senses",
        lambda view: dict.fromkeys(view.head.senses.glosses, 1.0),
    ),
    overlap("broader_senses", ACTION, "Those senses and their broader ones", _broader_senses),
    trait("length", ACTION, "Words in each action", lambda view: min(len(view.action.tokens), 5), "count"),
    trait("noun", ACTION, "Is a noun", lambda view: view.tag.startswith("N"), "flag"),
    trait("plural", ACTION, "Is plural", lambda view: view.tag == "NNS", "flag"),
    trait("capital", ACTION, "Starts with a capital", lambda view: view.active.text[:1].isupper(), "flag"),
    trait("unreal", ACTION, "Follows “to”, “not” or a modal verb", lambda view: view.is_unreal, "flag"),
    Feature(
        "trained_pair",
        ACTION,
        "How often these heads coreferred in training",
        lambda panel: panel.by_heads(panel.head_rates),
        _records((0, 1)),
    ),
    Feature(
        "trained_head",
        ACTION,
        "How often each head coreferred with itself in training",
        lambda panel: panel.head_rates.diagonal()[panel.head],
        _records((0, 0), (1, 1)),
        sided=True,
    ),
    Feature(
        "head_spread", ACTION, "Documents of the cluster that use each head", _head_spread, _heads, sided=True
    ),
    Feature(
        "head_count",
        ACTION,
        "Uses of each head in the cluster, up to 8",
        _head_count,
        _heads,
        "count",
        sided=True,
    ),
    Feature("head_repeats", ACTION, "Sentences that use each head twice", _head_repeats, _heads, sided=True),
    Feature("side_by_side", ACTION, "How often the heads share a sentence", _heads_side_by_side, _heads),
    Feature(
        "rival",
        ACTION,
        "Has another action with its head in the other's sentence",
        _rival,
        _heads,
        "flag",
        sided=True,
    ),
    Feature(
        "head_contexts", ACTION, "The words around these heads, across the cluster", _heads_contexts, _heads
    ),
    overlap("other_actions", ACTION, "The other actions nearby", lambda view: view.slot_words(ACTION)),
    *(feature for slot in Slot if slot is not ACTION for feature in _slot_features(slot)),
    overlap(
        "participant_before",
        None,
        "The participant just before",
        lambda view: weighted(view.participant(-1)),
    ),
    overlap(
        "participant_after",
        None,
        "The participant just after",
        lambda view: weighted(view.participant(1)),
    ),
    overlap(
        "participants",
        None,
        "Those two participants, on either side",
        lambda view: weighted(view.participant(-1) + view.participant(1)),
    ),
    overlap("adjacent", None, "The words next to the action", _around(1.5), by_rarity=True),
    overlap("nearby", None, "The words near the action", _NEARBY, by_rarity=True),
    overlap("before", None, "The words before it", _around(4, lambda _, offset: offset < 0), by_rarity=True),
    overlap("after", None, "The words after it", _around(4, lambda _, offset: offset > 0), by_rarity=True),
    overlap("sentence", None, "The sentences' words", _around(math.inf), by_rarity=True),
    overlap("numbers", None, "The numbers near it", _around(6, lambda word, _: word.stem[:1].isdigit())),
    overlap(
        "names",
        None,
        "The names near it",
        _around(8, lambda word, _: word.token.text[:1].isupper()),
        by_rarity=True,
    ),
    Feature(
        "sentences_apart",
        None,
        "Sentences apart in one document",
        _distance(lambda view: view.sentence, lambda panel: panel.document),
        unit="count",
    ),
    Feature(
        "words_apart",
        None,
        "Words apart in one sentence",
        _distance(lambda view: view.action.tokens[0], lambda panel: panel.sentence),
        unit="count",
    ),
    trait("sentence_number", None, "Sentence number, up to 8", lambda view: min(view.sentence, 8), "count"),
    trait(
        "actions_before",
        None,
        "Earlier actions in the sentence",
        lambda view: min(view.actions_before, 8),
        "count",
    ),
)
