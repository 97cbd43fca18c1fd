"""What is said of a gap, and how it is graded."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.answers.made_up import answered, row, seats

STUDY = "game: london\nplayers: 2"
FRESH = seats(0.6, "_fresh")


@pytest.mark.parametrize(
    ("checks", "grade", "words"),
    [
        ([], "likely", "Yes: the 1st seat wins 60%"),
        (FRESH, "firm", "Yes, on fresh deals: the 1st seat wins 60%"),
        (seats(0.56, "_fresh"), "firm", "the 1st seat wins 56%"),
        (seats(0.5, "_fresh"), "unknown", "but on fresh deals it was 50%"),
        (FRESH + seats(0.59, "_at_skill", bot="novice"), "firm", "Yes"),
        (FRESH + seats(0.8, "_at_skill", bot="novice"), "likely", "more marked with weaker bots"),
        (FRESH + seats(0.53, "_at_skill", bot="novice"), "likely", "less marked with weaker bots"),
        (FRESH + seats(0.45, "_at_skill", bot="novice"), "depends", "with weaker bots it reverses"),
        (FRESH + seats(0.45, "_at_skill", 0.1, "novice"), "likely", "Yes"),
        (FRESH + seats(0.45, "_shaken"), "depends", "other placeholder values it reverses"),
    ],
)
def test_an_edge_is_graded_by_its_checks(tmp_path, checks, grade, words):
    (answer,) = answered(tmp_path, STUDY, seats(0.6) + checks)
    assert answer.grade == grade
    assert words in answer.text
    assert answer.text.startswith("Yes") == (grade in ("firm", "likely"))


@pytest.mark.parametrize(
    ("share", "error", "grade", "words"),
    [
        (0.51, 0.001, "likely", "No: every seat is within 3.0 percentage points of fair."),
        (0.51, 0.02, "unknown", "No clear gap shows. One as large as 5 percentage points"),
    ],
)
def test_even_seats_are_told_from_too_few_games(tmp_path, share, error, grade, words):
    (answer,) = answered(tmp_path, STUDY, seats(share, error=error))
    assert answer.grade == grade
    assert words in answer.text


@pytest.mark.parametrize(
    ("at_four", "grade", "words"),
    [
        (-2, "likely", "Yes: they end with 1.0 to 2.0 poverty less"),
        (0, "likely", "Yes, with 2 players:"),
        (2, "depends", "But with 4 players, they end with 2.0 poverty more"),
    ],
)
def test_an_answer_covers_every_table_or_names_its_own(tmp_path, at_four, grade, words):
    about = {"series": "winners", "against": "the rest", "reference": 0}
    rows = [
        row("closing_poverty_by_result_contrast", gap, 0.1, players=players, **about)
        for players, gap in ((2, -1), (4, at_four))
    ]
    (answer,) = answered(tmp_path, "game: london\nplayers: [2, 4]", rows)
    assert answer.grade == grade
    assert words in answer.text


def test_the_order_of_play_is_told_before_the_chair(tmp_path):
    order = [one | {"metric": "order_win_share"} for one in seats(0.9)]
    first, second = answered(tmp_path, STUDY, order + seats(0.5, error=0.005))
    assert "the 1st player to move wins 90%" in first.text
    assert second.question == "Does the chair matter, whoever starts?"


@given(st.floats(0.3, 0.7), st.floats(0.3, 0.7), st.floats(0.3, 0.7))
def test_an_edge_is_firm_only_if_every_measure_is_on_its_side(tmp_path_factory, first, fresh, weak):
    rows = seats(first) + seats(fresh, "_fresh") + seats(weak, "_at_skill", bot="novice")
    (answer,) = answered(tmp_path_factory.getbasetemp() / "edge", STUDY, rows)
    is_firm_edge = answer.grade == "firm" and answer.text.startswith("Yes")
    assert not is_firm_edge or len({share > 0.5 for share in (first, fresh, weak)}) == 1


@pytest.mark.parametrize(("share", "grade"), [(0.4, "depends"), (0.51, "firm")])
def test_unequal_bots_count_only_if_they_reverse_it(tmp_path, share, grade):
    study = f"{STUDY}\nlineups: {{equals: [standard], mix: [builder, landlord]}}"
    (answer,) = answered(tmp_path, study, seats(0.6) + FRESH + seats(share, lineup="mix"))
    assert answer.grade == grade
