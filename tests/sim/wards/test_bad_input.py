"""Switches and tables that cannot make a game are refused, with the place and the fix."""

import pytest

from evenhand.errors import InputError
from tests.sim.wards.scene import SHIPPED, play, rows, shipped


@pytest.mark.parametrize(
    ("players", "rules", "complaint"),
    [
        (5, {"layout": "base"}, "layout: the base game is for 2 to 4"),
        (4, {"layout": "standard", "home_wins_ties": True}, "home_wins_ties: this has no effect"),
        (4, {"grid_rows": 4}, "grid_rows: this has no effect"),
        (4, {"layout": "base", "grid_rows": 0}, "grid_rows: the base layout needs a grid"),
        (4, {"layout": "base", "grid_columns": 8}, "tiles.csv: 4 players can need 46"),
        (2, {"neutral_ward_round": 6}, "neutral_ward_round: the neutral wards are laid at set-up"),
        (5, {"neutral_ward_round": 13}, "neutral_ward_round: the game ends after round 12"),
        (5, {"growth_rounds": [13]}, "growth_rounds: the game ends after round 12"),
        (4, {"layout": "base", "coin_move_cost": 1}, "coin_move_cost: coin_moves is off"),
        (5, {"pawns": 4}, "pawns: set-up places 5"),
        (5, {"mayoral_kept": 4}, "mayoral_kept: this is more than are dealt"),
        (5, {"mayoral_dealt": 6}, "mayoral_cards.csv: 5 players can need 30"),
        (5, {"plantations": 4}, "plantations.csv: 5 players can need 4"),
        (5, {"starting_hand": 0, "turn_draw": 0, "pass_draw": 0}, "nobody would ever hold a card"),
    ],
)
def test_bad_switches(players, rules, complaint):
    with pytest.raises(InputError, match=complaint):
        shipped(players, **rules)


def ward_tile(diagram):
    return ("New", "wards", 99, "ward", "food", "", 3, "", diagram)


@pytest.mark.parametrize(
    ("table", "line", "column"),
    [
        *[("tiles", ward_tile(text), "diagram") for text in ("", "XX", "WW", "W?X", "WX/..X")],
        ("tiles", ("New", "base", 99, "guild", "food", "", 3, "", "WX"), "diagram"),
        ("tiles", ("New", "base", 1, "guild", "food", "", 3, "", ""), "number"),
        ("tiles", ("New", "base", 99, "guild", ",", "", 3, "", ""), "suits"),
        ("action_cards", ("New", "base", 1, "food", 1, ""), "cost"),
        ("reward_tokens", ("New", "base", 1, "draw 1 mayoral card and keep 2"), "reward"),
        ("mayoral_cards", ("New", "base", 1, "none"), "scoring"),
        ("mayoral_cards", ("New", "base", 1, "1 point per set of 0 suits"), "scoring"),
        ("mayoral_cards", ("New", "base", 1, "1 point per 0 points"), "scoring"),
    ],
)
def test_bad_rows(table, line, column):
    with pytest.raises(InputError, match=f"^(?s:.*){table}.csv, row 2, column {column}: "):
        shipped(4, tables={table: [*SHIPPED[table], *rows(table, [line])]})


def test_a_base_component_that_gives_a_token_needs_the_token_in_play():
    tables = {"reward_tokens": rows("reward_tokens", [("New", "base", 30, "gain 1 coin token")])}
    with pytest.raises(InputError, match="row 2, column reward: the base game has no such token"):
        shipped(4, "base", tables)
    assert shipped(4, "base", tables, coin_tokens=True).box.coin_tokens


def test_a_short_game_drops_the_growth_and_neutral_wards_that_it_would_never_reach():
    batch = play(shipped(5, rounds=2), ["standard"] * 5, 1)
    assert (list(batch.rounds), batch.end_reasons) == ([2], ["rounds"])


def test_five_players_need_ten_ward_tiles_and_a_stack_to_fill_them():
    wards = [row for row in SHIPPED["tiles"] if row.text("kind") == "ward"]
    others = [row for row in SHIPPED["tiles"] if row not in wards]
    with pytest.raises(InputError, match="need 10 Ward tiles, not 9"):
        shipped(5, tables={"tiles": others + wards[:9]})
    needed = sum(sorted(row.text("diagram").count("X") + 1 for row in wards)[-10:])
    with pytest.raises(InputError, match=f"can need {needed}"):
        shipped(5, tables={"tiles": wards + others[: needed - 15]})
    game = shipped(5, tables={"tiles": wards + others[: needed - 14]})
    assert play(game, ["random"] * 5, 20).end_reasons == ["rounds"] * 20


@pytest.mark.parametrize(
    "ability", ["draw 1000 cards; gain 1 point", "move 1000 pawns to any ward", "hire 1000"]
)
def test_extreme_cards_and_too_few_tokens_still_make_a_game_that_ends(ability):
    tables = {
        "action_cards": rows("action_cards", [("Wild", "base", 13, "food", 0, ability)]),
        "reward_tokens": rows("reward_tokens", [("Only", "base", 1, "draw 99 mayoral cards")]),
    }
    batch = play(shipped(2, tables=tables), ["standard", "novice"], 1)
    assert batch.end_reasons[0] in ("rounds", "board_resolved")
