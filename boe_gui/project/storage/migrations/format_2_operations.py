"""Replays the operations of format 2 on decisions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from boe_gui.corpus import Corpus, Layer, Mention, Slot, TypedFiller, doc_of
from boe_gui.corpus.ids import Seniority
from boe_gui.decisions import regrouping
from boe_gui.decisions.corrected import corrected_document
from boe_gui.decisions.current import MAIN, NAME
from boe_gui.decisions.grouping import Confirmed, Group, Grouping, GroupKind, Members
from boe_gui.decisions.state import GUIDELINES, NOTHING, AllMentions, Fillers, MentionForm, Value, part
from boe_gui.project.storage.contents import Contents

Operation = dict[str, Any]


class Pairwise:
    """The links and unlinks in force, by their edit's id. A later edit could withdraw members from them."""

    def __init__(self) -> None:
        self._made: dict[str, list[Operation]] = {}

    def apply(self, edit: str, operation: Operation) -> None:
        if operation["kind"] in ("link", "unlink"):
            self._made.setdefault(edit, []).append(operation)
        elif operation["kind"] == "withdraw" and (made := self._made.get(operation["edit"])):
            made[:] = (
                {
                    key: [k for k in held if k not in operation["members"]]
                    if isinstance(held, list)
                    else held
                    for key, held in each.items()
                }
                for each in made
            )

    def links(self, layer: Layer = Layer.EVENTS) -> Iterator[tuple[str, Members]]:
        return (
            (edit, tuple(each["members"])) for edit, each in self._of("link", layer) if each["members"][1:]
        )

    def unlinks(self, layer: Layer = Layer.EVENTS) -> Iterator[tuple[str, Members, Members]]:
        sides = (
            (edit, tuple(each["kept"]), tuple(each["moved"])) for edit, each in self._of("unlink", layer)
        )
        return filter(all, sides)

    def _of(self, kind: str, layer: Layer) -> Iterator[tuple[str, Operation]]:
        made = ((edit, each) for edit, own in self._made.items() for each in own)
        return ((edit, each) for edit, each in made if (each["kind"], _layer(each)) == (kind, layer))


