"""The bots plan chains, use the whole board, and stand in order of skill."""

from collections import Counter
from statistics import fmean

import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.bots.training import Arena
from evenhand.engine.actions import Actions
from evenhand.engine.play import Batch, decide
from evenhand.engine.streams import Stream, deal_seed
from evenhand.engine.transcript import events
from sim.oranges_and_lemons.words import LOCATIONS
from tests.sim.oranges_and_lemons.table import GAME, SPOT_COLUMNS, Table, cargoes, make_game


def logged_games(names, games):
    game = make_game(len(names))
    bots, batch = [make_bot(GAME, game, BotSpec(name)) for name in names], Batch(game)
    for deal in range(games):
        batch.play(deal_seed(1, deal), bots)
    return list(events(game, batch.log))


@pytest.fixture(scope="module")
def standard_log():
    """Enough games for the least wanted bell, which is hung in about one in a hundred."""
    return logged_games(["standard"] * 4, 600)


def placements(log):
    return [event for event in log if event.kind == "action" and event.cause == "place"]


def test_standard_uses_every_location(standard_log):
    assert {event.item for event in placements(standard_log)} == set(LOCATIONS)


def test_standard_places_every_bell(standard_log):
    assert {event.item for event in standard_log if event.kind == "bell_placed"} == set(LOCATIONS)


def test_under_a_tenth_of_standards_workers_decline_for_want_of_gold_or_goods(standard_log):
    reasons = Counter(event.cause for event in standard_log if event.kind == "declined")
    assert reasons["no_gold"] + reasons["no_goods"] < 0.1 * len(placements(standard_log))


def test_standard_opens_in_many_ways():
    first_turn = [e.item for e in placements(logged_games(["standard"] * 4, 20)) if e.round == 1]
    assert len({tuple(first_turn[n : n + 8]) for n in range(0, 160, 8)}) > 10


def board(*spots):
    return {"spots": [SPOT_COLUMNS, *spots]}


def test_standard_buys_at_1_to_sell_at_7_to_upgrade_at_10():
    """It has 3 gold, and the last turn's only real prize is a ship that costs 10."""
    spots = board(
        "St Clement's,1,2,0,buy 3 lemons for 3",
        "St Katherine's,1,2,0,sell lemons at 4",
        "St John's,1,2,0,gain 1 point",
        "Aldgate,1,2,0,upgrade",
    )
    table = Table(tables=spots, rounds=1, starting_workers=3, ship_points=20)
    table.give(gold=3, transport=2).let_play(table.bot())
    assert (table.owns("transport"), table.declines()) == ("ship", [])


def test_standard_keeps_back_from_a_sale_the_goods_that_a_cargo_needs():
    spots = board("St Katherine's,1,2,0,sell pans at 7", "Stepney,1,2,0,take a cargo")
    table = Table(tables=spots | cargoes("Prize,9,0,0,0,1,0,12,0"), rounds=1).give(pans=3)
    assert "sells 2 pans at St Katherine's" in table.let_play(table.bot())
    assert table.has("score") == 12 + (8 + 14) // 5


def test_standard_buys_at_shoreditch_what_a_cargo_lacks():
    spots = board("Shoreditch,1,2,0,trade at the market", "Stepney,1,2,0,take a cargo")
    table = Table(tables=spots | cargoes("Prize,9,1,1,0,0,0,12,0"), rounds=1)
    assert "takes the cargo Prize" in table.let_play(table.bot())


def test_standard_does_not_spend_the_same_gold_twice():
    table = Table(tables=board("St Martin's,1,2,0,lend", "Whitechapel,1,2,0,place a bell"))
    assert "passes" in table.let_play(table.bot())
    assert (table.owns("loans") + table.owns("bells"), table.declines()) == (1, [])


def test_standard_reads_the_switches():
    generous, mean = (
        Table(rounds=1, loan_points_1=points, loan_interest_1=0) for points in (40, 0)
    )
    for table in (generous, mean):
        table.let_play(table.bot())
    assert (generous.owns("loans"), mean.owns("loans")) == (1, 0)


def test_standard_does_not_plan_for_a_banned_action():
    table = Table(rounds=1, loan_points_1=40)
    assert not any("St Martin's 1" in move for move in table.let_play(table.bot(never=["lend"])))


def test_a_bot_that_has_seen_other_states_rates_as_a_fresh_one_does():
    table = Table(3)
    state, veteran = table.state, table.bot()
    while not state.over:
        for bot in (fresh := table.bot(), veteran):
            bot.survey(state)
        legal = state.legal_actions()
        assert list(map(veteran.rate, legal)) == list(map(fresh.rate, legal))
        veteran.survey(state.sample(0, Stream(state.round, "")))
        state.apply(decide(state, veteran, Actions()))


@pytest.mark.parametrize(
    ("better", "worse", "players", "least"),
    [
        ("novice", "random", 2, 0.85),
        ("standard", "novice", 2, 0.65),
        ("standard", "random", 4, 0.9),
    ],
)
def test_the_skill_ladder(better, worse, players, least):
    ends = Arena(GAME, [make_game(players)]).outcomes(BotSpec(better), BotSpec(worse), 1, range(60))
    assert fmean(end.wins()[seat] for end, seat in ends) >= least


@pytest.mark.parametrize(
    ("archetype", "kind", "cause"),
    [
        ("trader", "gold", "sell"),
        ("banker", "gold", "interest"),
        ("shipper", "score", "cargo"),
        ("politician", "votes", "vote"),
    ],
)
def test_an_archetype_does_more_of_its_own_thing(archetype, kind, cause):
    def amount(name):
        log = logged_games([name, "standard", "standard"], 20)
        return sum(e.amount for e in log if (e.seat, e.kind, e.cause) == (0, kind, cause))

    assert amount(archetype) > amount("standard")


def test_bell_ringer_places_its_bells_earlier():
    def usual_round(name):
        """Of its first, since a bot that buys more must buy its last ones late."""
        log = logged_games([name, "standard", "standard"], 20)
        bells = (e for e in log if (e.seat, e.kind, e.cause) == (0, "bell_placed", "bell"))
        return fmean(bell.round for bell in bells if bell.amount == 1)

    assert usual_round("bell_ringer") < usual_round("standard")
