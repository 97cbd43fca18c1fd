"""Values by seat and by player count, and rows that a study adds."""

import pytest

from evenhand.engine.log import SCORE
from evenhand.errors import InputError
from evenhand.games import open_game
from evenhand.lab import game_names
from evenhand.study.reader import read_study
from evenhand.tuning.brief import Brief
from tests.documents import blocks
from tests.driving import write

SEAT_SWITCHES = [(n, s.name) for n in game_names() for s in open_game(n).switches if s.by_seat]


@pytest.fixture
def read(tmp_path):
    return lambda text: read_study(write(tmp_path / "a.yaml", f"game: london\n{text}"))


def values(record, switch):
    return [cell.rules[switch] for cell in record.cells]


def test_a_player_count_that_is_left_out_keeps_its_value(read):
    record = read(
        "rules: {hand_limit: 7}\nvariants: {a: {rules: {hand_limit: {by_players: {3: 5}}}}}"
    )
    assert values(record, "hand_limit") == [7, 5, 7]


def test_the_same_value_for_every_seat_is_the_same_cell(read):
    record = read("players: 2\nvariants: {a: {}, b: {rules: {starting_money: {by_seat: [5, 5]}}}}")
    assert record.cells[0].key == record.cells[1].key


def test_each_seat_starts_with_its_own():
    game = open_game("london")
    given = {"starting_money": [1, 2, 3], "starting_hand": [4, 0, 2], "starting_score": [0, -2, 9]}
    setup = game.setup(3, {name: {"by_seat": own} for name, own in given.items()})
    state, money = game.ruleset(setup).start(1), list(game.words.ledgers).index("money")
    assert [state.total(seat, money) for seat in range(3)] == [1, 2, 3]
    assert [state.total(seat, SCORE) for seat in range(3)] == [0, -2, 9]
    assert [state.cities[seat].hand.size() for seat in range(3)] == [4, 0, 2]


@pytest.mark.parametrize(("name", "switch"), SEAT_SWITCHES)
def test_every_switch_by_seat_can_differ(name, switch):
    game = open_game(name)
    usual = game.setup(2).rules[switch]
    rules = {switch: {"by_seat": [usual, usual + 1]}}
    assert game.setup(2, rules).by_seat(switch) == [usual, usual + 1]
    assert not game.ruleset(game.setup(2, rules)).start(1).over


def test_a_sweep_reaches_inside_both(read):
    record = read("players: 2\nsweep: {starting_score: {by_players: {2: {by_seat: [0, [1, 2]]}}}}")
    assert values(record, "starting_score") == [{"by_seat": [0, 1]}, {"by_seat": [0, 2]}]


def test_tuning_reaches_inside_both(tmp_path):
    study = """
        game: london
        players: [2, 3]
        tune:
          ranges: {starting_score: {by_players: {2: {by_seat: [0, {from: 0, to: 3}]}}}}
          targets: [{metric: seat_win_share, within: 0.02}]
    """
    brief = Brief(write(tmp_path / "a.yaml", study))
    (dial,) = brief.dials
    record = brief.candidate(brief.groups[0], {dial.name: "3"}, 1, 10)
    assert values(record, "starting_score") == [{"by_seat": [0, 3]}, 0]


def test_an_added_row_is_only_in_its_variant(tmp_path):
    record = read_study(write(tmp_path / "a.yaml", blocks("docs/card-text.md", "yaml")[0]))
    before, after = (record.components(v.name)["city_cards"] for v in record.variants)
    assert after[:-1] == before
    assert (after[-1]["name"], after[-1]["count"], after[-1]["cost"]) == ("Toll Gate", 2, 2)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("rules: {hand_limit: {by_seat: [8, 9]}}", "the same for every seat"),
        ("rules: {starting_money: {by_seat: [8, 9]}}", "gives 2 of the 3 seats"),
        ("rules: {starting_money: {by_seats: [8, 9]}}", "Did you mean 'by_seat'"),
        ("rules: {starting_money: {by_players: {7: 9}}}", "2 to 4"),
        ("rules: {starting_money: {by_seat: [1, 2, 3, 999]}}", "100"),
        ("add: {city_cards: [{name: Vintners, set: A, colour: blue, kind: building}]}", "Vintners"),
        ("add: {city_cards: [{name: New, set: A, colour: blue, knd: building}]}", "'kind'"),
        ("add: {city_card: [{name: New}]}", "Did you mean 'city_cards'"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, text, complaint):
    with pytest.raises(InputError, match=complaint) as caught:
        read(text)
    assert "a.yaml, line 2" in str(caught.value)