class Replay:
    """The decisions follow each edit closely. `make_exact` then gives the very chains that format 2 gave."""

    def __init__(self, base: Corpus, contents: Contents) -> None:
        self.base, self.decisions, self._contents = base, NOTHING, contents
        self._pairwise = Pairwise()
        self._moves: list[tuple[str, Layer, Members, Members]] = []
        self._numbers: dict[str, int] = {}
        self._added: dict[str, set[str]] = {}  # mention ids, by document

    def apply(self, edit: str, operations: Iterable[Operation]) -> None:
        self._edit, self._numbers[edit] = edit, self._number()
        for operation in operations:
            self._pairwise.apply(edit, operation)
            self._apply(operation)

    def _number(self) -> int:
        packet = self._contents.packet
        own = len(self._numbers) + 1 - (len(packet.inherited) - 1 if packet else 0)
        return max(own, 1)

    def _apply(self, operation: Operation) -> None:
        layer, members = _layer(operation), tuple(operation.get("members", ()))
        match operation:
            case {"kind": "add", "mention": key, "tokens": tokens, "slot": slot}:
                self._write(key, MentionForm(tuple(tokens), Slot(slot), is_kept=True))
            case {"kind": "delete", "mention": key}:
                self._revise(key, is_removed=True)
            case {"kind": "accept", "mention": key}:
                self._revise(key)
            case {"kind": "span", "mention": key, "tokens": tokens}:
                self._revise(key, tokens=tuple(tokens))
            case {"kind": "slot", "mention": key, "slot": slot}:
                source = self.base.mention(key)
                self._revise(
                    key, slot=Slot(slot), subtype=source.tag if source and source.slot == slot else ""
                )
            case {"kind": "subtype", "mention": key, "tag": tag}:
                self._revise(key, subtype=tag)
            case {"kind": "lemma", "mention": key, "lemma": lemma}:
                self._change(lemmas={key: lemma or ""})
            case {
                "kind": "fillers",
                "mention": key,
                "dropped": dropped,
                "borrowed": borrowed,
                "typed": typed,
            }:
                words = tuple(TypedFiller(Slot(slot), text) for slot, text in typed)
                self._change(fillers={key: Fillers(tuple(dropped), tuple(borrowed), words)})
            case {"kind": "keep", "doc": doc, "mentions": kept, "only": only}:
                self._keep(doc, {key: (tuple(tokens), Slot(slot)) for key, tokens, slot in kept}, only=only)
            case {"kind": "review-document", "doc": doc, "reviewed": reviewed}:
                if reviewed:
                    self._keep(doc, {m.id: (m.tokens, m.slot) for m in self._mentions(doc)}, only=False)
                self._change(checked={part(doc, each): AllMentions() if reviewed else None for each in Layer})
            case {"kind": "sentence", "doc": doc, "sentence": sentence, "used": used}:
                self._change(sentences={part(doc, sentence): used})
            case {"kind": "remove" | "restore" as kind, "doc": doc}:
                self._change(documents={doc: kind == "restore"})
            case {"kind": "link"}:
                self._regroup_open(layer, regrouping.link(self._open(layer), members[:1], members[1:]))
            case {"kind": "unlink", "kept": kept, "moved": moved}:
                self._regroup_open(layer, regrouping.separate(self._open(layer), kept, moved))
            case {"kind": "withdraw"}:
                pass  # the link or unlink that follows it withdraws what it contradicts
            case {"kind": "move-mentions", "beside": beside}:
                self._move(layer, members, tuple(beside))
            case {"kind": "entity", "mention": key, "like": like}:
                self._move(Layer.ENTITIES, (key,), (like,) if like else ())
            case {"kind": "move", "doc": doc, "beside": beside}:
                self._move_document(doc, beside)
            case {"kind": "confirm"}:
                self._confirm(GroupKind(layer), members, operation.get("added", 0))
            case {"kind": "confirm-story", "documents": documents, "added": added}:
                self._confirm(GroupKind.STORIES, tuple(documents), added)
            case {"kind": "reopen" | "reopen-story" as kind}:
                of = GroupKind(layer) if kind == "reopen" else GroupKind.STORIES
                opened = regrouping.reopen(
                    self.decisions.grouping(of), members or operation.get("documents", ())
                )
                self.decisions = self.decisions.regrouped(of, opened)
            case {"kind": "name", "name": name}:
                form = next(filter(None, map(self._form, members)), None)
                self._set(GroupKind(form.slot.layer if form else layer), members, NAME, name or None)
            case {"kind": "name-story", "documents": documents, "name": name}:
                self._set(GroupKind.STORIES, documents, NAME, name or None)
            case {"kind": "event-value", "field": field, "text": text}:
                self._set(GroupKind.EVENTS, members, field, text)
            case {"kind": "main-event"}:
                self._set(GroupKind.EVENTS, members, MAIN, "yes", tuple(dict.fromkeys(map(doc_of, members))))
            case {"kind": "note", "doc": doc, "mention": key, "text": text}:
                self._change(notes={key or doc: text or None})
            case {"kind": "guidelines", "text": text}:
                self._change(texts={GUIDELINES: text or None})
            case {"kind": "adapt", "choice": choice, "model": model}:
                self._change(models={str(choice): model})
            case {"kind": "collect" | "settle"}:
                pass  # `Collecting` reads these
            case _:
                raise ValueError(f"an edit holds an unknown operation, {operation.get('kind')}")

    def _change(self, **tables: Any) -> None:
        self.decisions = self.decisions.changed(**tables)

    def _form(self, key: str) -> MentionForm | None:
        """Also of a mention that the present setting for detection hides."""
        if form := self.decisions.mentions.get(key):
            return form
        if mention := self.base.mention(key) or self._contents.source.mention(key):
            return MentionForm.of(mention, is_kept=False)
        found = self._contents.detections.get(doc_of(key))
        same = (each for each in (found.mentions if found else ()) if each.id == key)
        return next((MentionForm(each.tokens, each.slot) for each in same), None)

    def _write(self, key: str, form: MentionForm) -> None:
        self._added.setdefault(doc_of(key), set()).add(key)
        self._change(mentions={key: form})

    def _revise(self, key: str, **changes: Any) -> None:
        if (form := self._form(key)) and not form.is_removed:
            self._write(key, replace(form, edit=0, **changes))

    def _mentions(self, doc: str) -> Sequence[Mention]:
        document = self.base.document.get(doc)
        return (
            corrected_document(document, self.decisions, self._added.get(doc, ())).mentions
            if document
            else ()
        )

    def _keep(self, doc: str, kept: dict[str, tuple[tuple[int, ...], Slot]], *, only: bool) -> None:
        forms = {}
        for key, (tokens, slot) in kept.items():
            now = self._form(key)
            forms[key] = MentionForm(
                tokens, slot, now.subtype if now and not now.is_removed else "", is_kept=True
            )
        for mention in self._mentions(doc) if only else ():
            forms.setdefault(mention.id, replace(MentionForm.of(mention), is_removed=True))
        self._added.setdefault(doc, set()).update(forms)
        self._change(mentions=forms)

    def _set(
        self, kind: GroupKind, members: Sequence[str], field: str, text: str | None, rivals: Members = ()
    ) -> None:
        value = Value(kind, field, text, tuple(sorted(members)), rivals=rivals)
        self._change(values={value.key: value})

    def _open(self, layer: Layer) -> Grouping:
        grouping = self.decisions.grouping(layer)
        uncovered = Grouping(grouping.groups, grouping.apart)
        vars(uncovered)["group_of"] = grouping.group_of
        return uncovered

    def _regroup_open(self, layer: Layer, uncovered: Grouping) -> None:
        before = self.decisions.grouping(layer)
        grouping = replace(uncovered, confirmed=before.confirmed)
        vars(grouping).update(group_of=uncovered.group_of, confirmed_of=before.confirmed_of)
        self.decisions = self.decisions.regrouped(layer, grouping)

    def _is_there(self, key: str, layer: Layer) -> bool:
        form, doc = self.decisions.mentions.get(key), doc_of(key)
        is_in_base = self.base.mention(key) is not None
        if not (self.decisions.documents.get(doc, True) and doc in self.base.document):
            return False
        if (form := self._form(key) if is_in_base or (form and form.is_kept) else None) is None:
            return False
        document = self.base.document[doc]
        sentence = document.token[form.tokens[0]].sentence
        is_used = self.decisions.sentences.get(part(doc, sentence), document.uses(sentence))
        return is_used and not form.is_removed and form.slot.layer is layer

    def _move(self, layer: Layer, members: Members, beside: Members) -> None:
        self._moves.append((self._edit, layer, members, beside))
        grouping = self.decisions.grouping(layer)
        ranked = sorted(
            beside, key=lambda key: (key not in grouping.confirmed_of, not self._is_there(key, layer))
        )
        self.decisions = self.decisions.regrouped(
            layer, regrouping.move(grouping, members, next(iter(ranked), None))
        )

    def _move_document(self, doc: str, beside: Sequence[str]) -> None:
        """It joined the story that held most of `beside`, which the stored result may tell."""
        stories, shown = self.decisions.stories, next(iter(self._contents.predictions.values()), None)
        company = shown.cluster_with(doc) if shown else ()
        ranked = sorted(beside, key=lambda name: (name not in stories.confirmed_of, name not in company))
        self.decisions = replace(
            self.decisions, stories=regrouping.move(stories, [doc], next(iter(ranked), None))
        )

    def _confirm(self, kind: GroupKind, members: Members, since: int) -> None:
        """Exactly these members, whatever is tied to them."""
        grouping = self.decisions.grouping(kind)
        changes: dict[str, Confirmed | None] = {}
        for old in filter(None, map(grouping.confirmed_of.get, members)):
            rest = tuple(key for key in old.members if key not in members)
            changes[old.key] = replace(old, members=rest) if rest else None
        key = regrouping.free_key(members[0], grouping.confirmed)
        changes[key] = Confirmed(key, members, members, since, self._id(kind, members))
        self.decisions = self.decisions.regrouped(kind, grouping.changed(confirmed=changes))

    def make_exact(self) -> None:
        """Links and unlinks applied first, between mentions that were there. Moves followed, in order."""
        for layer in Layer:
            moves = [move for move in self._moves if move[1] is layer]
            moved = {key for _, _, members, _ in moves for key in members}
            unlinks = (
                regrouping.keeping_apart(
                    tuple(key for key in kept if key not in moved),
                    tuple(key for key in leaving if key not in moved),
                    (kept, leaving),
                    self._numbers[edit],
                )
                for edit, kept, leaving in self._pairwise.unlinks(layer)
            )
            grouping = Grouping(apart={apart.key: apart for apart in unlinks})
            for edit, members in self._pairwise.links(layer):
                tied = [key for key in members if self._is_there(key, layer) or key not in grouping.group_of]
                joined = regrouping.joined_by_link(grouping, tied, ())
                if tied[1:] and not grouping.parting(joined, joined):
                    grouping = self._cited(regrouping.link(grouping, tied[:1], tied[1:]), tied[0], edit)
            for edit, _, members, beside in moves:
                target = next((key for key in beside if self._is_there(key, layer)), next(iter(beside), None))
                grouping = self._cited(regrouping.move(grouping, members, target), members[0], edit)
            self._regroup_open(layer, self._without_proposals(layer, grouping))
        for kind in GroupKind:
            self._keep_ids(kind)

    def _without_proposals(self, layer: Layer, grouping: Grouping) -> Grouping:
        """A link or a move to a mention that is now confirmed proposed nothing for its chain."""
        confirmed = self.decisions.grouping(layer).confirmed_of
        for group in list(grouping.groups.values()):
            if any(key not in confirmed and self._is_there(key, layer) for key in group.members):
                grouping = regrouping.move(grouping, [key for key in group.members if key in confirmed])
        return grouping

    def _cited(self, grouping: Grouping, member: str, edit: str) -> Grouping:
        group = grouping.group_of.get(member)
        return grouping.changed({group.key: replace(group, edit=self._numbers[edit])}) if group else grouping

    def _keep_ids(self, kind: GroupKind) -> None:
        """An id came from the most senior member, wherever that had been moved from."""
        grouping = self.decisions.grouping(kind)
        shown = self._contents.predictions.get(Layer.EVENTS if kind is GroupKind.STORIES else Layer(kind))

        def id_of(group: Group) -> str:
            of = shown and (shown.cluster_with if kind is GroupKind.STORIES else shown.chain_with)
            return self._id(kind, (*group.members, *(of(group.placed[0]) if of else ())))

        grouping = grouping.changed(
            {key: replace(group, id=id_of(group)) for key, group in grouping.groups.items() if group.placed},
            confirmed={
                key: replace(group, id=id)
                for key, group in grouping.confirmed.items()
                if (id := self._id(kind, group.members)) != group.id
            },
        )
        self.decisions = self.decisions.regrouped(kind, grouping)

    def _id(self, kind: GroupKind, members: Sequence[str]) -> str:
        seniority = self._seniority
        if kind is GroupKind.STORIES:
            names = [name for name in members if self.decisions.documents.get(name, True)]
            return seniority.story_id(min(names, key=seniority.of_document)) if names else ""
        keys = [key for key in members if self._is_there(key, Layer(kind))]
        return seniority.event_id(min(keys, key=seniority.of_mention)) if keys else ""

    @cached_property
    def _seniority(self) -> Seniority:
        return Seniority(self.base)


def _layer(operation: Operation) -> Layer:
    return Layer(operation.get("layer", Layer.EVENTS))
