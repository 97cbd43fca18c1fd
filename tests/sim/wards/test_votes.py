"""The end of a round: thresholds, negotiation, the vote, its result, and Plantations."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine import NONE
from sim.wards import words as w
from sim.wards.components import GUILDHALL
from sim.wards.position import Phase
from tests.sim.wards.scene import Scene


def summary(rows):
    return [(row.seat, row.cause, row.amount) for row in rows]


def test_a_tile_short_of_its_threshold_waits():
    scene = Scene()
    scene.put(scene.tiles[0], {0: 3})
    scene.end_turns()
    assert (scene.scores(), scene.pawns(scene.tiles[0])[0]) == ([0] * 5, 3)


@pytest.mark.parametrize(("to", "guildhall", "supply"), [("supply", 4, 11), ("guildhall", 6, 9)])
def test_most_pawns_wins_and_one_stays_as_master(to, guildhall, supply):
    scene = Scene(winner_pawns_to=to)
    tile = scene.ward(2)[0]
    scene.put(tile, {0: 3, 1: 2, 2: 1})
    scene.end_turns()
    assert (scene.scores(), scene.at.board.master[tile]) == ([5, 2, 0, 0, 0], 0)
    assert (scene.guildhall(), scene.at.seats[0].supply) == ([guildhall, 6, 5, 4, 4], supply)
    assert summary(scene.logged("vote")) == [(0, "majority", 3)]
    assert summary(scene.logged("ballot")) == [
        (0, "rival_ward", 3), (1, "own_ward", 2), (2, "rival_ward", 1),
    ]  # fmt: skip


def test_worked_example_the_owner_wins_a_tie_whatever_the_masters():
    scene = Scene()
    left, tile, right, _ = scene.ward(0)
    scene.masters(1, [left, right])
    scene.put(tile, {0: 1, 1: 1})
    scene.beadles(tile, tile)
    scene.end_turns()
    assert scene.scores() == [5, 2, 0, 0, 0]
    assert summary(scene.logged("vote")) == [(0, "home_tie", 2)]


def test_worked_example_the_same_tie_in_a_neutral_ward_is_a_deadlock():
    scene = Scene(opening_neutral_wards=True)
    tile = scene.ward(1)[1]
    scene.put(tile, {0: 1, 1: 1})
    scene.beadles(tile, tile)
    scene.end_turns()
    assert (scene.scores(), scene.pawns(tile)) == ([0] * 5, [1, 1, 0, 0, 0])
    assert (summary(scene.logged("deadlock")), scene.logged("vote")) == ([(None, "tie", 2)], [])


@pytest.mark.parametrize("rules", [{"home_wins_ties": False}, {"layout": "standard"}])
def test_without_home_ties_adjacent_masters_decide(rules):
    scene = Scene(**rules)
    scene.masters(1, scene.tiles[:1])
    scene.put(scene.tiles[1], {0: 2, 1: 2})
    scene.end_turns()
    assert summary(scene.logged("vote")) == [(1, "adjacent_masters", 2)]


@given(
    st.lists(st.integers(0, 3), min_size=5, max_size=5),
    st.lists(st.integers(0, 4), min_size=4, max_size=4),
)
def test_places_go_by_pawns_then_home_then_masters(pawns, masters):
    scene = Scene(diagram=".X./XWX/.X.")
    centre, *arms = scene.ward(0)
    for seat, tile in zip(masters, arms, strict=True):
        scene.masters(seat, [tile])
    scene.put(centre, dict(enumerate(pawns)))
    scene.end_turns()
    standing = [(pawns[seat], seat == 0, masters.count(seat)) for seat in range(5)]
    expected = [0] * 5
    for points, place in zip((5, 2), sorted(standing, reverse=True), strict=False):
        if sum(pawns) < 4 or not place[0] or standing.count(place) > 1:
            break
        expected[standing.index(place)] = points
    assert scene.scores() == expected


def test_an_unearned_token_is_discarded():
    scene = Scene()
    scene.put(scene.tiles[0], {3: 4})
    scene.end_turns()
    assert (scene.logged("second"), scene.at.token_deck.discards.size()) == ([], 1)
    assert summary(scene.logged("vote")) == [(3, "unopposed", 1)]


def test_tiles_resolve_in_ascending_number_so_an_earlier_master_breaks_a_later_tie():
    scene = Scene(layout="standard")
    low, high = sorted(scene.tiles[:2])
    scene.put(high, {0: 2, 1: 2})
    scene.put(low, {1: 4})
    scene.end_turns()
    assert scene.scores()[:2] == [2, 10]


def test_beadles_move_on_when_their_tile_flips_but_the_set_to_resolve_is_fixed():
    scene = Scene()
    lowest, middle, highest = (sorted(scene.tiles)[place] for place in (0, 5, -1))
    scene.put(middle, {0: 2})
    scene.put(highest, {1: 3})
    scene.beadles(middle, middle)
    scene.end_turns()
    assert (list(scene.at.beadles.items), scene.scores()[:2]) == ([lowest, highest], [5, 0])
    scene.end_turns()
    assert scene.scores()[:2] == [5, 5]


def test_a_reward_may_bring_a_pawn_to_a_vote_still_to_come():
    scene = Scene(token="gain 1 point; move 1 pawn to any ward")
    low, high = sorted(scene.ward(6)[:2])
    scene.put(low, {1: 3, 0: 1})
    scene.put(high, {0: 2, 2: 2})
    scene.end_turns()
    scene.do(w.REWARD, to=high, second=GUILDHALL)
    assert scene.at.board.master[high] == 0


def test_two_players_resolve_every_second_round():
    scene = Scene(2)
    scene.put(scene.tiles[0], {0: 4})
    scene.pass_until(3)
    assert [row.round for row in scene.logged("vote")] == [2]


@pytest.mark.parametrize("suit", [1, 2])
def test_the_master_chooses_a_slot_and_the_tile_takes_its_suit(suit):
    scene = Scene(slots="food, metal", mayoral=["3 points per metal master"])
    scene.put(scene.tiles[0], {0: 4})
    scene.end_turns()
    assert scene.sources(w.REWARD) == {1, 2}
    scene.do(w.REWARD, second=suit)
    scene.finish()
    assert scene.score(0) == (8 if suit == 2 else 5)


@pytest.mark.parametrize(
    "given",
    [{"slots": "metal, food", "suit_slots": False}, {"suits": "metal, food", "layout": "base"}],
)
def test_without_slots_the_tile_takes_its_first_suit(given):
    scene = Scene(4, **given)
    scene.put(scene.tiles[0], {0: 4})
    scene.end_turns()
    assert w.SUITS[scene.at.board.suit[scene.tiles[0]]] == "metal"


def contest(**rules):
    scene = Scene(**rules)
    tile = scene.ward(6)[0]
    scene.put(tile, {0: 2, 1: 3})
    scene.neutrals(0, 2)
    return scene, tile


def test_neutral_pawns_send_rivals_to_the_guildhall_and_return_to_the_pool():
    scene, tile = contest()
    scene.neutrals(2, 1)  # Seat 2 has no pawn there, and so no say.
    scene.end_turns()
    scene.do(w.NEGOTIATE, second=1)
    assert (scene.pawns(tile)[1], scene.guildhall()[1]) == (2, 5)
    scene.do(w.NEGOTIATE, second=1)
    assert (scene.scores()[:2], scene.at.neutral_pool) == ([5, 2], 9)


def test_a_player_who_passed_may_answer_until_all_have_passed():
    scene, tile = contest()
    scene.neutrals(1, 1)
    scene.end_turns()
    for seat, kind in ((0, w.DONE), (1, w.NEGOTIATE), (0, w.NEGOTIATE), (0, w.DONE)):
        assert (scene.at.seat, scene.at.phase) == (seat, Phase.NEGOTIATING)
        scene.do(kind)
    assert (scene.at.board.master[tile], scene.at.seats[0].neutrals) == (1, 1)


def test_a_veto_stops_the_negotiation():
    scene, tile = contest()
    scene.give(0, w.VETOES, 2)
    assert scene.targets(w.VETO) == {*scene.tiles, *scene.plantations}
    scene.do(w.VETO, to=tile)
    scene.end_turns()
    assert (scene.scores()[:2], scene.at.total(0, w.VETOES)) == ([2, 5], 1)


def test_a_veto_is_discarded_even_if_its_tile_does_not_resolve():
    scene, tile = contest(resolve_every=2)
    scene.give(0, w.VETOES, 1)
    scene.do(w.VETO, to=tile)
    scene.end_turns()
    scene.end_turns()
    assert (scene.at.phase, scene.at.total(0, w.VETOES)) == (Phase.NEGOTIATING, 0)


@pytest.mark.parametrize("vetoed", [False, True])
def test_a_plantation_has_a_negotiation_unless_vetoed(vetoed):
    scene = Scene()
    scene.pass_until(3)
    scene.put(scene.plantations[0], {0: 1, 1: 2})
    scene.neutrals(0, 1)
    scene.give(0, w.VETOES, 1)
    if vetoed:
        scene.do(w.VETO, to=scene.plantations[0])
    scene.end_turns()
    assert (scene.at.phase is Phase.NEGOTIATING) != vetoed


def test_both_plantations_pay_in_growth_and_only_the_placed_take_their_pawns_back():
    scene = Scene()
    first, second = scene.plantations
    scene.put(first, {0: 3, 1: 2, 2: 1})
    scene.put(second, {3: 1, 4: 1})
    scene.pass_until(3)
    assert scene.scores() == [0] * 5
    scene.pass_until(4)
    assert scene.scores() == [7, 3, 0, 0, 0]
    assert [scene.pawns(first), scene.pawns(second)] == [[0, 0, 1, 0, 0], [0, 0, 0, 1, 1]]
    assert [player.supply for player in scene.at.seats] == [12, 12, 11, 11, 11]
    assert summary(scene.logged("plantation_vote")) == [(0, "majority", 3), (None, "tie", 2)]
    scene.pass_until(7)
    assert (scene.score(2), scene.at.board.master[first]) == (7, NONE)


@pytest.mark.parametrize(("players", "rounds"), [(2, [4, 8, 12, 16]), (3, [3, 6, 9, 12])])
def test_growth_comes_four_times(players, rounds):
    scene = Scene(players)
    scene.put(scene.plantations[0], {0: 1, 1: 1})
    scene.finish()
    assert [row.round for row in scene.logged("plantation_vote")] == rounds
