"""Whole games with the shipped components: the laws, the switches, and what the log holds."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.conformance import check_fair_play, check_game
from evenhand.engine.transcript import events
from sim.wards import words as w
from tests.sim.wards.scene import GAME, SHIPPED, TABLES, play, rows, shipped

EACH_RULE_OFF = {
    "limited_reach": False, "home_wins_ties": False, "adjacent_master_points": 1,
    "golden_beadle": False, "neutral_ward_round": 0, "jump_to_neutral_wards": False,
    "ward_pawns": 0, "plantations": 1, "neutral_pawns": 8, "threshold_reduction": 20,
    "specials_are_guilds": False, "suit_slots": False, "coin_tokens": False, "veto_tokens": False,
    "coin_moves": False,
}  # fmt: skip


@cache
def log_of(games=150, **rules):
    game = shipped(5, **rules)
    return list(events(game, play(game, ["standard"] * 5, games).log))


def items(kind, cause=None):
    return {row.item for row in log_of() if row.kind == kind and cause in (None, row.cause)}


def names(table):
    return {row.text("name") for row in SHIPPED[table]}


@pytest.mark.parametrize(("layout", "players"), [table for table in TABLES if table[0] != "wards"])
def test_the_laws_hold_in_the_grids_too(layout, players):
    game = shipped(players, layout)
    mixed = ["standard", "random", "novice", "planter", "raider"][:players]
    check_game(game, [make_bot(GAME, game, BotSpec(bot)) for bot in mixed], players)
    check_fair_play(game, lambda: make_bot(GAME, game, BotSpec("standard")), players)


@settings(max_examples=25)
@given(st.sets(st.sampled_from(sorted(EACH_RULE_OFF))), st.integers(2, 5), st.integers(0, 10**9))
def test_no_piece_is_lost_and_no_count_goes_negative_under_any_rules(off, players, seed):
    game = shipped(players, **{name: EACH_RULE_OFF[name] for name in off})
    start = game.start(seed)
    batch = play(game, ["novice"] * players, 0)
    end = batch.play(seed, [make_bot(GAME, game, BotSpec("novice")) for _ in range(players)])
    assert end.census() == start.census()
    assert min(*end.pawns, *end.totals, end.neutral_pool, *[s.supply for s in end.seats]) >= 0
    assert all(row.total >= 0 for row in events(game, batch.log) if row.total is not None)


@pytest.mark.parametrize("name", sorted(set(EACH_RULE_OFF) - {"jump_to_neutral_wards"}))
def test_each_wards_rule_can_be_switched_off_alone(name):
    off = {name: EACH_RULE_OFF[name]}
    assert GAME.resolve_rules(off, 5) == GAME.resolve_rules({}, 5) | off
    assert log_of(6, **off) != log_of(6)


def test_every_kind_of_action_and_of_row_occurs():
    card = ("Offer", "base", 60, "food", 0, "gain 1 point or draw 1 card")
    game = shipped(5, tables={"action_cards": rows("action_cards", [card])})
    log = [*log_of(), *events(game, play(game, ["standard"] * 5, 1).log)]
    assert {row.cause for row in log if row.kind == "action"} == set(w.WORDS.actions)
    kinds = {*w.WORDS.ledgers, *w.WORDS.notes, "action"}
    assert {row.kind for row in log_of()} | {"jump"} == kinds
    others = log_of(2, layout="standard") + log_of(1, starting_score=1)
    assert {row.cause for row in log_of() + others} >= set(w.WORDS.causes)


def test_every_card_is_used_and_every_reward_is_won():
    sides = {f"{row.text('name')} {row.text('side')}" for row in SHIPPED["plantations"]}
    assert items("action", "ability") == names("action_cards")
    assert items("vote") == names("tiles")
    assert items("second", "token") == names("reward_tokens")
    assert items("score", "plantation") == items("second", "plantation") == sides


def test_every_mayoral_card_is_kept_and_scores():
    assert items("mayoral_card") == items("score", "mayoral") == names("mayoral_cards")


@pytest.mark.parametrize("vocabulary", [w.EFFECTS, w.SCORING], ids=lambda words: words.title)
def test_every_phrase_is_on_some_component(vocabulary):
    verbs = {
        effect.verb
        for table in GAME.tables
        for column in table.columns
        if column.vocabulary is vocabulary
        for row in SHIPPED[table.name]
        for effect in row.effects(column.name)
    }
    assert verbs == set(range(len(vocabulary.phrases)))


def test_the_log_has_every_starting_ward_and_a_vote_for_every_master():
    starts = Counter(row.seat for row in log_of() if row.kind == "starting_ward")
    assert starts == dict.fromkeys(range(5), 150)
    won = [(row.seat, row.item) for row in log_of() if row.kind == "vote"]
    assert won == [(r.seat, r.item) for r in log_of() if r.kind == "masters" and r.amount > 0]
