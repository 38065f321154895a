"""The operations that edits are made of.

Each can `apply` itself to a working copy, and says what it `touches`. Projects store them by `kind` and
field name, so renaming either takes a new format version.
"""

from .chains import ConfirmChain, Link, MoveMentions, ReopenChain, Unlink, Withdraw
from .documents import ConfirmStory, MoveDocument, RemoveDocument, ReopenStory, RestoreDocument, UseSentence
from .events import SetEventValue, SetMainEvent
from .mentions import (
    AcceptMention,
    AddMention,
    DeleteMention,
    KeepMentions,
    KeptMention,
    SetEntity,
    SetFillers,
    SetLemma,
    SetSlot,
    SetSpan,
    SetSubtype,
)
from .remarks import AdaptModel, NameChain, NameStory, Note, ReviewDocument
from .team import CollectWork, SetGuidelines, SettleConflict

MentionOperation = (
    AddMention
    | DeleteMention
    | AcceptMention
    | SetSpan
    | SetSlot
    | SetSubtype
    | SetLemma
    | SetEntity
    | SetFillers
)
ChainOperation = Link | Unlink | Withdraw | MoveMentions | ConfirmChain | ReopenChain
DocumentOperation = UseSentence | RemoveDocument | RestoreDocument | MoveDocument | ConfirmStory | ReopenStory
Remark = (
    NameChain
    | NameStory
    | Note
    | ReviewDocument
    | SetEventValue
    | SetMainEvent
    | SetGuidelines
    | SettleConflict
    | AdaptModel
)
Operation = MentionOperation | KeepMentions | ChainOperation | DocumentOperation | Remark | CollectWork

__all__ = [
    "AcceptMention",
    "AdaptModel",
    "AddMention",
    "CollectWork",
    "ConfirmChain",
    "ConfirmStory",
    "DeleteMention",
    "KeepMentions",
    "KeptMention",
    "Link",
    "MentionOperation",
    "MoveDocument",
    "MoveMentions",
    "NameChain",
    "NameStory",
    "Note",
    "Operation",
    "Remark",
    "RemoveDocument",
    "ReopenChain",
    "ReopenStory",
    "RestoreDocument",
    "ReviewDocument",
    "SetEntity",
    "SetEventValue",
    "SetFillers",
    "SetGuidelines",
    "SetLemma",
    "SetMainEvent",
    "SetSlot",
    "SetSpan",
    "SetSubtype",
    "SettleConflict",
    "Unlink",
    "UseSentence",
    "Withdraw",
]
