"""Random decisions on chains and stories, under changing models, against a plain record of what was said."""

from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from boe_gui.corpus import Corpus, Document, Token, Tokens
from boe_gui.corpus.ids import Seniority
from boe_gui.corpus.labels import grouped
from boe_gui.decisions import regrouping
from boe_gui.decisions.current import CurrentGroups
from boe_gui.decisions.grouping import Constraints, Grouping, GroupKind
from boe_gui.decisions.state import NOTHING
from boe_gui.model.edges import Edges
from boe_gui.model.grouping import settle

COUNT, FIRST_LATE = 9, 7
NAMES = [f"d{at}" for at in range(COUNT)]
CORPUS = Corpus(
    "", tuple(Document(name, Tokens.of([Token(1, 0, name)]), ()) for name in NAMES), {}, added=tuple(NAMES)
)
PLACES = st.integers(0, COUNT - 1)
FEW = st.lists(PLACES, unique=True, min_size=1, max_size=3)
LINKS = st.lists(st.sampled_from(list(combinations(range(COUNT), 2))), unique=True, max_size=9)


def partition(labels):
    return {frozenset(members) for members in grouped(labels).values()}


class Reference:
    """Sets that were said to be one, pairs that were said to be two, and the confirmed sets."""

    def __init__(self):
        self.same, self.apart, self.confirmed = [], set(), []

    def tied(self, members, sets):
        return set(members).union(*(each for each in sets if each & set(members)))

    def take_out(self, members):
        self.same = [each - members for each in self.same]
        self.confirmed = [each - members for each in self.confirmed]

    def join(self, members):
        whole = self.tied(members, self.same)
        self.same = [*(each for each in self.same if not each & whole), whole]
        self.allow(whole)

    def allow(self, members):
        self.apart = {pair for pair in self.apart if not pair <= members}


