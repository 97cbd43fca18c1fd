import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine.effects import ABSENT
from evenhand.engine.vocabulary import Vocabulary
from evenhand.errors import InputError

GOODS, THINGS = ("money", "wood"), ("farm|farms", "farm hand|hands")
TRIGGERS = Vocabulary("Triggers")
DAWN, ROUND = TRIGGERS.phrase("dawn", ""), TRIGGERS.phrase("round {n}", "")
PLAIN, TIMED = (Vocabulary("", {"good": GOODS, "thing": THINGS}, when) for when in (None, TRIGGERS))
for vocabulary in (PLAIN, TIMED):
    GAIN = vocabulary.phrase("gain {n} {good} [per {thing}]", "")
    ROLL = vocabulary.phrase("roll [{n}] die|dice plus {n}", "")


def slots(text):
    return [(e.verb, e.amount, e.other_amount, e.what, e.which) for e in PLAIN.parse(text)]


@given(st.integers(0, 1000), st.integers(0, 1), st.sampled_from([str.upper, str.title, str]))
def test_case_and_spacing_do_not_matter(amount, good, case):
    text = case(f"  gain\t{amount}   {GOODS[good]}. ")
    assert slots(text) == [(GAIN, amount, ABSENT, good, ABSENT)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("gain 2 wood per farms", (GAIN, 2, ABSENT, 1, 0)),
        ("gain 2 wood, per farm hand", (GAIN, 2, ABSENT, 1, 1)),
        ("gain £3", (GAIN, 3, ABSENT, 0, ABSENT)),
        ("gain $ 3 money", (GAIN, 3, ABSENT, 0, ABSENT)),
        ("roll 2 dice plus 1", (ROLL, 2, 1, ABSENT, ABSENT)),
        ("roll die plus 1", (ROLL, ABSENT, 1, ABSENT, ABSENT)),
    ],
)
def test_slots_are_filled_in_order(text, expected):
    assert slots(text) == [expected]


@pytest.mark.parametrize("text", ["", " ", "None", "-", "\N{EM DASH}", ";;"])
def test_ways_to_write_no_effect(text):
    assert PLAIN.parse(text) == []


def test_semicolons_and_new_lines_part_clauses():
    assert [e.amount for e in PLAIN.parse("gain 1 wood; gain 2 wood\ngain 3 wood;")] == [1, 2, 3]


def test_a_trigger_carries_over_until_the_next():
    effects = TIMED.parse("dawn: gain 1 wood; gain 2 wood; Round 3: gain 3 wood")
    whens = [(e.when.verb, e.when.amount) for e in effects]
    assert whens == [(DAWN, ABSENT), (DAWN, ABSENT), (ROUND, 3)]


def test_a_caller_cannot_spoil_the_next_parse():
    PLAIN.parse("gain 9 wood").clear()
    assert len(PLAIN.parse("gain 9 wood")) == 1


@pytest.mark.parametrize(
    ("vocabulary", "text", "complaint"),
    [
        (PLAIN, "gain 2 wod", "cannot read 'wod' in the effect 'gain 2 wod'. Did you mean 'wood'?"),
        (PLAIN, "xyz", "Choose from: gain, roll."),
        (PLAIN, "gain two wood", "Write a whole number from 0 to 1000"),
        (PLAIN, "gain 1001 wood", "cannot read '1001'"),
        (PLAIN, "gain -1 wood", "cannot read '-1'"),
        (PLAIN, "gain 2", "stops short. Next comes 'money' or 'wood'."),
        (PLAIN, "roll die plus 1 gain 1 wood", "Put a semicolon between two effects."),
        (TIMED, "gain 1 wood", "as in 'dawn: gain 1 wood'"),
        (TIMED, "down: gain 1 wood", "Did you mean 'dawn'?"),
    ],
)
def test_a_complaint_points_at_the_first_bad_word(vocabulary, text, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        vocabulary.parse(text)


@given(
    st.lists(st.sampled_from(["gain", "dawn", ":", ";", "2", "£", "wood"]) | st.text(max_size=4))
)
def test_any_text_is_read_or_refused_in_one_line(words):
    for vocabulary in (PLAIN, TIMED):
        try:
            lines = [effect.text.replace("\r", "") for effect in vocabulary.parse(" ".join(words))]
        except InputError as error:
            lines = list(map(str, error.problems))
        assert not any("\n" in line for line in lines)
