"""Turns the user's decisions about chains and clusters into entries, and finds what they contradict."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from boe_gui.corpus import Apart, InputError, Slot, Together, doc_of
from boe_gui.corpus.wording import counted

from . import operations
from .corrections import checked_text
from .history import History
from .operations import Edit, Withdraw
from .working_copy import WorkingCopy

_CONTRADICTIONS_NAMED = 4


class Contradiction(InputError):
    """A decision goes against earlier ones. `replacement` makes it, withdrawing no more than it must."""

    def __init__(self, history: History, entry: Edit, withdrawals: Sequence[Withdraw]) -> None:
        numbers = sorted({withdrawal.edit for withdrawal in withdrawals})
        named = [history.words(number) for number in numbers[:_CONTRADICTIONS_NAMED]]
        if more := len(numbers) - len(named):
            named.append(f"{more} more")
        super().__init__(f"This contradicts {' and '.join(named)}.")
        words = f"{entry.words}, replacing edit {', '.join(map(str, numbers))}"
        self.replacement = replace(entry, words=words, edits=(*withdrawals, *entry.edits))


def _may_wake(work: WorkingCopy) -> Callable[[str], bool]:
    """A mention in another slot or a removed document can come back, and its links with it."""
    corpus = work.corpus
    return lambda key: corpus.mention(key) is not None or doc_of(key) not in corpus.document


def _check(work: WorkingCopy, keys: Sequence[str]) -> None:
    if len(set(keys)) < max(2, len(keys)):
        raise InputError("Choose two different mentions.")
    for key in keys:
        if (mention := work.corpus.mention(key)) is None:
            raise InputError("One of those mentions has been deleted. Run again to refresh the chains.")
        if mention.slot is not Slot.ACTION:
            described = work.corpus.describe(mention)
            raise InputError(f"{described} fills the {mention.slot.label} slot, and only actions are linked.")


def _name(work: WorkingCopy, keys: Sequence[str]) -> str:
    mention = work.corpus.mention(keys[0])
    text = "a deleted mention"
    if mention:
        sentence = work.corpus.document[mention.doc].sentence_of(mention)
        text = f"“{work.corpus.text_of(mention)}” ({mention.doc}, sentence {sentence})"
    return text if len(keys) == 1 else f"{text} with {counted(len(keys) - 1, 'more mention')}"


def _reach(
    starts: Iterable[str], links: Iterable[Together], active: Callable[[str], bool]
) -> dict[str, Together | None]:
    """Every mention that the user's links tie to `starts`, nearest first, with the link that reaches it."""
    links_of: dict[str, list[Together]] = {}
    for link in links:
        for member in link.members:
            links_of.setdefault(member, []).append(link)
    reached: dict[str, Together | None] = dict.fromkeys(starts)
    waiting, followed = deque(reached), set()
    while waiting:
        for link in links_of.get(waiting.popleft(), ()):
            if id(link) not in followed:
                followed.add(id(link))
                fresh = [member for member in link.members if member not in reached and active(member)]
                reached |= dict.fromkeys(fresh, link)
                waiting.extend(fresh)
    return reached


def join(history: History, *groups: Sequence[str]) -> Edit:
    """Links two mentions, or merges chains given by their members."""
    work = history.work
    members = [key for group in groups for key in group]
    _check(work, members)
    verb = "Link" if len(members) == 2 else "Merge"
    names = [_name(work, group) for group in groups] if len(groups) == 2 else [_name(work, members)]
    entry = Edit(
        f"{verb} {' and '.join(names)}", (operations.Link(tuple(members)),), (members[0], members[-1])
    )

    joined = _reach(members, work.constraints.together, _may_wake(work))
    withdrawals = [
        Withdraw(apart.edit, _cheapest_side(apart, joined))
        for apart in work.constraints.apart
        if any(key in joined for key in apart.kept) and any(key in joined for key in apart.moved)
    ]
    if withdrawals:
        raise Contradiction(history, entry, withdrawals)
    return entry


def _cheapest_side(apart: Apart, joined: Collection[str]) -> tuple[str, ...]:
    """The members to take out of a split so that the fewest of its pairs are given up."""
    kept, moved = (tuple(key for key in side if key in joined) for side in (apart.kept, apart.moved))
    return kept if len(kept) * len(apart.moved) < len(moved) * len(apart.kept) else moved


def separate(history: History, kept: Sequence[str], moved: Sequence[str]) -> Edit:
    """Unlinks two mentions, or splits a chain into two given by their members."""
    work = history.work
    if not kept or not moved:
        raise InputError("A split needs mentions on both sides.")
    _check(work, [*kept, *moved])
    verb = "Unlink" if len(kept) + len(moved) == 2 else "Split"
    words = f"{verb} {_name(work, moved)} from {_name(work, kept)}"
    entry = Edit(words, (operations.Unlink(tuple(kept), tuple(moved)),), (kept[0], moved[0]))

    leaving, active = set(moved), _may_wake(work)
    links = list(work.constraints.together)
    staying = _reach(kept, links, lambda key: key not in leaving and active(key))
    broken = [
        link for link in links if leaving & set(link.members) and any(k in staying for k in link.members)
    ]
    if broken:
        # Those that leave one merge together were said to be one event, and still are.
        parts = [tuple(key for key in link.members if key in leaving) for link in broken]
        entry = replace(
            entry, edits=(*entry.edits, *(operations.Link(part) for part in parts if len(part) > 1))
        )
        raise Contradiction(
            history, entry, [Withdraw(link.edit, part) for link, part in zip(broken, parts, strict=True)]
        )
    return entry


def move_document(doc: str, cluster: Sequence[str]) -> Edit:
    beside = tuple(name for name in cluster if name != doc)
    where = f"the cluster of {beside[0]}" if beside else "a cluster of its own"
    return Edit(f"Move {doc} to {where}", (operations.MoveDocument(doc, beside),), (doc,))


def name_chain(work: WorkingCopy, members: Sequence[str], name: str) -> Edit:
    name = " ".join(checked_text(name).split())
    chain = f"the chain of {_name(work, members[:1])}"
    words = f"Name {chain} “{name}”" if name else f"Remove the name of {chain}"
    return Edit(words, (operations.NameChain(tuple(members), name),), (members[0],))


def review_chain(work: WorkingCopy, members: Sequence[str], reviewed: bool) -> Edit:
    words = f"Mark the chain of {_name(work, members[:1])} as {'reviewed' if reviewed else 'not reviewed'}"
    return Edit(words, (operations.ReviewChain(tuple(members), reviewed),), (members[0],))
