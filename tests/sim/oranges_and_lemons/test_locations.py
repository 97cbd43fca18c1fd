"""The action of each of the sixteen locations. A player starts with 8 gold."""

import pytest

from tests.sim.oranges_and_lemons.table import (
    SHIP_COLUMNS,
    SPOT_COLUMNS,
    STEADY_PRICE,
    Table,
    cargoes,
    ships,
    vote_tiles,
)


def bought(spot, good):
    """The goods gained and the gold paid at a spot."""
    table = Table().give(gold=20).place(spot).do("buys")
    return table.has(good), 20 - table.has("gold")


def test_st_clements_sells_lemons():
    offers = [bought(f"St Clement's {position}", "lemons") for position in (1, 2, 3, 4)]
    assert offers == [(1, 1), (1, 2), (2, 2), (3, 3)]


def test_st_margarets_pays_4_gold_and_then_2():
    table = Table().place("St Margaret's 1", "St Margaret's 2")
    assert (table.has("gold", 0), table.has("gold", 1)) == (12, 10)


def test_st_giles_sells_bricks():
    assert [bought(f"St Giles {n}", "bricks") for n in (1, 2, 3)] == [(1, 2), (2, 3), (3, 4)]


@pytest.mark.parametrize(("level", "price", "interest"), [(1, 5, 1), (2, 10, 3), (3, 15, 6)])
def test_st_martins_makes_loans_that_pay_interest(level, price, interest):
    table = Table().give(gold=20, loans=level - 1).place(f"St Martin's {level}").do("makes a level")
    assert (table.owns("loans"), table.has("gold")) == (level, 20 - price + interest)


@pytest.mark.parametrize("location", ["St Martin's", "Whitechapel", "Aldgate"])
def test_a_level_cannot_be_skipped_or_taken_twice(location):
    assert Table().give(gold=50).place(f"{location} 2").declines() == [(location, "wrong_level")]
    table = Table().give(gold=50, loans=1, bells=1, transport=1).place(f"{location} 1")
    assert table.declines() == [(location, "wrong_level")]


def test_two_levels_can_be_taken_in_one_turn():
    table = Table().give(gold=15).place(["St Martin's 2", "St Martin's 1"])
    assert table.do("level I loan", "level II loan").owns("loans") == 2


def test_a_spot_with_no_level_offers_the_next_until_there_is_none():
    table = Table(4).give(gold=60, loans=2).place("St Martin's 4").do("level III loan")
    assert table.place("St Martin's 4").declines() == [("St Martin's", "wrong_level")]


def test_st_peters_sells_pancakes():
    assert [bought(f"St Peter's {n}", "pancakes") for n in (1, 2, 3)] == [(1, 3), (2, 4), (3, 5)]


@pytest.mark.parametrize(("level", "price"), [(1, 5), (2, 10), (3, 15)])
def test_whitechapel_places_a_bell(level, price):
    table = Table().give(gold=20, bells=level - 1).place(f"Whitechapel {level}").do("at Bow")
    assert table.has("gold") == 20 - price
    assert table.sees("bells") == {"Bow": {"seat": 0, "level": level}}


@pytest.mark.parametrize(
    ("good", "position", "high", "low"),
    [("lemons", 1, 3, 2), ("bricks", 3, 4, 3), ("pancakes", 5, 5, 4), ("pans", 7, 7, 5)],
)
def test_st_katherines_buys_one_good_at_a_high_and_a_low_price(good, position, high, low):
    table = Table().give(0, **{good: 3}).give(1, **{good: 3})
    table.place(f"St Katherine's {position + 1}", f"St Katherine's {position}")
    assert table.state.seat == 1
    table.do("sells 3", "sells 2")
    assert (table.has("gold", 1), table.has("gold", 0)) == (8 + 3 * high, 8 + 2 * low)
    assert (table.has(good, 1), table.has(good, 0)) == (0, 1)


def test_st_katherines_resolves_by_colour_and_price_however_the_spots_are_laid_out():
    offers = ["pans at 9", "lemons at 2", "bricks at 1", "lemons at 3"]
    rows = [f"St Katherine's,{n},2,0,sell {offer}" for n, offer in enumerate(offers, 1)]
    table = Table(tables={"spots": [SPOT_COLUMNS, *rows]})
    table.place(["St Katherine's 1", "St Katherine's 2"], ["St Katherine's 3", "St Katherine's 4"])
    assert table.rows("declined", "amount") == [(4,), (2,), (3,), (1,)]


