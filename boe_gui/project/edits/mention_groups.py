"""Checks and names the mentions that a decision is about."""

from collections.abc import Sequence

from boe_gui.corpus import InputError, Layer, Mention
from boe_gui.corpus.wording import counted

from .working_copy import WorkingCopy


def mentions_of(work: WorkingCopy, keys: Sequence[str]) -> list[Mention]:
    found = [mention for key in keys if (mention := work.corpus.mention(key))]
    if len(found) < len(keys):
        raise InputError("One of those mentions has been deleted. Run again to refresh the chains.")
    return found


def layer_of(work: WorkingCopy, keys: Sequence[str]) -> Layer:
    """The one layer that these mentions are in."""
    by_layer = {mention.slot.layer: mention for mention in mentions_of(work, keys)}
    if len(by_layer) > 1:
        entity = by_layer[Layer.ENTITIES]
        raise InputError(
            f"{work.corpus.describe(entity)} fills the {entity.slot.label} slot, "
            "and only actions share a chain with an action."
        )
    return next(iter(by_layer))


def named(work: WorkingCopy, keys: Sequence[str]) -> str:
    """`“struck” (36_1ecb, sentence 0) with 2 more mentions`"""
    mention = work.corpus.mention(keys[0])
    text = "a deleted mention"
    if mention:
        sentence = work.corpus.document[mention.doc].sentence_of(mention)
        text = f"“{work.corpus.text_of(mention)}” ({mention.doc}, sentence {sentence})"
    return text if len(keys) == 1 else f"{text} with {counted(len(keys) - 1, 'more mention')}"
