"""A game's words, the ledger, and the rows that they write."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine import Ruleset
from evenhand.engine.log import MOST_ACTION_KINDS, NO_CAUSE, NO_SEAT, SCORE, Log, Words
from evenhand.engine.state import State
from evenhand.engine.transcript import Event, events

WORDS = Words("Points.")
GOLD = WORDS.ledger("gold", "")
DIG = WORDS.action("dig", "")
STORM, FLOOD = WORDS.note("storm", ""), WORDS.note("flood", "")
TAX = WORDS.cause("tax")


def new_state(players=3, cooperative=False):
    game, log = Ruleset(WORDS, players, cooperative), Log()
    state = State(game)
    state.log = log
    return game, state, log


@given(st.integers(0, 32767), st.integers(0, 200), st.integers(-(2**62), 2**62))
def test_a_row_reads_back_as_written(round_number, seat, amount):
    game, _, log = new_state()
    log.write(round_number, seat, GOLD, game.item("Spade"), TAX, amount, -amount)
    row = Event(round_number, seat, "gold", "Spade", "tax", amount, -amount)
    assert list(events(game, log)) == [row]


def test_the_log_grows_without_losing_a_row():
    game, state, log = new_state()
    for _ in range(5000):
        state.change(0, GOLD, 1, DIG)
    assert log.rows() == 5000
    assert [row.total for row in events(game, log)] == list(range(1, 5001))


@given(st.lists(st.tuples(st.integers(NO_SEAT, 2), st.integers(0, 1), st.integers(-9, 9))))
def test_each_seat_and_the_table_keep_their_own_totals(changes):
    _, state, log = new_state()
    for seat, ledger, amount in changes:
        state.change(seat, ledger, amount, TAX)
    for account in {change[:2] for change in changes}:
        assert state.total(*account) == sum(row[2] for row in changes if row[:2] == account)
    assert log.rows() == sum(amount != 0 for _, _, amount in changes)


def test_a_note_keeps_no_total_and_needs_no_seat_item_or_cause():
    game, state, log = new_state()
    state.note(NO_SEAT, STORM, 0, NO_CAUSE)
    state.note(1, FLOOD, 4, DIG)
    assert list(events(game, log)) == [
        Event(0, None, "storm", None, None, 0, None),
        Event(0, 1, "flood", None, "dig", 4, None),
    ]


def test_a_name_keeps_its_number():
    game, _, _ = new_state()
    assert [game.item(name) for name in ("a", "b", "a", "")] == [1, 2, 1, 0]


def test_too_many_kinds_of_action_are_refused():
    words = Words("")
    for number in range(MOST_ACTION_KINDS):
        words.action(f"kind {number}", "")
    assert words.cause_names()[words.cause("tax") - 1] is None
    with pytest.raises(ValueError, match="at most 62"):
        words.action("one more", "")


@given(st.lists(st.integers(-2, 2), min_size=1, max_size=6))
def test_ranks_and_wins_follow_the_scores(scores):
    _, state, _ = new_state(len(scores))
    for seat, score in enumerate(scores):
        state.change(seat, SCORE, score, TAX)
    best = max(scores)
    assert state.ranks() == [1 + sum(other > score for other in scores) for score in scores]
    assert state.wins() == [(score == best) / scores.count(best) for score in scores]


@pytest.mark.parametrize("won", [True, False])
def test_a_team_wins_or_loses_whole(won):
    _, state, _ = new_state(cooperative=True)
    state.change(0, SCORE, 5, TAX)
    state.finish("dawn", won)
    assert (state.wins(), state.ranks()) == ([float(won)] * 3, [1] * 3)
