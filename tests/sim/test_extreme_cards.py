"""Shipped games end, by their rules or as stalled, whatever accepted cards they are given."""

import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.components import Row
from evenhand.engine.play import Batch
from evenhand.engine.transcript import events
from evenhand.games import open_game


def play(name, bot, table, cells, rules=None, players=2):
    """One game in which every row of the table has these cells."""
    box = open_game(name)
    rows = [
        Row(row.table, {**row.cells, **cells}, row.place)
        for row in box.setup(players).tables[table]
    ]
    game = box.ruleset(box.setup(players, rules, {table: rows}))
    batch = Batch(game)
    state = batch.play(1, [make_bot(box, game, BotSpec(bot)) for _ in range(players)])
    return state, batch


@pytest.mark.parametrize("bot", ["random", "standard"])
def test_london_stalls_when_the_deck_outlasts_the_rounds_allowed(bot):
    state, _ = play("london", bot, "city_cards", {"count": 50}, {"max_rounds": 10})
    assert (state.end_reason, state.round) == ("stalled", 10)


def test_a_payment_that_needs_many_loans_takes_them_in_one_row():
    rules = {"starting_money": 0, "loan_amount": 1}
    _, batch = play("london", "random", "boroughs", {"cost": 100}, rules)
    boroughs = {borough.name for borough in batch.ruleset.box.boroughs}
    rows = list(events(batch.ruleset, batch.log))
    place = next(n for n, row in enumerate(rows) if row.kind == "loans" and row.item in boroughs)
    loans, borrowed, paid = rows[place : place + 3]
    assert borrowed.amount == loans.amount > 50
    assert paid.amount == -100
    assert paid.total == 0


def test_a_wards_bot_does_not_move_pawns_to_and_fro_until_the_game_stalls():
    cells = {"cost": 0, "ability": "move 1000 pawns to any ward"}
    state, _ = play("wards", "standard", "action_cards", cells, players=4)
    assert not state.stopped


def test_a_free_wards_card_that_draws_cards_does_not_draw_itself():
    cells = {"cost": 0, "ability": "draw 2 cards; gain 1 point"}
    state, _ = play("wards", "standard", "action_cards", cells, {"rounds": 3})
    assert (state.stopped, state.round) == (False, 3)


def test_guild_party_ends_with_its_track_though_recruits_bring_the_whole_deck():
    cells = {"cost": 0, "ability": "onboard: draw 1000 cards; ready 1000 members"}
    state, batch = play("guild_party", "standard", "adventurers", cells)
    assert not state.stopped
    assert state.round <= len(batch.ruleset.box.track)


def test_a_bot_can_weigh_a_ship_with_more_goods_than_it_can_count():
    cells = {"reward": "once: " + "; ".join(["gain 1000 pans"] * 30)}
    state, _ = play("oranges_and_lemons", "standard", "ships", cells, players=3)
    assert state.end_reason in ("rounds", "stalled")


def test_oranges_and_lemons_stalls_when_there_are_too_many_goods_to_throw_away():
    """One ship brings 30,000 a turn, and each takes a decision."""
    cells = {"reward": "each turn: " + "; ".join(["gain 1000 pans"] * 30)}
    state, _ = play("oranges_and_lemons", "standard", "ships", cells, players=3)
    assert (state.end_reason, state.stopped) == ("stalled", True)
