"""The shipped tables, and the tables and switches that are refused."""

import pytest

from evenhand.errors import InputError
from sim.oranges_and_lemons import words as w
from tests.sim.oranges_and_lemons.table import (
    SHIPPED,
    SPOT_COLUMNS,
    cargoes,
    make_game,
    ships,
    vote_tiles,
)


def spots(*rows):
    return {"spots": [SPOT_COLUMNS, *rows]}


def market(*rows):
    return {"market": ["good,step,price,stocked", *rows]}


def test_every_phrase_is_on_some_row():
    offers = {row.effects("offer")[0].verb for row in SHIPPED["spots"]}
    assert offers == set(range(len(w.OFFERS.phrases)))
    rewards = [effect for row in SHIPPED["ships"] for effect in row.effects("reward")]
    assert {effect.when.verb for effect in rewards} == {w.ONCE, w.EACH_TURN}


def test_the_tiles_keep_to_their_ranges():
    box = make_game().box
    assert {cargo.size for cargo in box.cargoes} == {2, 3, 4, 5}
    assert {ship.price_move for ship in box.ships} == {-2, -1, 0, 1, 2}
    assert {tile.votes for tile in box.vote_tiles} == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("tables", "complaint"),
    [
        (spots("Bow,1,2,0,gain 2 gold"), "row 2, column offer: .* St Margaret's or St John's"),
        (spots("St John's,1,2,0,gain 2 gold; gain 1 lemon"), "exactly one offer"),
        (spots("St John's,1,2,0,none"), "exactly one offer"),
        (spots("St Martin's,1,2,0,lend at level 4"), "no level 4"),
        (spots("Whitechapel,1,2,0,place a bell of level 0"), "no level 0"),
        (spots("St Giles,1,2,0,buy 0 bricks for 1"), "at least one good"),
        (spots(*(f"St John's,{n},2,0,return to blue" for n in (1, 2))), "row 3.*one blue"),
        (spots("Bow,1,3,0,draw a vote tile"), "no spot is open with 2 players"),
        (market("pans,1,5,no", "pans,2,4,no"), "row 3, column price"),
        (market("pans,1,4,yes", "pans,2,5,no"), "row 3, column stocked"),
        (cargoes("Air,9,0,0,0,0,0,5,0"), "asks for no goods"),
        (cargoes("Rare,4,1,0,0,0,0,5,0"), "needs 5 cargoes, but there are 4"),
        (ships("Old,1,I,0,", "New,9,II,0,"), "draws 2 ships .* there are 1"),
        (vote_tiles("Vote,0,1"), "needs vote tiles"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(tables, complaint):
    with pytest.raises(InputError, match=f"{next(iter(tables))}.csv.*{complaint}"):
        make_game(2, tables)


@pytest.mark.parametrize(
    "rules",
    [{"starting_share_price": 13}, {"cargo_turnover": 6}],
)
def test_switches_that_contradict_each_other_are_refused(rules):
    with pytest.raises(InputError, match=f"{next(iter(rules))}: .* is more than"):
        make_game(**rules)
