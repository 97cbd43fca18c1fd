"""Each trigger and each effect that a card can have."""

import pytest

from sim.guild_party.position import Phase
from tests.sim.guild_party.scenes import GAME, Scene, adventurer, quest

HUNTER = {"class": "hunter"}


def guild_with(ability, quests=(), **cells):
    cards = [
        adventurer("Star", ability=ability, **cells),
        adventurer("Hunter", **HUNTER),
        adventurer("Knight", cost=3, str=5),
    ]
    return Scene(1, cards, [quest("Rats"), *quests])


def maple():
    row = next(
        r for r in GAME.setup(1).rows("adventurers") if r.text("name") == "Maple the Builder"
    )
    return guild_with(row.text("ability"), **{"class": row.text("class")})


def test_the_books_example_of_maple_who_pays_once_a_round():
    scene = maple().hire("Star").hold("Hunter", "Hunter", "Hunter")
    assert scene.play("onboard Hunter", "onboard Hunter", "done").silver() == 4 - 2 + 1
    assert scene.play("onboard Hunter", "done").silver() == 2
    assert scene.next_round().hold("Star").play("onboard Star", "done").silver() == 2


def test_maple_needs_another_hunter():
    assert (
        maple().hold("Star", "Knight").play("onboard Star", "onboard Knight", "done").silver() == 0
    )


@pytest.mark.parametrize(
    ("trigger", "moves"),
    [
        ("scout", ["scout"]),
        ("onboard", ["onboard Hunter", "done"]),
        ("contract", ["contract Knight", "done"]),
        ("sell", ["sell Hunter", "done"]),
        ("trade", ["trade Hunter", "done"]),
        ("regroup", ["regroup"]),
        ("sell a hunter", ["sell Hunter", "done"]),
        ("contract a warrior", ["contract Knight", "done"]),
        ("scout if you have another warrior", ["scout"]),
    ],
)
def test_an_action_triggers_an_ability_once_a_round(trigger, moves):
    scene = guild_with(f"{trigger}: gain 10 silver").hire("Star", "Knight", "Knight")
    scene.hold("Hunter", "Hunter", "Hunter").play("done", *moves, *moves)
    assert [row.amount for row in scene.rows("silver") if row.cause == "ability"] == [10]
    assert len(scene.next_round().play(*moves).rows("ability")) == 2


@pytest.mark.parametrize(
    ("trigger", "moves"),
    [
        ("sell a mage", ["sell Hunter", "done"]),
        ("contract another warrior", ["contract Star", "done"]),
        ("scout if you have another warrior", ["scout"]),
        ("scout if you have a hunter", ["scout"]),
        ("trade", ["sell Hunter", "done"]),
    ],
)
def test_an_ability_waits_for_its_trigger_and_its_class(trigger, moves):
    scene = guild_with(f"{trigger}: gain 1 silver").hire("Star").hold("Hunter")
    assert scene.play(*moves).rows("ability") == []


def test_a_card_in_hand_has_no_ability():
    assert guild_with("scout: gain 1 silver").hold("Star").play("scout").silver() == 4


def test_start_of_round_draws_cards():
    assert len(guild_with("start of round: draw 2 cards").hire("Star").next_round().hand()) == 2


@pytest.mark.parametrize(
    ("trigger", "party", "silver"),
    [("quest", ["Star"], 5), ("quest", [], 4), ("complete a quest", [], 6)],
)
def test_questing_needs_the_card_to_go_and_completing_does_not(trigger, party, silver):
    scene = guild_with(f"{trigger}: gain 2 silver").hire("Star").to_quests()
    assert scene.lead("Rats", *party).silver() == silver


def test_card_text_beats_the_rules_when_a_member_quests_for_free():
    scene = guild_with("quest: quest for free").hire("Star").to_quests()
    assert scene.lead("Rats", "Star").silver() == 4


def test_a_bonus_lasts_for_the_round():
    scene = guild_with("regroup: gain 3 int", [quest("Riddle", int=3)]).hire("Star")
    assert "quest Riddle" in scene.play("regroup").to_quests().offers()
    assert "quest Riddle" not in scene.next_round().to_quests().offers()


@pytest.mark.parametrize("hunters", [0, 1])
def test_a_bonus_can_depend_on_a_class(hunters):
    scene = guild_with("quest if you have a hunter: gain 2 healing", [quest("Fire", damage=2)])
    offers = scene.hire("Star", *["Hunter"] * hunters).to_quests().offers()
    assert ("quest Fire" in offers) == bool(hunters)


def test_a_discount_is_for_one_card_of_the_class_and_never_pays_out():
    scene = guild_with("onboard a warrior: pay 4 less").hire("Star")
    scene.hold("Hunter", "Knight", "Knight")
    moves = ["onboard Hunter", "onboard Knight", "onboard Knight"]
    assert [scene.play(move).silver() for move in moves] == [3, 3, 0]


def test_the_strongest_member_is_readied_once_the_action_is_over():
    scene = guild_with("contract: ready 1 member").hire("Star", "Hunter", "Knight")
    assert "contract Knight" not in scene.play("contract Hunter", "contract Knight").offers()
    offers = scene.play("done").offers()
    assert ("contract Knight" in offers, "contract Hunter" in offers) == (True, False)


def test_an_extra_party_needs_no_guild_master():
    scene = guild_with("scout: form 1 extra party").hire("Star").play("scout").to_quests()
    assert "quest Star" in scene.play("quest Rats").offers()


def test_experience_from_an_ability_can_bring_a_second_master_between_actions():
    scene = guild_with("regroup: gain 14 exp").hire("Star").play("regroup")
    assert (scene.state.phase, len(scene.rows("levelled"))) == (Phase.PICKING_MASTER, 1)
    scene.play(next(iter(scene.offers())))
    assert (scene.state.phase, scene.state.actions_left(0)) == (Phase.CHOOSING_ACTION, 2)


def test_levelling_up_does_not_let_an_ability_be_used_again_in_the_round():
    master = {"ability": "regroup: gain 7 exp", "levelled_ability": "regroup: gain 5 silver"}
    scene = Scene(1, master=master).play("regroup", "regroup")
    assert (len(scene.rows("levelled")), scene.silver()) == (1, 4)
    assert scene.next_round().play("regroup").silver() == 4 + 5
