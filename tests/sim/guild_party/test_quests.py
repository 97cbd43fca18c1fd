"""The quest phase, experience and loot."""

import pytest

from evenhand.engine.log import SCORE
from sim.guild_party import words as w
from sim.guild_party.position import Phase
from tests.sim.guild_party.scenes import Scene, adventurer, quest

CARDS = [
    adventurer("Fighter", str=3),
    adventurer("Tank", armor=2, **{"class": "tank"}),
    adventurer("Healer", healing=1, **{"class": "healer"}),
    adventurer("Thief", skills="lockpicking"),
]
MASTER = {"str": 2, "int": 2, "agi": 2, "levelled_str": 9}


def table(*quests, players=1, **rules):
    return Scene(players, CARDS, quests, MASTER, **rules)


@pytest.mark.parametrize("stat", ["str", "int", "agi"])
@pytest.mark.parametrize(
    ("need", "strict", "can"),
    [(2, False, True), (3, False, False), (2, True, False), (1, True, True)],
)
def test_a_party_needs_at_least_each_stat(stat, need, strict, can):
    scene = table(quest("Rats", **{stat: need}), strict_totals=strict).to_quests()
    assert ("quest Rats" in scene.offers()) == can


def test_armor_and_healing_add_up_against_damage_and_each_member_costs_a_silver():
    scene = table(quest("Fire", damage=3)).hire("Tank", "Healer").to_quests()
    scene.lead("Fire", "Tank", "Healer")
    assert (scene.board(), scene.silver(), scene.state.total(0, SCORE)) == (set(), 2, 1)
    assert scene.state.view(0)["discards"]["common"] == ["Fire"]


@pytest.mark.parametrize(("requires", "who"), [("lockpicking", "Thief"), ("tank", "Tank")])
def test_a_required_skill_or_class_must_go(requires, who):
    scene = table(quest("Door", str=1, requires=requires)).hire("Thief", "Tank").to_quests()
    scene.play("quest Door", f"quest {scene.master().card.name}")
    assert "done" not in scene.offers()
    assert scene.play(f"quest {who}", "done").board() == set()


def test_an_exhausted_member_cannot_quest():
    scene = table(quest("Ogre", str=5)).hire("Fighter").play("contract Fighter", "done")
    assert set(scene.to_quests().offers()) == {"done"}


def test_a_party_that_cannot_be_paid_for_is_called_off_at_no_cost():
    scene = table(quest("Giant", str=8), starting_silver=1).hire("Fighter", "Fighter")
    scene.to_quests().lead("Giant", "Fighter")
    assert (scene.board(), scene.silver(), set(scene.offers())) == ({"Giant"}, 1, {"done"})


def test_a_party_needs_a_guild_master():
    scene = table(quest("A", str=2), quest("B", str=2)).hire("Fighter").to_quests().play("quest A")
    assert "quest Fighter" not in scene.offers()
    assert (scene.join().state.round, scene.board()) == (2, {"B"})


@pytest.mark.parametrize("regroups", [1, 2, 3])
def test_each_regroup_gives_one_more_party_for_this_round(regroups):
    names = "ABCDEF"
    scene = table(*[quest(name, str=2) for name in names], starting_silver=9)
    scene.hire("Fighter", "Fighter", "Fighter", "Tank").play(*["regroup"] * regroups).to_quests()
    for name in names[:regroups]:
        scene.play(f"quest {name}", "quest Fighter", "done")
    scene.play("quest E")
    assert set(scene.offers()) == {f"quest {scene.master().card.name}"}
    assert len(scene.join().board()) == 5 - regroups
    assert "quest Fighter" not in scene.to_quests().play("quest F").offers()


def test_a_member_joins_one_party_and_a_party_without_a_master_gains_no_experience():
    scene = table(quest("A", str=3, exp=2), quest("B", str=3)).hire("Fighter").play("regroup")
    scene.to_quests().play("quest A", "quest Fighter", "done")
    assert set(scene.offers()) == {"done"}
    assert (scene.play("done").board(), scene.master().exp) == ({"B"}, 0)


