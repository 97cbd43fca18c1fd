"""The bots as a team, and properties of whole games."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.engine.actions import Actions
from evenhand.engine.conformance import check_game
from evenhand.engine.play import Batch, decide
from evenhand.engine.streams import Stream, deal_seed
from evenhand.engine.transcript import events
from sim.guild_party.campaign import council_for
from tests.sim.guild_party.scenes import GAME, Scene, adventurer, bots, make, quest, rows, track

SEEDS = st.integers(0, 2**40)
PLAYERS = st.integers(1, 3)
RULES = st.fixed_dictionaries(
    {
        "difficulty": st.integers(1, 10),
        "difficulty_model": st.sampled_from(["tracks", "start_row"]),
        "strict_totals": st.booleans(),
        "chaos_per_common": st.booleans(),
        "quest_fee": st.integers(0, 2),
        "second_master_exp": st.integers(1, 14),
    }
)


def play_round(scene, team):
    state, number = scene.state, scene.state.round
    while state.round == number and not state.over:
        state.apply(decide(state, team[state.seat], Actions()))


def test_two_bots_pay_for_and_share_a_quest_that_neither_can_do_alone():
    cards, dragon = [adventurer("Fighter", str=3)], quest("Dragon", str=6)
    scene = Scene(2, cards, [dragon], winnable=True, starting_silver=0)
    scene.hire("Fighter", "Filler").hire("Fighter", "Filler", seat=1)
    play_round(scene, bots(scene.game))
    assert scene.state.won


def test_a_bot_regroups_to_clear_the_board():
    quests = [quest(name, str=3) for name in "ABC"]
    scene = Scene(1, [adventurer("Fighter", str=3)], quests, winnable=True).hire(*["Fighter"] * 3)
    play_round(scene, bots(scene.game))
    assert scene.state.won


def test_a_bot_whose_partner_will_not_come_goes_alone():
    quests = [quest("Dragon", str=4, exp=9), quest("Rats", str=1)]
    scene = Scene(2, quests=quests, master={"str": 2}).to_quests()
    play_round(scene, [bots(scene.game)[0], bots(scene.game, never=["quest"])[1]])
    assert scene.board() == {"Dragon"}


@pytest.mark.parametrize("breeder", ["common", "rare"])
def test_a_bot_reads_the_track_and_clears_what_is_about_to_multiply(breeder):
    tables = {
        "quests": rows("quests", [quest(r, rarity=r, str=1) for r in ("common", "rare")]),
        "guild_masters": rows("guild_masters", [{"name": "Boss", "class": "mage", "str": 1}]),
        "spawn_tracks": track(["none", f"draw 1 {breeder} per {breeder}", "lose the game"]),
    }
    deal = {"starting_commons": 1, "starting_rares": 1, "starting_legendaries": 0}
    game = make(1, tables, starting_hand=0, starting_silver=0, actions_per_round=1, **deal)
    batch = Batch(game)
    batch.play(1, bots(game))
    assert next(row.item for row in events(game, batch.log) if row.kind == "completed") == breeder


def test_each_step_of_skill_loses_less_and_standard_both_wins_and_loses():
    game, losses = make(2), []
    for name in ("random", "novice", "standard"):
        batch, team = Batch(game), bots(game, name)
        losses.append(sum(not batch.play(deal_seed(1, n), team, False).won for n in range(100)))
    assert losses[0] > losses[1] > losses[2] > 0


@settings(max_examples=8)
@given(SEEDS, PLAYERS)
def test_a_kept_plan_rates_as_a_fresh_bot_does_even_after_moves_it_did_not_plan(seed, players):
    game, stream = make(players), Stream(seed, "whim")
    state, veteran, actions = game.start(seed), bots(game)[0], Actions()
    while not state.over:
        action, legal = decide(state, veteran, actions), state.legal_actions()
        if stream.below(8) == 0:
            council_for.cache_clear()
            fresh = bots(game)[0]

            fresh.survey(state.clone())
            veteran.survey(state)
            assert list(map(veteran.rate, legal)) == list(map(fresh.rate, legal))
            action = legal[stream.below(len(legal))]
        state.apply(action)


@settings(max_examples=10)
@given(SEEDS, PLAYERS, RULES, st.permutations(["random", "novice", "standard"]))
def test_the_laws_hold_for_mixed_teams_under_any_rules(seed, players, rules, names):
    game = make(players, **rules)
    check_game(game, [bots(game, name)[0] for name in names[:players]], seed)


@settings(max_examples=20)
@given(SEEDS, PLAYERS, RULES, st.sampled_from(["random", "standard", *GAME.styles]))
def test_the_log_tells_the_whole_story(seed, players, rules, name):
    game = make(players, **rules)
    batch = Batch(game)
    state = batch.play(seed, bots(game, name))
    log = list(events(game, batch.log))
    kinds = Counter(row.kind for row in log)
    assert kinds["appeared"] - kinds["replaced"] - kinds["completed"] == state.board.size()
    assert kinds["completed"] == sum(batch.scores)
    assert kinds["turn"] == 3 * players * state.round
    assert kinds["step"] == state.round - state.won
    assert sum(row.kind == "guild_master" and row.round == 0 for row in log) == players
    assert (log[-1].kind, log[-1].cause) == ("ending", state.end_reason)
    assert state.won == (state.board.size() == 0)
    assert all(row.total >= 0 for row in log if row.total is not None)
