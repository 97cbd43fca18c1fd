from hypothesis import given
from hypothesis import strategies as st

from evenhand.sim.core import actions as a
from evenhand.sim.core.actions import Actions

KINDS = st.integers(0, 61)
FIELDS = st.integers(0, a.FIELD) | st.just(a.FIELD)


def parts(action):
    readers = (a.kind_of, a.also_kind_of, a.item_of, a.first_of, a.second_of)
    return tuple(read(action) for read in readers)


@given(KINDS, KINDS, FIELDS, FIELDS, FIELDS)
def test_an_action_keeps_its_parts(kind, also, item, first, second):
    assert parts(a.encode(kind, item, first, second)) == (kind, kind, item, first, second)
    actions = Actions()
    actions.offer(kind)
    actions.offer(kind, item, first, second)
    actions.also(also)
    assert parts(actions.at(0)) == (kind, kind, 0, 0, 0)
    assert parts(actions.at(1)) == (kind, also, item, first, second)


def test_the_list_grows_and_is_refilled():
    actions = Actions()
    for action in range(1000):
        actions.add(action)
    assert actions.as_list() == list(range(1000))
    actions.count = 0
    actions.add(7)
    assert (actions.as_list(), actions.has(7), actions.has(1)) == ([7], True, False)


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