def test_on_a_shared_quest_totals_add_each_pays_and_the_players_hand_out_the_rewards():
    dragon = quest("Dragon", str=13, exp=3, loot="start of round: gain 5 silver")
    scene = table(dragon, players=2).hire("Fighter").hire("Fighter", "Fighter", seat=1)
    scene.to_quests().lead("Dragon", "Fighter").join("Fighter", "Fighter")
    assert (scene.silver(0), scene.silver(1), len(scene.offers())) == (3, 2, 2)
    scene.play(f"quest {scene.master(1).card.name}", "loot to 0")
    assert [scene.master(seat).exp for seat in (0, 1)] == [0, 3]
    assert [scene.state.total(seat, SCORE) for seat in (0, 1)] == [0, 1]
    assert (scene.silver(0), scene.silver(1)) == (8, 2)
    assert [(row.seat, row.amount) for row in scene.rows("party")] == [(0, 2), (1, 3)]


def test_a_player_who_stays_out_gets_no_reward():
    scene = table(quest("Rats", str=2, exp=1, loot="scout: draw 1 card"), players=2).to_quests()
    scene.lead("Rats").play("done", "done")
    assert [len(guild.pieces) for guild in scene.state.guilds] == [2, 1]


def test_loot_is_kept_out_of_play_and_works_from_the_next_round():
    chest = quest("Chest", str=1, loot="complete a quest: gain 3 silver")
    scene = table(chest, quest("Rats", str=1)).to_quests().lead("Chest")
    assert (scene.board(), scene.silver()) == ({"Rats"}, 4)
    assert scene.state.view(0)["discards"]["common"] == []
    assert scene.to_quests().lead("Rats").silver() == 7


def test_loot_with_a_bonus_goes_along_with_a_guild_master_for_free():
    scene = table(quest("Sword", str=1, loot="quest: gain 4 str"), quest("Ogre", str=6))
    scene.to_quests().lead("Sword").to_quests().play("quest Ogre")
    assert "quest Sword" not in scene.offers()
    assert (scene.join("Sword").board(), scene.silver()) == (set(), 4)


@pytest.mark.parametrize(("exp", "levelled"), [(6, False), (7, True), (9, True)])
def test_a_guild_master_flips_at_seven_and_keeps_its_experience(exp, levelled):
    scene = table(quest("Rats", str=1, exp=exp), quest("Giant", str=9)).to_quests().lead("Rats")
    assert scene.master().exp == scene.state.total(0, w.EXP) == exp
    assert ("quest Giant" in scene.to_quests().offers()) == levelled


def test_at_fourteen_the_first_master_brings_one_of_two_more():
    quests = [quest("A", str=1, exp=13), quest("B", str=1, exp=1), quest("C", str=1, exp=20)]
    scene = table(*quests, quest("D", str=1)).to_quests().lead("A")
    assert scene.state.phase is Phase.CHOOSING_ACTION
    picked, _ = scene.to_quests().lead("B").offers()
    second = scene.play(picked).state.guilds[0].pieces[1]
    assert (second.exp, second.card in scene.game.box.masters) == (0, True)
    assert scene.state.view(0)["decks"]["guild master"] == 4
    scene.to_quests().play("quest C", f"quest {second.card.name}", "done").lead("D")
    assert (scene.board(), second.exp, scene.state.phase) == (set(), 20, Phase.CHOOSING_ACTION)


@pytest.mark.parametrize("last_round", [1, 13])
def test_clearing_the_board_wins_before_the_monster_phase(last_round):
    scene = table(quest("Rats", str=1), winnable=True)
    for _ in range(last_round - 1):
        scene.next_round()
    state = scene.to_quests().lead("Rats").state
    assert (state.won, state.end_reason, state.round) == (True, "cleared", last_round)
    assert len(scene.rows("step")) == last_round - 1
