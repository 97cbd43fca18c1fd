import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine.switches import Switch, show
from evenhand.errors import InputError

FLAG = Switch("flag", True, "")
NUMBER = Switch("number", 3, "", low=1, high=5)
WORD = Switch("word", "long", "", choices=("long", "short"))
LIST = Switch("list", [1, 2], "", high=9)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)


@pytest.mark.parametrize(
    ("switch", "given_value", "value"),
    [
        (FLAG, False, False), (FLAG, "Yes", True), (FLAG, "off", False), (NUMBER, 1, 1),
        (NUMBER, 5.0, 5), (WORD, "short", "short"), (LIST, [0, 9.0], [0, 9]),
    ],
)  # fmt: skip
def test_a_good_value_comes_back_in_its_proper_type(switch, given_value, value):
    assert repr(switch.check(given_value)) == repr(value)


@pytest.mark.parametrize(
    ("switch", "value", "complaint"),
    [
        (FLAG, 2, "neither true nor false"),
        (NUMBER, 0, "0 is out of range. Write a number from 1 to 5."),
        (NUMBER, 6, "out of range"),
        *[(NUMBER, bad, "not a whole number") for bad in (True, 2.5, "3", None, float("inf"))],
        (WORD, "shrt", "Did you mean 'short'?"),
        (WORD, ["long"], "not a choice"),
        *[(LIST, bad, "a list of 1 to 100 numbers") for bad in (1, [], [1] * 101)],
        (LIST, [1, 10], "10 is out of range"),
    ],
)
def test_a_bad_value_is_refused_with_the_fix(switch, value, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        switch.check(value)


@given(SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(st.text(max_size=2), SCALARS))
def test_any_value_is_refused_or_made_proper(value):
    for switch in (FLAG, NUMBER, WORD, LIST):
        try:
            checked = switch.check(value)
        except InputError:
            continue
        assert type(checked) is type(switch.default)
        assert switch.check(checked) == checked


def test_values_are_shown_as_a_study_spells_them():
    allowed = [switch.allowed for switch in (FLAG, NUMBER, WORD, LIST)]
    assert allowed == ["true, false", "1 to 5", "long, short", "a list, each 0 to 9"]
    assert [show(value) for value in (True, 1, "Long", [1, 2])] == ["true", "1", "Long", "[1, 2]"]
