"""The user's decisions, as the two steps read them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Together:
    """These mentions are one event: a link, or a merge of chains."""

    members: tuple[str, ...]
    edit: int = 0  # the number of the edit that says so


@dataclass(frozen=True)
class Apart:
    """No mention of `kept` is the same event as one of `moved`: an unlink, or a split."""

    kept: tuple[str, ...]
    moved: tuple[str, ...]  # the side that leaves when the model has no preference
    edit: int = 0


@dataclass(frozen=True)
class Placement:
    """A document goes to the cluster that holds most of `beside`, or stands alone."""

    doc: str
    beside: tuple[str, ...]
    edit: int = 0


@dataclass(frozen=True)
class Move:
    """Exactly these mentions leave their chains for one other, whatever the model says."""

    members: tuple[str, ...]
    beside: tuple[str, ...]  # they join the first of these that is present, or else start a chain
    edit: int = 0


@dataclass(frozen=True)
class Confirmed:
    """A chain that holds exactly these mentions, or a story that holds exactly these documents."""

    members: tuple[str, ...]
    founders: tuple[str, ...] = ()  # its members when it was confirmed; proposals follow these
    later: frozenset[str] = frozenset()  # documents added since, from which more may be proposed for it
    edit: int = 0


@dataclass(frozen=True)
class Constraints:
    """The decisions of one layer. One about a mention or a document that is not being resolved is dormant.

    Links and unlinks steer how the model's links are joined. Moves then apply in order, and confirmed
    chains last.
    """

    together: tuple[Together, ...] = ()
    apart: tuple[Apart, ...] = ()
    placements: tuple[Placement, ...] = ()  # oldest first, one a document
    moves: tuple[Move, ...] = ()
    confirmed_chains: tuple[Confirmed, ...] = ()  # no two share a member
    confirmed_stories: tuple[Confirmed, ...] = ()

    @cached_property
    def confirmed_chain_of(self) -> Mapping[str, Confirmed]:
        return {key: chain for chain in self.confirmed_chains for key in chain.members}

    @cached_property
    def confirmed_story_of(self) -> Mapping[str, Confirmed]:
        return {name: story for story in self.confirmed_stories for name in story.members}

    @cached_property
    def last_move_of(self) -> Mapping[str, Move]:
        return {key: move for move in self.moves for key in move.members}

    def is_placed(self, key: str) -> bool:
        """Whether a person has said which chain this mention is in, so that no link can change it."""
        return key in self.confirmed_chain_of or key in self.last_move_of
