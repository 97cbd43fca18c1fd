"""Each of the sixteen bell powers, and displacement. Seat 0 owns the bell, and has 8 gold."""

import pytest

from evenhand.engine.streams import Stream
from sim.oranges_and_lemons.words import LOCATIONS
from tests.sim.oranges_and_lemons.table import STEADY_PRICE, Table, cargoes, ships, vote_tiles


def both(table, ledger):
    return table.has(ledger, 0), table.has(ledger, 1)


def test_st_clements_bell_gives_a_lemon_at_turn_end():
    assert both(Table().hang("St Clement's").idle(2), "lemons") == (2, 0)


def test_st_margarets_bell_makes_the_first_spot_pay_6():
    table = Table().hang("St Margaret's").place("St Margaret's 1", "St Margaret's 2")
    assert both(table, "gold") == (8 + 6, 8 + 2)
    assert table.place(["St Margaret's 2", "St John's 1"]).has("gold") == 14 + 4 + 2


def test_st_giles_bell_gives_a_brick_at_turn_end():
    assert both(Table().hang("St Giles").idle(2), "bricks") == (2, 0)


def test_st_martins_bell_pays_1_more_for_each_loan():
    table = Table().hang("St Martin's").give(0, loans=2).give(1, loans=2).idle()
    assert both(table, "gold") == (8 + 3 + 2, 8 + 3)


def test_st_peters_bell_makes_3_pancakes_cost_3():
    table = Table().hang("St Peter's").give(gold=3).place("St Peter's 3", "St Peter's 2")
    assert both(table.do("buys", "buys"), "gold") == (0, 8 - 4)
    assert table.has("pancakes") == 3
    assert table.give(gold=8).place("St Giles 1").do("buys").has("gold") == 6


def test_a_discount_never_takes_a_price_below_0():
    table = Table(st_peters_bell=9).hang("St Peter's").place("St Peter's 1").do("buys")
    assert (table.has("gold"), table.rows("bell_used", "amount")) == (8, [(3,)])


def test_whitechapel_pays_3_gold_for_a_bell_and_holds_any_number():
    table = Table().give(1, gold=20)
    table.place("Whitechapel 1").do("bell at Whitechapel")
    table.place([], ["Whitechapel 1", "Whitechapel 2"]).do(
        "bell at Whitechapel", "bell at Whitechapel"
    )
    assert both(table, "gold") == (8 - 5 + 3, 20 - 15 + 6)
    assert table.rows("bell_displaced", "item") == []


def test_st_katherines_bell_pays_1_more_a_good_and_moves_the_marker_once_a_type():
    table = Table().hang("St Katherine's").give(lemons=4).give(1, pans=2)
    table.place(["St Katherine's 1", "St Katherine's 2"], "St Katherine's 7")
    table.do("sells 3", "sells 1", "sells 2")
    assert both(table, "gold") == (8 + 3 * 4 + 3, 8 + 2 * 7)
    assert [table.owns("transaction marker", seat) for seat in (0, 1)] == [1, 0]
    table.give(lemons=1, pans=1).place(["St Katherine's 1", "St Katherine's 7"])
    assert table.do("sells", "sells").owns("transaction marker") == 3


def test_a_switch_lets_every_seller_move_the_marker():
    table = Table(transaction_marker="every_seller").give(pans=2).place("St Katherine's 7")
    assert table.do("sells 2").owns("transaction marker") == 1


@pytest.mark.parametrize(
    ("rule", "track"), [("last_placed", [0, 1, 1, 0]), ("last_on_track", [0, 1, 0, 1])]
)
def test_st_johns_bell_moves_the_last_placed_worker_to_orange_ahead_of_blue(rule, track):
    table = Table(st_johns_bell=rule).hang("St John's")
    table.place(["St John's 2", "St Margaret's 1"], ["St John's 5", "St John's 1"])
    assert table.sees("order track") == track


def test_st_johns_bell_can_take_a_worker_from_blue():
    table = Table().hang("St John's").place("St John's 5", ["St John's 1", "St John's 2"])
    assert table.sees("order track") == [0, 1, 1, 0]


def test_st_annes_bell_takes_2_off_a_purchase():
    table = Table().hang("St Anne's").place("St Anne's 3", "St Anne's 2").do("buys", "buys")
    assert both(table, "gold") == (8 - 6, 8 - 5)
    assert both(table, "pans") == (3, 2)


def test_aldgate_bell_adds_a_warehouse_once():
    table = Table().give(gold=15).place(["Whitechapel 1", "Whitechapel 2"])
    assert table.do("at Aldgate").owns("storage") == 4 + 2
    assert table.do("at Aldgate", "to Bow").owns("storage") == 4 + 2


def test_st_helens_bell_buys_for_1_less_and_sells_for_1_more():
    table = Table(tables=STEADY_PRICE).hang("St Helen's").place("St Helen's 1").do("buys 2")
    assert table.has("gold") == 8 - 2 * 2
    assert table.place("St Helen's 1").do("sells 2").has("gold") == 4 + 2 * 4


def test_old_bailey_bell_reveals_a_third_ship_and_its_owner_sends_one_back():
    fleet = ships("Ant,1,I,1,", "Bee,1,I,1,", "Cod,1,I,2,")
    table = Table(tables=fleet).hang("Old Bailey", seat=1).place("Old Bailey 1")
    assert (table.sees("share price"), table.state.seat) == (3 + 4, 1)
    table.do("Cod")
    assert (sorted(table.sees("docks")), table.sees("share price")) == (["Ant", "Bee"], 7)
    assert (table.state.seat, table.sees("ships in the bag")) == (0, ["Cod"])


