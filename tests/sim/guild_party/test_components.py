"""The shipped components, and the tables and switches that are refused."""

from collections import Counter

import pytest

from evenhand.errors import InputError
from sim.guild_party import words as w
from tests.sim.guild_party.scenes import FILLER, GAME, adventurer, make, quest, rows, track

SHIPPED = GAME.setup(2)


def test_the_decks_are_of_the_sizes_that_the_game_needs():
    assert 85 <= sum(row.copies for row in SHIPPED.rows("adventurers")) <= 100
    assert {row.number("cost") for row in SHIPPED.rows("adventurers")} == {1, 2, 3, 4, 5}
    assert len(SHIPPED.rows("guild_masters")) == 8
    quests = SHIPPED.rows("quests")
    assert Counter(row.text("rarity") for row in quests) >= Counter(
        common=40, rare=25, legendary=15
    )
    assert 0.28 < sum(bool(row.text("loot")) for row in quests) / len(quests) < 0.4


def test_every_phrase_and_moment_is_on_some_row():
    cells = [("adventurers", "ability"), ("guild_masters", "ability"), ("quests", "loot")]
    effects = [e for table, column in cells for r in SHIPPED.rows(table) for e in r.effects(column)]
    steps = [effect for row in SHIPPED.rows("spawn_tracks") for effect in row.effects("effect")]
    assert {effect.verb for effect in effects} == set(range(len(w.ABILITIES.phrases)))
    assert {effect.when.verb for effect in effects} == set(range(len(w.TRIGGERS.phrases)))
    moments = {effect.when.what for effect in effects if effect.when.verb == w.AT_MOMENT}
    assert moments == set(range(len(w.MOMENTS)))
    assert {effect.verb for effect in steps} == set(range(len(w.SPAWNS.phrases)))


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ({"armor": 1}, "column armor: only tanks and healers"),
        ({"ability": "scout: gain 1 silver; sell: draw 1 card"}, "one trigger"),
        ({"ability": "sell: pay 1 less"}, "only onboarding"),
        ({"ability": "complete a quest: gain 2 str"}, "formed by then"),
        ({"ability": "quest: form 1 extra party"}, "formed by then"),
        ({"ability": "start of round: ready 1 member"}, "every member is ready"),
        ({"ability": "scout: gain 0 silver"}, "amount is 0"),
        ({"name": "Kraken"}, "has this name too"),
        ({"count": 100, "ability": "quest: gain 999 str"}, "over the limit"),
    ],
)
def test_an_adventurer_that_the_rules_cannot_honour_is_refused(cells, complaint):
    with pytest.raises(InputError, match=complaint):
        make(1, {"adventurers": rows("adventurers", [FILLER, adventurer("Odd") | cells])})


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        (["draw 1 rare"], "last step"),
        (["lose the game", "lose the game"], "row 2, column effect"),
        (["draw 1 rare per 0 rares", "lose the game"], "has a 0"),
        (["turn every rare into a rare", "lose the game"], "one rarity twice"),
    ],
)
def test_a_broken_track_is_refused(steps, complaint):
    with pytest.raises(InputError, match=complaint):
        make(1, {"spawn_tracks": track(steps)})


SHORT_TRACK = {"spawn_tracks": track(["none", "lose the game"])}
ONE_MASTER = {"guild_masters": rows("guild_masters", [{"name": "Solo", "class": "mage"}])}


@pytest.mark.parametrize(
    ("tables", "rules", "complaint"),
    [
        ({"spawn_tracks": SHORT_TRACK["spawn_tracks"][1:]}, {}, "has no step 1"),
        (SHORT_TRACK, {"difficulty": 2}, "no track for difficulty 2"),
        (SHORT_TRACK, {"difficulty": 3, "difficulty_model": "start_row"}, "cannot start on step 3"),
        (ONE_MASTER, {}, "2 players need one each"),
        ({"quests": rows("quests", [quest("Rats")])}, {}, "deals 5 common quests, of 1"),
        (
            {"quests": rows("quests", [quest("A", loot="quest: quest for free")])},
            {},
            "only members",
        ),
        ({"adventurers": rows("adventurers", [adventurer("Ann")])}, {}, "too few to deal"),
        ({}, {"quest_limit": 10}, "ends the game at once"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(tables, rules, complaint):
    with pytest.raises(InputError, match=complaint):
        make(2, tables, **rules)
