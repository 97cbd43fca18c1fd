"""Set-up, placement, the order track, turn end and the final score."""

import pytest

from tests.sim.oranges_and_lemons.table import Table, cargoes, ships, vote_tiles

TWENTY_CARGOES = cargoes(*(f"C{n:02},1,1,0,0,0,0,1,0" for n in range(20)))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_set_up(players):
    table, seats = Table(players, usual={}), list(range(players))
    assert table.sees("order track") == seats + seats[::-1]
    for seat in seats:
        assert (table.has("gold", seat), table.has("workers", seat)) == (8, 2)
        assert table.owns("storage", seat) == 1
    assert (table.sees("share price"), len(table.sees("cargoes"))) == (1, 5)


def test_a_switch_repeats_the_seat_order():
    assert Table(3, opening_order="repeat").sees("order track") == [0, 1, 2, 0, 1, 2]


def test_a_spot_holds_one_worker_and_its_cost_is_paid_at_once():
    table = Table().give(1, gold=4).do("Old Bailey 1")
    assert table.has("gold") == 8 - 3
    assert not any("Old Bailey" in option for option in table.options())
    assert any("St Anne's 3" in option for option in table.options())


def test_some_spots_open_only_with_more_players():
    spots = [set(Table(players).rows("open_spot", "item", "amount")) for players in (2, 3, 4, 5)]
    assert spots[0] < spots[1] < spots[2] < spots[3]
    assert len({location for location, _ in spots[0]}) == 16


def test_nobody_acts_until_all_are_placed():
    table = Table().do("St Margaret's 1", "passes", "passes")
    assert table.has("gold") == 8
    assert table.do("passes").has("gold") == 12


def test_locations_resolve_in_order_whatever_the_order_of_placing():
    table = Table().give(gold=3).place(["St Katherine's 1", "St Clement's 4"])
    assert table.do("buys", "sells 3").has("gold") == 9
    table = Table().give(gold=0).place(["St Margaret's 1", "St Clement's 4"])
    assert table.declines() == [("St Clement's", "no_gold")]


def test_the_log_has_each_spot_and_why_a_worker_declined():
    table = Table().give(1, gold=7)
    table.place(["St Giles 2", "St Katherine's 5"], "St Anne's 3").do("declines")
    assert table.rows("action", "cause", "item")[0] == ("place", "St Giles")
    assert table.rows("spot", "seat", "item", "amount") == [
        (0, "St Giles", 2),
        (1, "St Anne's", 3),
        (0, "St Katherine's", 5),
    ]
    assert table.rows("declined", "seat", "item", "amount", "cause") == [
        (0, "St Giles", 2, "choice"),
        (0, "St Katherine's", 5, "no_goods"),
        (1, "St Anne's", 3, "no_gold"),
    ]


def test_workers_return_in_the_order_resolved_and_those_that_passed_come_last():
    table = Table(3).place([], ["St John's 2", "St Margaret's 2"], ["St John's 1", "Stepney 1"])
    assert table.sees("order track") == [1, 2, 1, 2, 0, 0]


def test_the_blue_spots_worker_goes_before_the_white_spaces_for_one_turn():
    table = Table().place(["St Margaret's 1", "St Margaret's 2"], "St John's 5")
    assert table.sees("order track") == [1, 0, 0, 1]
    assert table.place("St Margaret's 1").sees("order track") == [0, 1, 0, 1]


def test_bundles_are_refilled_every_turn():
    table = Table().place("St Giles 2").do("buys").place("St Giles 2").do("buys")
    assert table.has("bricks") == 4


def test_a_ship_as_transport_scores_1_each_turn():
    table = Table().give(0, transport=3).give(1, transport=2).hang("Aldgate").idle(2)
    assert (table.has("score", 0), table.has("score", 1)) == (2, 0)


