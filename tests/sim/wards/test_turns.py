"""A turn: cards, coins, abilities and the draw."""

import pytest

from evenhand.engine.log import SCORE
from sim.wards import position as p
from sim.wards import words as w
from sim.wards.components import GUILDHALL
from sim.wards.position import Phase
from tests.sim.wards.scene import Scene

DRAWS = {"turn_draw": 2, "pass_draw": 4}


def within_reach(scene):
    return {*scene.ward(8), *scene.ward(0), *scene.ward(2)}


@pytest.mark.parametrize(
    ("direction", "order", "then"),
    [("leader_first", [2, 3, 0, 1], [2, 3, 0, 1]), ("leader_last", [0, 1, 2, 3], [1, 0, 2, 3])],
)
def test_turn_order_goes_by_score_and_ties_keep_their_order(direction, order, then):
    scene = Scene(4, turn_order=direction)
    scene.give(2, SCORE, 3)
    scene.give(3, SCORE, 3)
    scene.end_turns()
    assert list(scene.at.order.items) == order
    scene.give(0, SCORE, 3)
    scene.end_turns()
    scene.end_turns()
    assert [row.seat for row in scene.logged("action") if row.round == 3] == then


def test_any_card_hires_a_pawn_while_the_supply_lasts():
    scene = Scene(pawns=5)
    scene.hand(0, "food", "metal")
    scene.do(w.HIRE, "food")
    assert (scene.guildhall()[0], scene.at.seats[0].supply) == (5, 0)
    assert not scene.options(w.HIRE)


def test_a_card_moves_a_pawn_to_a_tile_of_its_suit_within_reach():
    scene = Scene()
    first, second = scene.ward(0)[:2]
    scene.hand(0, "cloth", "cloth", "food")
    assert scene.targets(w.MOVE) == within_reach(scene)
    assert not scene.options(w.MOVE, "food")
    scene.do(w.MOVE, to=first, second=GUILDHALL)
    scene.do(w.MOVE, to=second, second=first)
    assert [scene.pawns(site)[0] for site in (GUILDHALL, first, second)] == [3, 0, 1]


def test_masters_and_pawns_on_plantations_stay_and_flipped_tiles_take_no_pawn():
    scene = Scene()
    scene.masters(0, scene.ward(0))
    scene.put(scene.plantations[0], {0: 1})
    scene.hand(0, "cloth")
    assert scene.sources(w.MOVE) == {GUILDHALL}
    assert scene.targets(w.MOVE) == {*scene.ward(8), *scene.ward(2)}


def test_a_tile_with_slots_takes_a_card_of_any_of_its_suits():
    scene = Scene(suits="food, metal")
    scene.hand(0, "cloth", "food", "metal")
    assert [bool(scene.options(w.MOVE, suit)) for suit in w.SUITS[:3]] == [False, True, True]


def test_a_player_draws_two_cards_or_four_after_playing_none():
    scene = Scene(**DRAWS)
    scene.hand(0, "cloth")
    scene.do(w.HIRE)
    scene.end_turns()
    assert [player.hand.size() for player in scene.at.seats] == [2, 4, 4, 4, 4]


def test_the_hand_is_cut_to_seven_after_the_draw():
    scene = Scene(**DRAWS)
    scene.hand(0, *["cloth"] * 5)
    scene.give(0, w.COINS, 1)
    scene.do(w.DONE)
    assert not scene.options(w.DISCARD, "Coin token")
    scene.do(w.DISCARD)
    scene.do(w.DISCARD)
    assert (scene.at.seat, scene.at.seats[0].hand.size()) == (1, 7)


def test_an_empty_deck_is_reshuffled_but_not_with_the_cards_of_this_turn():
    scene = Scene(ability="draw 3 cards")
    scene.hand(0, "Test")
    scene.at.deck.cards.clear()
    scene.at.deck.discard(0)
    scene.do(w.ABILITY)
    assert scene.at.view(0)["hand"] == ["cloth"]
    scene.do(w.DONE)
    assert scene.at.view(0)["discards"] == ["Test"]


def test_an_ability_is_paid_for_with_other_cards_or_coin_tokens():
    scene = Scene(ability="gain 3 points", cost=2)
    scene.hand(0, "Test", "food")
    assert not scene.options(w.ABILITY)
    scene.give(0, w.COINS, 1)
    scene.do(w.ABILITY)
    scene.do(w.DISCARD, "Coin token")
    assert scene.score(0) == 0
    scene.do(w.DISCARD, "food")
    assert (scene.score(0), scene.at.coins_at_hand(), scene.at.phase) == (3, 0, Phase.PLAYING)


@pytest.mark.parametrize("tokens", [0, 1, 2])
def test_two_coins_of_any_kind_move_a_pawn_between_tiles(tokens):
    scene = Scene(**DRAWS)
    far, near = scene.ward(4)[0], scene.ward(2)[0]
    scene.put(far, {0: 1})
    scene.hand(0, *["food"] * (2 - tokens))
    scene.give(0, w.COINS, tokens)
    assert (scene.sources(w.COIN_MOVE), scene.targets(w.COIN_MOVE)) == ({far}, within_reach(scene))
    scene.do(w.COIN_MOVE, to=near)
    scene.do(w.DISCARD)
    scene.do(w.DISCARD)
    assert (scene.pawns(near)[0], scene.at.coins_at_hand()) == (1, 0)
    scene.do(w.DONE)
    assert scene.at.seats[0].hand.size() == 4


@pytest.mark.parametrize(
    "rules", [{"layout": "base"}, {"coin_moves": False}, {"coin_move_cost": 3}]
)
def test_no_move_is_sold_without_the_rule_or_the_coins(rules):
    scene = Scene(4, **rules)
    scene.put(scene.tiles[0], {0: 1})
    scene.hand(0, "food", "food")
    assert not scene.options(w.COIN_MOVE)


