"""Conditions, counts and triggers, in abilities."""

import pytest

from tests.sim.guild_party.scenes import Scene, adventurer, quest

DRAGONS = [quest(name, rarity="legendary", str=100) for name in ("Wyrm", "Drake")]
TWO_DRAGONS = {"starting_commons": 2, "starting_legendaries": 2}


def with_star(ability, players=1, quests=(), **rules):
    quests = [quest("Rats", str=4), *quests]
    return Scene(players, [adventurer("Star", ability=ability)], quests, **rules).hire("Star")


@pytest.mark.parametrize(("players", "silver"), [(1, 4 + 3), (2, 4)])
def test_away_from_a_quest_alone_means_solo(players, silver):
    scene = with_star("scout: if you are alone, gain 3 silver", players)
    assert scene.play("scout").silver() == silver


@pytest.mark.parametrize(("is_joined", "left"), [(False, set()), (True, {"Rats"})])
def test_a_bonus_for_being_alone_is_lost_when_another_player_joins(is_joined, left):
    scene = with_star("quest: if you are alone, gain 4 str", 2).to_quests().lead("Rats", "Star")
    assert (scene.join() if is_joined else scene.play("done", "done")).board() == left


def test_an_amount_per_legendary():
    scene = with_star("scout: gain 3 silver per legendary", quests=DRAGONS, **TWO_DRAGONS)
    assert scene.play("scout").silver() == 4 + 3 * 2


def test_a_common_is_discarded_for_no_reward():
    quests = [quest("Rats", exp=3), DRAGONS[0]]
    star = adventurer("Star", ability="scout: discard 1 common")
    scene = Scene(1, [star], quests, winnable=True, starting_commons=1, starting_legendaries=1)
    assert scene.hire("Star").play("scout").board() == {"Wyrm"}
    assert scene.rows("exp") == scene.rows("score") == []


def test_a_partners_action_sets_off_a_trigger_once_a_round():
    scene = with_star("when another player scouts: gain 2 silver", 2)
    assert scene.play("scout").silver() == 4
    assert scene.play("scout", "done", "scout").silver() == 6


def test_a_price_buys_its_effect():
    scene = with_star("regroup: pay 3 silver to draw 2 cards").play("regroup", "choose Star")
    assert (scene.silver(), len(scene.hand())) == (1, 2)
