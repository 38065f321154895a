"""The user's decisions, as the two steps read them."""

from dataclasses import dataclass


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
class Constraints:
    """A decision about a mention or a document that is not being resolved is dormant."""

    together: tuple[Together, ...] = ()
    apart: tuple[Apart, ...] = ()
    placements: tuple[Placement, ...] = ()  # oldest first, one a document