def test_abilities_that_need_no_choice():
    scene = Scene(
        ability="hire 3; draw 2 cards; gain 2 coin tokens; gain 1 veto token; "
        "take 3 neutral pawns; draw 1 mayoral card",
        neutral_pawns=2,
    )
    scene.use()
    at, player = scene.at, scene.at.seats[0]
    assert (scene.guildhall()[0], player.hand.size(), player.mayoral.size()) == (7, 2, 1)
    assert (at.total(0, w.COINS), at.total(0, w.VETOES)) == (2, 1)
    assert (player.neutrals, at.neutral_pool) == (2, 0)


@pytest.mark.parametrize(("off", "held"), [("coin_tokens", (0, 1)), ("veto_tokens", (1, 0))])
def test_tokens_that_are_switched_off_are_not_gained(off, held):
    scene = Scene(ability="gain 1 coin token; gain 1 veto token", **{off: False})
    scene.use()
    assert (scene.at.total(0, w.COINS), scene.at.total(0, w.VETOES)) == held


def test_of_two_mayoral_cards_one_is_kept_and_one_discarded():
    scene = Scene(ability="draw 2 mayoral cards and keep 1")
    scene.use()
    assert len(scene.options(w.KEEP)) == 2
    scene.do(w.KEEP)
    assert (scene.at.seats[0].mayoral.size(), scene.at.mayoral_deck.discards.size()) == (1, 1)


@pytest.mark.parametrize(
    ("where", "tiles"), [("cloth", 12), ("food", 0), ("any suit", 12), ("any ward", 20)]
)
def test_only_a_move_to_any_ward_goes_beyond_reach(where, tiles):
    scene = Scene(ability=f"move 2 pawns to {where}")
    scene.use()
    assert len(scene.targets(w.REWARD)) == tiles
    assert tiles != 12 or scene.targets(w.REWARD) == within_reach(scene)


def test_a_player_may_stop_short_and_go_on_to_the_next_effect():
    scene = Scene(ability="move 3 pawns to any suit; gain 1 point")
    scene.use()
    scene.do(w.REWARD)
    scene.do(w.DONE)
    assert (scene.guildhall()[0], scene.score(0), scene.at.seat) == (3, 1, 0)


def test_pawns_sent_together_may_go_to_different_plantations():
    scene = Scene(ability="send 2 pawns to a plantation")
    scene.use()
    for plantation in scene.plantations:
        scene.do(w.REWARD, to=plantation)
    assert [scene.pawns(side)[0] for side in scene.plantations] == [1, 1]
    assert scene.at.phase is Phase.PLAYING


def test_a_master_sent_to_a_plantation_leaves_its_tile_flipped_and_empty():
    scene = Scene(ability="send 1 pawn or master to a plantation")
    mastered, manned, rivals = scene.ward(0)[:3]
    scene.masters(0, [mastered])
    scene.masters(1, [rivals])
    scene.put(manned, {0: 1})
    scene.use()
    assert scene.sources(w.REWARD) == {mastered, manned}
    scene.do(w.REWARD, to=scene.plantations[1], second=mastered)
    assert (scene.at.total(0, w.MASTERS), scene.pawns(scene.plantations[1])[0]) == (0, 1)
    assert mastered not in scene.at.board.face_up.items


@pytest.mark.parametrize("beadle", [p.SILVER, p.GOLDEN])
def test_the_player_chooses_which_beadle_to_move(beadle):
    scene = Scene(ability="move a beadle")
    home, far = scene.ward(0)[0], scene.ward(4)[0]
    scene.beadles(home, home)
    scene.use()
    scene.do(w.REWARD, to=far, second=beadle)
    assert list(scene.at.beadles.items) == ([far, home] if beadle == p.SILVER else [home, far])


@pytest.mark.parametrize(
    ("rules", "pawns", "resolves"),
    [
        ({}, 1, True),
        ({}, 0, False),
        ({"threshold_reduction": 2}, 1, False),
        ({"threshold_reduction": 2}, 2, True),
        ({"layout": "base"}, 1, True),
        ({"layout": "base"}, 0, False),
    ],
)
def test_resolving_a_tile_lowers_its_threshold_for_one_round(rules, pawns, resolves):
    scene = Scene(4, ability="resolve a tile", **rules)
    tile = scene.tiles[0]
    scene.put(tile, {0: pawns})
    scene.use()
    scene.do(w.REWARD, to=tile)
    scene.end_turns()
    assert (scene.score(0), scene.at.threshold(tile)) == (5 if resolves else 0, 4)


@pytest.mark.parametrize(("layout", "needed"), [("wards", 2), ("standard", 2), ("base", 1)])
def test_the_books_example_of_a_tile_that_needs_five(layout, needed):
    scene = Scene(4, ability="resolve a tile", layout=layout)
    scene.at.box.sites[scene.tiles[0]].threshold = 5
    scene.use()
    scene.do(w.REWARD, to=scene.tiles[0])
    assert scene.at.threshold(scene.tiles[0]) == needed


@pytest.mark.parametrize("ability", ["resolve a tile", "move a beadle", "move 1 pawn to any suit"])
@pytest.mark.parametrize("layout", ["base", "standard"])
def test_effects_act_on_special_buildings_only_with_the_expansion(layout, ability):
    scene = Scene(4, ability=ability, kind="special", layout=layout)
    scene.hand(0, "cloth")
    assert len(scene.targets(w.MOVE)) == 4 * 3 - 2
    scene.use()
    assert len(scene.targets(w.REWARD)) == (0 if layout == "base" else 10)