def test_overflow_is_sold_to_open_spaces_or_else_discarded():
    market = {"market": ["good,step,price,stocked", "pans,1,6,no"]}
    table = Table(tables=market).give(pans=3, lemons=2).give(1, pans=5).place([], "St John's 2")
    assert (table.state.seat, table.options()) == (1, ["sells 1 pan for want of storage"])
    table.do("sells")
    assert [option.split()[0] for option in table.options()] == ["discards", "discards"]
    table.do("lemon")
    assert (table.state.round, table.has("gold", 1), table.has("gold", 0)) == (2, 14, 8)


def test_income_arrives_before_storage_is_counted():
    table = Table().hang("St Giles").give(lemons=4).idle()
    assert table.sees("deciding") == "a good that does not fit in storage"


def test_the_two_oldest_cargoes_leave_and_the_rest_slide_down():
    table = Table(tables=TWENTY_CARGOES)
    before = table.sees("cargoes")
    after = table.idle().sees("cargoes")
    assert (after[:3], len(set(after) - set(before))) == (before[2:], 2)


def test_a_cargo_taken_counts_towards_the_two_empty_spaces():
    table = Table(tables=TWENTY_CARGOES).give(lemons=1)
    before = table.sees("cargoes")
    assert table.place("Stepney 1").do(before[4]).sees("cargoes")[:3] == before[1:4]


def test_the_ships_change_half_way_down_the_cargo_stack():
    fleet = ships("Old,2,I,0,", "New,2,II,0,", "Stout,3,IIIa,0,")
    table = Table(tables=fleet | TWENTY_CARGOES).idle(3)
    # 15 cargoes are stacked, 7 of them above the tile, and each turn takes 2.
    assert table.sees("ships in the bag") == ["Old"] * 2 + ["Stout"] * 3
    assert table.idle().sees("ships in the bag") == ["New"] * 2 + ["Stout"] * 3
    assert (len(table.sees("cargoes")), table.rows("ships_changed", "round")) == (5, [(4,)])


def test_the_game_lasts_12_turns():
    table = Table().idle(11)
    assert not table.state.over
    assert (table.idle().state.end_reason, table.state.round) == ("rounds", 12)


def test_the_final_score():
    table = Table(tables=ships("Fair,2,I,2,"), rounds=1)
    table.give(gold=4, shares=2, loans=3, bells=2, transactions=4).place("St John's 2")
    # 4 gold, 6 of interest and two shares at 7 make 24 gold.
    assert [row[1:] for row in table.rows("score", "seat", "cause", "amount") if row[0] == 0] == [
        ("reward", 2),
        *[("bells", 3), ("bells", 7)],
        *[("loans", 3), ("loans", 7), ("loans", 12)],
        ("transactions", 4),
        ("gold", 4),
    ]


def test_three_bells_score_22():
    assert Table(rounds=1).give(gold=0, bells=3).idle().has("score") == 3 + 7 + 12


@pytest.mark.parametrize(
    ("votes", "points"),
    [
        ([4, 3, 2, 1], [12, 7, 3, 0]),
        ([2, 2, 1, 0], [9, 9, 3, 0]),
        ([1, 3, 1, 1], [3, 12, 3, 3]),
        ([1, 1, 1, 1], [5, 5, 5, 5]),
        ([0, 1, 0, 0], [0, 12, 0, 0]),
    ],
)
def test_the_election(votes, points):
    table = Table(4, vote_tiles("Vote,20,1"), rounds=1, starting_gold=0)
    for player, count in zip(table.state.holdings, votes, strict=True):
        for _ in range(count):
            player.vote_tiles.add(table.state.vote_stack.draw())
    table.idle()
    assert [table.has("score", seat) for seat in range(4)] == points


def test_ties_go_to_gold_and_then_are_shared():
    assert Table(rounds=1).give(1, gold=9).idle().state.wins() == [0, 1]
    assert Table(rounds=1).idle().state.wins() == [0.5, 0.5]