def test_shoreditch_bell_gives_2_gold_at_turn_end():
    assert both(Table().hang("Shoreditch").idle(), "gold") == (10, 8)


def test_stepney_bell_substitutes_one_cube_and_no_more():
    tiles = cargoes("Genoa,9,2,1,0,0,0,8,0")
    table = Table(tables=tiles).hang("Stepney").give(lemons=2, bricks=1, pans=2)
    table.place("Stepney 1").do("takes", "pan")
    assert table.options() == ["pays 1 lemon", "pays 1 brick"]
    table.do("lemon", "brick")
    assert [table.has(x) for x in ("score", "lemons", "bricks", "pans")] == [8, 1, 0, 1]
    assert table.rows("bell_used", "item", "amount") == [("Stepney", 1)]
    assert table.give(pans=3).place("Stepney 1").declines() == [("Stepney", "no_goods")]


def test_st_pauls_bell_redirects_one_worker_a_turn():
    table = Table().hang("St Paul's").place(["St Clement's 1", "St John's 1"])
    table.do("to St Margaret's 1")
    assert (table.state.round, table.has("gold"), table.has("lemons")) == (2, 8 + 4 + 2, 0)
    table.place(["St John's 1", "St John's 2"]).do("leaves", "to Bow 1", "draws")
    assert (table.has("gold"), table.has("score"), table.owns("vote tiles")) == (14 + 2 - 1, 0, 1)


def test_a_redirect_needs_a_legal_empty_spot_that_is_not_blue():
    table = (
        Table().hang("St Paul's").give(gold=7).place("St John's 2", ["St Margaret's 1", "Bow 1"])
    )
    targets = " ".join(option.partition(") to ")[2] for option in table.options())
    assert "St Margaret's 2" in targets
    for spot in ("St John's 5", "St Margaret's 1", "Bow 1", "St Anne's 3", "Old Bailey", "Stepney"):
        assert spot not in targets


def test_bow_bell_draws_two_tiles_and_puts_one_beneath_the_stack():
    table = Table(tables=vote_tiles(*(f"V{n},1,{n}" for n in range(1, 7)))).hang("Bow")
    kept, returned = table.place("Bow 1").do("draws").sees("drawn vote tiles")
    table.do(kept)
    assert (table.sees("own vote tiles"), table.sees("vote stack")) == ([kept], 5)
    assert table.sees("vote tiles put beneath", seat=1) == []
    assert table.state.sample(0, Stream(1, "")).view(0)["vote tiles put beneath"] == [returned]
    for _ in range(5):
        table.place([], "Bow 1").do("draws")
    assert table.sees("own vote tiles", seat=1)[-1] == returned


def test_a_bell_works_in_the_turn_that_it_is_placed():
    table = Table().give(gold=11).place(["Whitechapel 1", "St Anne's 3"]).do("at St Anne's", "buys")
    assert (table.has("gold"), table.has("pans")) == (0, 3)


def test_only_a_higher_bell_displaces():
    table = Table().hang("Bow", 1, 1).hang("Stepney", 1, 2).hang("Aldgate", 1, 3)
    places = {
        o.partition(" at ")[2]
        for o in table.give(gold=10, bells=1).place("Whitechapel 2").options()
    }
    assert places == set(LOCATIONS) - {"Stepney", "Aldgate"}


def test_a_bell_displaced_from_aldgate_moves_on_and_its_owner_keeps_the_warehouse():
    table = Table().give(1, gold=10, bells=1).place("Whitechapel 1", "Whitechapel 2")
    table.do("at Aldgate", "at Aldgate")
    assert table.state.seat == 0
    table.do("to Shoreditch")
    assert [table.owns("storage", seat) for seat in (0, 1)] == [6, 6]
    assert table.has("gold") == 8 - 5 + 2
    assert table.rows("bell_displaced", "seat", "item", "amount") == [(0, "Aldgate", 1)]
    assert table.rows("bell_placed", "seat", "item", "amount", "cause") == [
        (0, "Aldgate", 1, "bell"),
        (1, "Aldgate", 2, "bell"),
        (0, "Shoreditch", 1, "displacement"),
    ]


def test_a_bell_that_only_whitechapel_can_take_pays_3_gold():
    table = Table().give(gold=10, bells=1)
    for location in LOCATIONS:
        if location != "Whitechapel":
            table.hang(location, seat=1)
    table.place("Whitechapel 2").do("at Aldgate")
    assert table.options() == ["moves the level I bell to Whitechapel"]
    assert table.do("moves").has("gold", 1) == 8 + 3


def test_a_displaced_bell_may_displace_a_lower_one_and_the_power_changes_hands():
    table = Table(3).hang("Shoreditch", 1, 2).hang("St Giles", 2, 1).give(gold=15, bells=2)
    table.place("Whitechapel 3").do("at Shoreditch", "to St Giles", "to St Clement's")
    assert [table.has("gold", seat) for seat in range(3)] == [2, 8, 8]
    assert (table.has("bricks", 1), table.has("bricks", 2), table.has("lemons", 2)) == (1, 0, 1)
