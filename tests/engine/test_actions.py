import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine import Ruleset
from evenhand.engine import actions as a
from evenhand.engine.actions import Actions
from evenhand.engine.log import Words
from evenhand.engine.state import State

KINDS = st.integers(0, 61)
FIELDS = st.integers(0, a.FIELD) | st.just(a.FIELD)


def parts(action):
    return a.kind_of(action), a.also_kind_of(action), a.item_of(action), *a.details(action)


@given(KINDS, KINDS, FIELDS, FIELDS | st.just(a.NONE), FIELDS | st.just(a.NONE))
def test_an_action_keeps_its_parts(kind, also, item, first, second):
    assert parts(a.encode(kind, item, first, second)) == (kind, kind, item, first, second)
    actions = Actions()
    actions.offer(kind)
    actions.offer(kind, item, first, second)
    actions.also(also)
    assert parts(actions.at(0)) == (kind, kind, 0, 0, 0)
    assert parts(actions.at(1)) == (kind, also, item, first, second)


class Crowded(State):
    def list_actions(self, actions):
        for item in range(self.round):
            actions.add_if(False, -1)
            actions.offer(1, item)
            actions.also(2)


@pytest.mark.parametrize("count", [1, 127, 128, 129, 255, 256, 5000])
def test_any_number_of_actions_fits(count):
    state, actions = Crowded(Ruleset(Words(""), 2, False)), Actions()
    for state.round in (count, 1, count):
        state.fill(actions)
        expected = [(1, 2, item, 0, 0) for item in range(state.round)]
        assert list(map(parts, actions.as_list())) == expected


@given(st.lists(st.tuples(KINDS, KINDS), max_size=6), st.sets(KINDS, max_size=40))
def test_a_ban_drops_either_kind_unless_nothing_would_be_left(offers, banned):
    actions = Actions()
    for kind, also in offers:
        actions.offer(kind)
        actions.also(also)
    actions.drop_kinds(sum(1 << kind for kind in banned))
    allowed = [offer for offer in offers if not banned & set(offer)]
    assert [parts(action)[:2] for action in actions.as_list()] == (allowed or offers)


def test_a_ban_on_every_action_is_lifted():
    actions = Actions()
    actions.offer(61, 1)
    actions.offer(61, 2)
    actions.drop_kinds(1 << 61)
    assert [a.item_of(action) for action in actions.as_list()] == [1, 2]