class Deciding(RuleBasedStateMachine):
    kind = GroupKind.EVENTS

    @initialize(links=LINKS)
    def start(self, links):
        self.links, self.grouping, self.said, self.present = links, Grouping(), Reference(), FIRST_LATE
        self.keys = NAMES if self.kind is GroupKind.STORIES else [f"{name}#1" for name in NAMES]

    def members(self, places):
        return [self.keys[at] for at in dict.fromkeys(at % self.present for at in places)]

    def groups(self):
        place = {key: at for at, key in enumerate(self.keys[: self.present])}
        pairs = np.array([pair for pair in self.links if max(pair) < self.present], np.int32).reshape(-1, 2)
        edges = Edges(pairs[:, 0], pairs[:, 1], np.full(len(pairs), 0.8, np.float32))
        constraints = Constraints(self.grouping, self.grouping, tuple(NAMES[FIRST_LATE : self.present]))
        found = settle(self.kind, place, edges, constraints, lambda: np.arange(len(place), dtype=np.int32))
        decisions = NOTHING.regrouped(self.kind, self.grouping)
        return CurrentGroups(
            self.kind,
            decisions,
            lambda: Seniority(CORPUS),
            found.label_of,
            grouped(found.label_of),
            found.left,
        )

    @rule(links=LINKS)
    def choose_another_model(self, links):
        self.links = links

    @rule()
    def add_a_document(self):
        self.present = min(self.present + 1, COUNT)

    @rule(first=PLACES, second=PLACES)
    def link(self, first, second):
        if len(pair := self.members([first, second])) < 2:
            return
        said, (staying, leaving) = self.said, pair
        homes = [each for key in pair for each in said.confirmed if key in each]
        self.grouping = regrouping.link(self.grouping, [staying], [leaving])
        if len(homes) == 2 and homes[0] != homes[1]:
            said.take_out({leaving})
        said.join(set(pair))
        if homes:
            whole = said.tied(said.tied(pair, said.confirmed), said.same)
            said.confirmed = [*(each for each in said.confirmed if not each & whole), whole]
            said.allow(whole)

    @rule(places=st.lists(PLACES, min_size=2, max_size=4))
    def separate(self, places):
        if len(members := self.members(places)) < 2:
            return
        kept, moved, said = members[::2], members[1::2], self.said
        self.grouping = regrouping.separate(self.grouping, kept, moved)
        # From a confirmed group the moved ones leave together, as by a move.
        if leaving := {key for each in said.confirmed if each & {*kept} for key in each if key in moved}:
            said.take_out(leaving)
            said.join(leaving)
        # From any other, one side leaves, and those that the edit does not name stay with the other.
        for each in [each for each in said.same if each & {*kept} and each & {*moved}]:
            ours, theirs, rest = each & {*kept}, each & {*moved}, each - {*members}
            is_with_ours = not rest or self.grouping.joining(min(rest), min(ours))
            said.same.remove(each)
            said.same += [ours | rest, theirs] if is_with_ours else [ours, theirs | rest]
        said.apart |= set(map(frozenset, product(kept, moved)))

    @rule(places=FEW, to=st.none() | PLACES)
    def move(self, places, to):
        before, said = self.groups(), self.said
        target = None if to is None else self.members([to])[0]
        if not (moving := [key for key in self.members(places) if key != target]):
            return
        chain = [key for key in before.with_member(target) if key not in moving] if target else []
        if target not in self.grouping.confirmed_of:
            target = next(filter(self.grouping.confirmed_of.__contains__, chain), target)
        is_plain = self.present == FIRST_LATE and not self.has_moved_a_parted_member()
        self.grouping = regrouping.move(self.grouping, moving, target, chain)
        said.take_out(set(moving))
        said.allow({*moving, *chain})
        said.join({*moving, *filter(None, [target])})
        said.confirmed = [each | set(moving) if target in each else each for each in said.confirmed]
        if is_plain:
            after = self.groups()
            wanted = {
                **before.label_of,
                **dict.fromkeys(moving, before.label_of[target] if target else "new"),
            }
            assert partition(after.label_of) == partition(wanted)
            staying = before.label_of.keys() - moving
            assert {key: after.id_with(key) for key in staying} == {
                key: before.id_with(key) for key in staying
            }

    def has_moved_a_parted_member(self):
        """Another model may since have made such a member's new company part two chains."""
        return any(self.grouping.is_placed(key) for pair in self.said.apart for key in pair)

    @rule(place=PLACES)
    def confirm(self, place):
        before, member = self.groups(), self.members([place])[0]
        chain, is_plain = set(before.with_member(member)), not self.has_moved_a_parted_member()
        since = self.present - FIRST_LATE
        self.grouping = regrouping.confirm(self.grouping, [(sorted(chain), before.id_with(member))], since)
        self.said.confirmed = [*(each for each in self.said.confirmed if not each & chain), chain]
        assert self.groups().id_with(member) == before.id_with(member)
        if is_plain and not since:
            assert partition(self.groups().label_of) == partition(before.label_of)

    @rule(place=PLACES)
    def reopen(self, place):
        self.grouping = regrouping.reopen(self.grouping, members := self.members([place]))
        self.said.confirmed = [each for each in self.said.confirmed if members[0] not in each]

    @invariant()
    def every_decision_holds(self):
        groups, late = self.groups(), set(self.keys[FIRST_LATE:])
        for members in self.said.same:
            assert len({groups.label_of[key] for key in members}) <= 1
        for pair in self.said.apart:
            assert len({groups.label_of[key] for key in pair}) == 2
        for members in filter(None, self.said.confirmed):
            assert members <= set(groups.with_member(min(members))) <= members | late
        confirmed = {frozenset(group.members) for group in self.grouping.confirmed.values() if group.members}
        assert confirmed == set(map(frozenset, filter(None, self.said.confirmed)))
        assert len(set(groups.ids.values())) == len(groups.members)

    @invariant()
    def the_carried_indexes_are_those_of_the_tables(self):
        fresh = Grouping(self.grouping.groups, self.grouping.apart, self.grouping.confirmed)
        assert (self.grouping.group_of, self.grouping.confirmed_of) == (fresh.group_of, fresh.confirmed_of)


@pytest.mark.parametrize("kind", [GroupKind.EVENTS, GroupKind.STORIES])
def test_an_edit_changes_only_what_it_names_and_no_model_undoes_it(kind):
    machine = type("Deciding", (Deciding,), {"kind": kind})
    run_state_machine_as_test(machine, settings=settings(max_examples=120, stateful_step_count=25))
