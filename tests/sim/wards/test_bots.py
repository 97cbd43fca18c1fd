"""The bots play the area-control game."""

import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine import NONE
from evenhand.engine.actions import Actions
from evenhand.engine.play import decide
from evenhand.engine.streams import Stream
from evenhand.engine.transcript import events
from sim.wards import words as w
from sim.wards.components import GUILDHALL
from tests.sim.wards.scene import GAME, Scene, play, shipped


def last_turn(cards, seat=4, **rules):
    """A seat's turn in the last round, with no Beadles and only cards of the tiles' suit."""
    scene = Scene(**rules)
    scene.pass_until(12)
    scene.beadles(*[NONE] * scene.at.beadles.size())
    for _ in range(seat):
        scene.do(w.DONE)
    scene.hand(seat, *["cloth"] * cards)
    return scene, scene.ward(2 * seat) or scene.tiles


@pytest.mark.parametrize("layout", ["wards", "standard"])
def test_it_brings_the_pawns_that_a_tile_needs_to_resolve_and_be_won(layout):
    scene, tiles = last_turn(3, layout=layout)
    scene.put(tiles[1], {0: 1})
    scene.bot_turn()
    assert scene.at.board.master[tiles[1]] == 4


def test_it_hires_the_pawn_that_it_lacks():
    scene, tiles = last_turn(1, guildhall_pawns=0)
    scene.hand(4, "cloth", "food")
    scene.put(tiles[0], {4: 3})
    assert scene.bot_turn() == [w.HIRE, w.MOVE, w.DONE]
    assert scene.score(4) == 5


def test_it_prefers_a_tile_beside_its_master():
    scene, tiles = last_turn(2)
    scene.masters(4, tiles[:1])
    scene.put(tiles[1], {4: 2})
    scene.put(tiles[3], {4: 2})
    scene.bot_turn()
    assert scene.at.board.master[tiles[1]] == 4


def test_it_counts_on_a_home_tie():
    scene, tiles = last_turn(2)
    scene.put(tiles[2], {0: 2})
    scene.put(scene.ward(9)[2], {0: 2})
    scene.bot_turn()
    assert scene.at.board.master[tiles[2]] == 4


def test_it_plays_for_its_mayoral_cards():
    scene, _ = last_turn(1, seat=0, mayoral=["4 points per ward tile"])
    for tile in scene.ward(0):
        scene.put(tile, {0: 3})
    scene.bot_turn()
    assert scene.pawns(scene.ward(0)[0])[0] == 4


def test_it_picks_the_tile_where_no_rival_can_still_interfere():
    scene, _ = last_turn(1, seat=2)
    safe, exposed = scene.ward(3)[0], scene.ward(5)[0]  # Seat 1 has played, and seat 3 has not.
    scene.put(safe, {2: 2, 1: 1})
    scene.put(exposed, {2: 2, 3: 1})
    scene.hand(1, *["food"] * 7)
    scene.hand(3, *["food"] * 7)
    scene.bot_turn()
    assert scene.pawns(safe)[2] == 3


def test_it_pays_coins_to_bring_a_stray_pawn_to_a_vote():
    scene, tiles = last_turn(0)
    scene.give(4, w.COINS, 2)
    scene.put(tiles[0], {4: 3})
    scene.put(tiles[3], {4: 1})
    assert scene.bot_turn()[0] == w.COIN_MOVE
    assert scene.score(4) == 5


@pytest.mark.parametrize(
    ("neutrals", "never", "vetoes"), [(2, [], 1), (0, [], 0), (2, ["veto"], 0)]
)
def test_it_guards_a_lead_with_a_veto_only_against_neutral_pawns(neutrals, never, vetoes):
    scene, _ = last_turn(0)
    scene.give(4, w.VETOES, 1)
    scene.neutrals(0, neutrals)
    scene.put(scene.ward(9)[0], {4: 3, 0: 2})
    assert scene.bot_turn(never=never).count(w.VETO) == vetoes


@pytest.mark.parametrize(("rival", "spent"), [(3, 2), (5, 0), (1, 0)])
def test_it_spends_neutral_pawns_only_to_change_the_result(rival, spent):
    scene, _ = last_turn(0)
    tile = scene.ward(6)[0]
    scene.put(tile, {0: 2, 1: rival})
    scene.beadles(tile)
    scene.neutrals(0, 2)
    scene.end_turns()
    assert scene.bot_turn().count(w.NEGOTIATE) == spent


@pytest.mark.parametrize("ability", ["resolve a tile", "move a beadle"])
def test_it_brings_on_a_vote_that_it_would_win(ability):
    scene, tiles = last_turn(0, ability=ability)
    scene.hand(4, "Test")
    scene.put(GUILDHALL, {4: -4})
    scene.put(tiles[0], {0: 3})
    scene.put(tiles[2], {4: 3})
    scene.bot_turn()
    assert scene.scores() == [0, 0, 0, 0, 5]


@pytest.mark.parametrize(("layout", "players"), [("wards", 5), ("standard", 2)])
def test_a_bot_that_has_seen_other_states_rates_as_a_fresh_one_does(layout, players):
    game, stream = shipped(players, layout), Stream(1, "test")
    used, wanderer = (
        make_bot(GAME, game, BotSpec("standard")),
        make_bot(GAME, game, BotSpec("random")),
    )
    state = game.start(5)
    while not state.over:
        aside = state.sample(state.seat, stream)
        aside.apply(decide(aside, wanderer, Actions()))
        for at in (state,) if aside.over else (aside, state):
            fresh = make_bot(GAME, game, BotSpec("standard"))
            used.survey(at)
            fresh.survey(at)
            legal = at.legal_actions()
            assert list(map(used.rate, legal)) == list(map(fresh.rate, legal))
        state.apply(decide(state, used, Actions()))


@pytest.mark.parametrize("layout", ["wards", "standard"])
@pytest.mark.parametrize(
    ("bots", "share"),
    [
        (["standard", *["random"] * 4], 0.8),
        (["novice", "random"], 0.85),
        (["standard", "novice"], 0.65),
    ],
)
def test_the_ladder_of_skill(layout, bots, share):
    wins, seats = play(shipped(len(bots), layout), bots, 60).wins, len(bots)
    assert sum(wins[deal * seats + deal % seats] for deal in range(60)) >= 60 * share


@pytest.mark.parametrize(
    ("bot", "kind", "cause"),
    [
        ("homebody", "ballot", "own_ward"),
        ("raider", "ballot", "rival_ward"),
        ("planter", "ballot", "plantation"),
        ("courtier", "mayoral_card", "tile"),
    ],
)
def test_each_archetype_does_more_of_its_own_thing(bot, kind, cause):
    game, totals = shipped(4), []
    for name in (bot, "standard"):
        batch = play(game, [name, *["standard"] * 3], 60)
        ends = list(batch.log_ends)
        deals = [deal for deal, end in enumerate(ends) for _ in range(end - [0, *ends][deal])]
        rows = zip(deals, events(game, batch.log), strict=True)
        totals.append(
            sum(r.amount for n, r in rows if (r.seat, r.kind, r.cause) == (n % 4, kind, cause))
        )
    assert totals[0] > totals[1]