@pytest.mark.parametrize(("transport", "most"), [(0, 3), (1, 4), (2, 6), (3, 9)])
def test_transport_limits_a_sale(transport, most):
    table = Table().give(pans=9, transport=transport).place("St Katherine's 7")
    assert table.options()[-2] == f"sells {most} pans at St Katherine's"


def test_a_bundle_must_fit_in_storage_unless_a_switch_says_not():
    assert Table(storage=2).place("St Giles 3").declines() == [("St Giles", "no_storage")]
    assert Table(storage=3).place("St Giles 3").do("buys").has("bricks") == 3
    assert Table(storage=2, storage_binds=False).place("St Giles 3").do("buys").has("bricks") == 3


def test_a_full_store_takes_no_reward_and_buys_nothing_until_it_sells():
    assert Table(storage=1).give(pans=1).place("St John's 3").has("lemons") == 0
    table = Table(tables=LADDERS, storage=1).give(pans=1).place("Shoreditch 1")
    assert not any("buys" in option for option in table.options())
    assert table.do("sells 1 pan", "buys 1 lemon").has("lemons") == 1


def test_transport_limits_a_purchase():
    assert Table(hand_capacity=2).place("St Giles 3").declines() == [("St Giles", "no_transport")]


@pytest.mark.parametrize(
    ("position", "ledger", "total"),
    [(1, "gold", 10), (2, "score", 2), (3, "lemons", 1), (4, "bricks", 1)],
)
def test_st_johns_gives_gold_points_a_lemon_or_a_brick(position, ledger, total):
    assert Table().place(f"St John's {position}").has(ledger) == total


def test_st_annes_sells_pans():
    assert [bought(f"St Anne's {n}", "pans") for n in (1, 2, 3)] == [(1, 3), (2, 5), (3, 8)]


def test_aldgate_upgrades_transport_and_adds_warehouses():
    table = Table().give(gold=20)
    steps = [("handcart", 17, 6), ("horse and cart", 10, 8), ("ship", 0, 10)]
    for position, step in enumerate(steps, 1):
        table.place(f"Aldgate {position}").do("upgrades")
        assert (table.owns("transport"), table.has("gold"), table.owns("storage")) == step


def test_st_helens_sells_one_or_two_shares_and_buys_any_number():
    table = Table(tables=STEADY_PRICE).give(gold=20, shares=3).place("St Helen's 1")
    buying = [option for option in table.options() if "buys" in option]
    assert buying == ["buys 1 share", "buys 2 shares"]
    assert table.do("buys 2").has("gold") == 14
    table.place("St Helen's 1").do("sells 5")
    assert (table.has("gold"), table.has("shares")) == (29, 0)


def test_old_bailey_lets_the_cheaper_spot_choose_first():
    fleet = ships("Rich,1,I,0,once: gain 9 gold", "Laden,1,I,0,once: gain 2 pans; gain 1 lemon")
    spots = [SPOT_COLUMNS, "Old Bailey,1,2,4,invest in a ship", "Old Bailey,2,2,2,invest in a ship"]
    table = Table(tables=fleet | {"spots": spots}).place("Old Bailey 1", "Old Bailey 2").do("Rich")
    assert table.options() == ["invests in the Laden", "declines to act at Old Bailey"]
    table.do("Laden")
    assert table.has("gold", 1) == 8 - 2 + 9
    assert (table.has("gold"), table.has("pans"), table.has("lemons")) == (8 - 4, 2, 1)
    assert table.place("Old Bailey 1").declines() == [("Old Bailey", "none_left")]


def test_old_bailey_costs_3_and_5():
    table = Table().place("Old Bailey 1", "Old Bailey 2")
    assert (table.has("gold", 0), table.has("gold", 1)) == (5, 3)


def test_two_ships_move_the_price_every_turn_and_go_back_to_the_bag():
    table = Table(tables=ships("Fair,3,I,2,")).idle(3)
    assert table.rows("docked", "amount") == [(5,), (7,), (9,), (11,), (12,), (12,)]
    assert table.sees("ships in the bag") == ["Fair"] * 3


