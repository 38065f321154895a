"""Turns the user's decisions about chains and clusters into edits, and finds what they contradict."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from boe_gui.corpus import Apart, Constraints, InputError, Layer, Together, doc_of
from boe_gui.corpus.wording import counted

from . import operations
from .corrections import checked_name
from .edit import Edit
from .history import History
from .mention_groups import layer_of, named
from .moves import as_move
from .working_copy import WorkingCopy

_CONTRADICTIONS_NAMED = 4


class Contradiction(InputError):
    """A decision goes against earlier ones. `replacement` makes it, withdrawing no more than it must."""

    def __init__(self, history: History, replacement: Edit, contradicted: Iterable[int]) -> None:
        numbers = sorted(set(contradicted))
        named = [history.words(number) for number in numbers[:_CONTRADICTIONS_NAMED]]
        if more := len(numbers) - len(named):
            named.append(f"{more} more")
        super().__init__(f"This contradicts {' and '.join(named)}.")
        words = f"{replacement.words}, replacing edit {', '.join(map(str, numbers))}"
        self.replacement = replace(replacement, words=words)


def _withdrawing(
    history: History, edit: Edit, withdrawn: Sequence[tuple[int, tuple[str, ...]]]
) -> Contradiction:
    """`withdrawn` holds the numbers of earlier edits, each with the mentions to take out of it."""
    withdrawals = (
        operations.Withdraw(members, history.entries[number - 1].id) for number, members in withdrawn
    )
    replacement = replace(edit, operations=(*withdrawals, *edit.operations))
    return Contradiction(history, replacement, (number for number, _ in withdrawn))


def _may_wake(work: WorkingCopy) -> Callable[[str], bool]:
    """A mention in another slot or a removed document can come back, and its links with it."""
    corpus = work.corpus
    return lambda key: corpus.mention(key) is not None or doc_of(key) not in corpus.document


def _check_pair(work: WorkingCopy, keys: Sequence[str]) -> Layer:
    if len(set(keys)) < max(2, len(keys)):
        raise InputError("Choose two different mentions.")
    return layer_of(work, keys)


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
    layer = _check_pair(work, members)
    constraints = work.constraints_by_layer[layer]
    verb = "Link" if len(members) == 2 else "Merge"
    names = [named(work, group) for group in groups] if len(groups) == 2 else [named(work, members)]
    edit = Edit(
        f"{verb} {' and '.join(names)}", (operations.Link(tuple(members), layer),), (members[0], members[-1])
    )

    if any(map(constraints.is_placed, members)):
        return _join_placed(
            history, edit, constraints, groups if len(groups) == 2 else (members[:1], members[1:])
        )
    joined = _reach(members, constraints.together, _may_wake(work))
    withdrawals = [
        (apart.edit, _cheapest_side(apart, joined))
        for apart in constraints.apart
        if any(key in joined for key in apart.kept) and any(key in joined for key in apart.moved)
    ]
    if withdrawals:
        raise _withdrawing(history, edit, withdrawals)
    return edit


def _join_placed(
    history: History, link: Edit, constraints: Constraints, groups: Sequence[Sequence[str]]
) -> Edit:
    """No link can reach a moved or confirmed mention, so one side moves: if possible, an unconfirmed one."""
    confirmed = constraints.confirmed_chain_of
    staying, leaving = sorted(groups, key=lambda group: not any(key in confirmed for key in group))
    edit = replace(link, operations=(as_move(history.work, leaving, staying),))
    chains = {confirmed.get(key) for group in groups for key in group}
    if len(chains) > 1 and chains != {None}:
        raise Contradiction(history, edit, (chain.edit for chain in chains if chain))
    return edit


def _cheapest_side(apart: Apart, joined: Collection[str]) -> tuple[str, ...]:
    """The members to take out of a split so that the fewest of its pairs are given up."""
    kept, moved = (tuple(key for key in side if key in joined) for side in (apart.kept, apart.moved))
    return kept if len(kept) * len(apart.moved) < len(moved) * len(apart.kept) else moved


def separate(
    history: History,
    kept: Sequence[str],
    moved: Sequence[str],
    *,
    are_together: Callable[[], bool] = lambda: True,
) -> Edit:
    """Unlinks two mentions, or splits a chain into two given by their members.

    `are_together` says whether they share a chain now. It is asked only about moved or confirmed mentions.
    """
    work = history.work
    if not kept or not moved:
        raise InputError("A split needs mentions on both sides.")
    layer = _check_pair(work, [*kept, *moved])
    constraints = work.constraints_by_layer[layer]
    verb = "Unlink" if len(kept) + len(moved) == 2 else "Split"
    words = f"{verb} {named(work, moved)} from {named(work, kept)}"
    edit = Edit(words, (operations.Unlink(tuple(kept), tuple(moved), layer),), (kept[0], moved[0]))

    if any(map(constraints.is_placed, (*kept, *moved))):
        if are_together():
            return _separate_placed(history, edit, constraints, kept, moved)
        kept, moved = _unplaced(constraints, kept), _unplaced(constraints, moved)
        edit = replace(edit, operations=(operations.Unlink(kept, moved, layer),) if kept and moved else ())
    leaving, active = set(moved), _may_wake(work)
    links = list(constraints.together)
    staying = _reach(kept, links, lambda key: key not in leaving and active(key))
    broken = [
        link for link in links if leaving & set(link.members) and any(k in staying for k in link.members)
    ]
    if broken:
        # Those that leave one merge together were said to be one event, and still are.
        parts = [tuple(key for key in link.members if key in leaving) for link in broken]
        edit = replace(
            edit,
            operations=(*edit.operations, *(operations.Link(part, layer) for part in parts if len(part) > 1)),
        )
        raise _withdrawing(
            history, edit, [(link.edit, part) for link, part in zip(broken, parts, strict=True)]
        )
    return edit


def _unplaced(constraints: Constraints, keys: Sequence[str]) -> tuple[str, ...]:
    """A moved mention goes where its chain goes, so an unlink is about that. Its own links must stay."""
    moves = constraints.last_move_of
    stand_ins = (each for key in keys for each in (moves[key].beside[:1] if key in moves else [key]))
    return tuple(key for key in stand_ins if not constraints.is_placed(key))


def _separate_placed(
    history: History, unlink: Edit, constraints: Constraints, kept: Sequence[str], moved: Sequence[str]
) -> Edit:
    """A mention that was only proposed for a confirmed chain is the one to leave it."""
    confirmed = constraints.confirmed_chain_of
    _, leaving = sorted((kept, moved), key=lambda group: not any(key in confirmed for key in group))
    edit = replace(unlink, operations=(as_move(history.work, leaving, ()),))
    if broken := [confirmed[key].edit for key in leaving if key in confirmed]:
        raise Contradiction(history, edit, broken)
    return edit


def move_document(doc: str, cluster: Sequence[str]) -> Edit:
    beside = tuple(name for name in cluster if name != doc)
    where = f"the story of {beside[0]}" if beside else "a story of its own"
    return Edit(f"Move {doc} to {where}", (operations.MoveDocument(doc, beside),), (doc,))


def join_stories(staying: Sequence[str], leaving: Sequence[str]) -> Edit:
    made = tuple(operations.MoveDocument(doc, tuple(staying)) for doc in leaving)
    return Edit(f"Merge the story of {leaving[0]} into that of {staying[0]}", made, (leaving[0],))


def keep_story_apart(story: Sequence[str], other: str) -> Edit:
    """Its documents stay together, and step 1 merges them with no others."""
    made = tuple(operations.MoveDocument(doc, (story[0],) if at else ()) for at, doc in enumerate(story))
    return Edit(f"Keep the story of {story[0]} apart from that of {other}", made, (story[0],))


def join_without(history: History, first: str, second: str, strays: Sequence[Sequence[str]]) -> Edit:
    """Links two mentions, while each group of strays leaves for a chain of its own."""
    edit, groups = join(history, [first], [second]), [group for group in strays if group]
    leaving = (as_move(history.work, group, ()) for group in groups)
    words = f"{edit.words}, without {counted(sum(map(len, groups)), 'stray')}"
    return replace(edit, words=words, operations=(*edit.operations, *leaving))


def name_chain(work: WorkingCopy, members: Sequence[str], name: str) -> Edit:
    name = checked_name(name)
    chain = f"the chain of {named(work, members[:1])}"
    words = f"Name {chain} “{name}”" if name else f"Remove the name of {chain}"
    return Edit(words, (operations.NameChain(tuple(members), name),), (members[0],))


def name_story(documents: Sequence[str], name: str) -> Edit:
    name = checked_name(name)
    story = f"the story of {documents[0]}"
    words = f"Name {story} “{name}”" if name else f"Remove the name of {story}"
    return Edit(words, (operations.NameStory(tuple(documents), name),), (documents[0],))