def test_ships_move_the_price_one_at_a_time_from_the_left():
    fleet = {"ships": [SHIP_COLUMNS, "Wreck,1,I,-2,", "Fair,1,I,2,"]}
    tables = [Table(tables=fleet, seed=seed, starting_share_price=1).idle() for seed in range(9)]
    assert {tuple(table.rows("docked", "item", "amount")) for table in tables} == {
        (("Wreck", 1), ("Fair", 3)),
        (("Fair", 3), ("Wreck", 1)),
    }


def test_a_recurring_ship_pays_at_every_turn_end():
    table = Table(tables=ships("Packet,4,I,0,each turn: gain 2 gold; gain 1 brick"))
    table.place("Old Bailey 1").do("invests").idle(2)
    assert (table.has("gold"), table.has("bricks")) == (8 - 3 + 3 * 2, 3)


def test_a_ships_goods_need_not_fit_until_turn_end():
    tiles = ships("Laden,4,I,0,once: gain 5 pans") | cargoes("Hold,9,0,0,0,5,0,9,0")
    table = Table(tables=tiles).place(["Old Bailey 1", "Stepney 1"]).do("invests", "takes")
    assert table.has("score") == 9


LADDERS = {
    "market": [
        "good,step,price,stocked",
        *["lemons,1,1,no", "lemons,2,2,yes", "lemons,3,3,yes", "pans,1,4,no", "pans,2,6,no"],
    ]
}


def test_shoreditch_buying_climbs_a_ladder_and_selling_descends_it():
    table = Table(tables=LADDERS, storage=8).give(pans=3, transport=2).place("Shoreditch 1")
    table.do("buys 1 lemon", "buys 1 lemon", "sells 1 pan", "sells 1 pan")
    assert table.rows("gold", "amount")[-4:] == [(-2,), (-3,), (6,), (4,)]
    assert table.options() == ["stops trading"]
    assert table.do("stops").declines() == []


def test_transport_limits_all_the_trades_of_one_worker_at_shoreditch():
    table = Table(tables=LADDERS).give(pans=3).place("Shoreditch 1")
    assert table.do("buys 1 lemon", "sells 1 pan", "sells 1 pan").state.round == 2


def test_stepney_takes_the_goods_shown_and_any_colour_for_grey():
    table = Table(tables=cargoes("Venice,9,2,0,0,0,1,7,3")).give(lemons=2, bricks=1, pans=1)
    table.place("Stepney 1").do("takes")
    assert table.options() == ["pays 1 brick", "pays 1 pan"]
    table.do("pan")
    assert [table.has(x) for x in ("lemons", "bricks", "pans", "score", "gold")] == [0, 1, 0, 7, 11]


@pytest.mark.parametrize("goods", [{"lemons": 1, "pans": 3}, {"lemons": 2}])
def test_stepney_needs_the_right_colours_and_enough_goods(goods):
    table = Table(tables=cargoes("Venice,9,2,0,0,0,1,7,3")).give(**goods).place("Stepney 1")
    assert table.declines() == [("Stepney", "no_goods")]


def test_st_pauls_recruits_for_the_placement_cost_and_a_good_for_each_worker():
    table = Table().give(lemons=2, pans=1).place("St Paul's 1", "St John's 1")
    table.do("recruits", "pan", "lemon")
    assert [table.has(x) for x in ("workers", "gold", "lemons", "pans")] == [3, 8 - 3, 1, 0]
    assert (table.state.round, table.sees("order track")) == (2, [1, 0, 0, 1, 0])
    assert table.give(lemons=2).place("St Paul's 1").declines() == [("St Paul's", "no_goods")]


def test_st_pauls_has_three_workers_for_each_player():
    table = Table().give(gold=20)
    for workers in (2, 3, 4):
        table.give(lemons=workers).place("St Paul's 1").do("recruits", *["lemon"] * workers)
    assert table.has("workers") == 5
    assert table.give(lemons=5).place("St Paul's 1").declines() == [("St Paul's", "none_left")]


def test_bow_gives_one_hidden_vote_tile():
    table = Table(tables=vote_tiles("Alderman,1,4")).place("Bow 1").do("draws")
    assert (table.sees("own vote tiles"), table.owns("vote tiles")) == (["Alderman"], 1)
    assert "Alderman" not in repr(table.state.view(1))
    assert table.place("Bow 1").declines() == [("Bow", "none_left")]
