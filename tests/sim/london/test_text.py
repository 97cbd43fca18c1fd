"""Conditions, counts, choices and triggers, on London's cards."""

import re

import pytest

from evenhand.errors import InputError
from tests.driving import ROOT
from tests.sim.london.scene import DEVELOP, DRAW, FINISH, RUN, Scene, borough, card

LEDGERS = ("score", "money", "poverty")


def activated(effect, **totals):
    """With 7 money, 3 poverty, two cards in hand, and a blue card in the city."""
    scene = Scene(card("It", effect=effect), players=3).city("It", "Blue").hand("Pink", "Brown")
    scene.having(seat=1, poverty=3, loans=2).having(seat=2, poverty=1, loans=1)
    return scene.having(**{"money": 7, "poverty": 3, **totals}).do(RUN, "activates It")


def standing(scene):
    return tuple(scene.total(ledger) for ledger in LEDGERS)


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        ("gain 1 money per poverty", (0, 10, 3)),
        ("gain 1 prestige per card in hand", (2, 7, 3)),
        ("gain 5 prestige per pink card in hand", (5, 7, 3)),
        ("if you have no loans, gain 3 prestige", (3, 7, 3)),
        ("gain 3 prestige if you have a loan", (0, 7, 3)),
        ("gain 1 prestige per 3 money", (2, 7, 3)),
        ("gain 2 prestige per money, up to 9", (9, 7, 3)),
        ("gain 1 money per loan other players have", (0, 10, 3)),
        ("if you have the most poverty, lose 2 poverty", (0, 7, 1)),
        ("if you have more poverty than each other player, lose 2 poverty", (0, 7, 3)),
        ("if you have more money than poverty, gain 1 prestige", (1, 7, 3)),
        ("if you have 2 poverty, gain 1 prestige", (1, 7, 3)),
        ("if you have exactly 2 poverty, gain 1 prestige", (0, 7, 3)),
        ("if another player has 2 or more loans, gain 4 money", (0, 11, 3)),
        ("if each other player has 2 or more loans, gain 4 money", (0, 7, 3)),
        ("if you have a card named Blue and you have fewer than 8 money, gain £1", (0, 8, 3)),
        ("gain 1 poverty; gain 1 prestige per poverty", (4, 7, 4)),
        ("pay 8 money to gain 9 prestige", (0, 7, 3)),
    ],
)
def test_a_card_gives_what_it_says(effect, after):
    assert standing(activated(effect)) == after


def test_a_loan_spoils_the_condition():
    assert activated("if you have no loans, gain 3 prestige", loans=1).total("score") == 0


def test_a_choice_gives_one_option_and_standard_takes_the_better():
    scene = activated("gain 1 money or gain 6 prestige")
    assert scene.options() == ["chooses to gain 1 money", "chooses to gain 6 prestige"]
    assert standing(scene.do(scene.choice())) == (6, 7, 3)


def test_a_price_may_be_paid_until_the_cap_or_declined():
    text = "pay 2 money to gain 5 prestige"
    scene = activated(f"{text}, up to 2 times").do(*[f"chooses to {text}"] * 2)
    assert (standing(scene), FINISH in scene.options()) == ((10, 3, 3), True)
    assert standing(activated(text).do(f"declines to {text}")) == (0, 7, 3)


@pytest.mark.parametrize(("holder", "money"), [(0, [5, 5, 5]), (2, [5, 5, 6])])
def test_only_a_rivals_run_pays(holder, money):
    gate = card("Gate", ongoing="when another player runs their city: gain 1 money")
    assert Scene(gate, players=3).city("Gate", seat=holder).do(RUN).totals("money") == money


@pytest.mark.parametrize(("colour", "left"), [("brown", 3), ("blue", 2)])
def test_only_brown_buildings_cost_less(colour, left):
    yard = card("Yard", ongoing="brown buildings cost 1 less")
    scene = Scene(yard, card("House", colour=colour, cost=3)).city("Yard")
    scene.hand("House", colour.title()).do(DEVELOP).build("House", discard=colour.title())
    assert scene.total("money") == left


def test_a_trigger_is_narrowed_by_a_number():
    mason = card("Mason", ongoing="when you build a card with cost 3 or more: gain 4 prestige")
    scene = Scene(mason, card("Hall", cost=3), card("Hut", cost=2)).city("Mason")
    scene.hand("Hall", "Hut", "Brown", "Brown").do(DEVELOP).build("Hut")
    assert scene.total("score") == 0
    assert scene.build("Hall").total("score") == 4


def test_triggers_that_feed_each_other_fire_once_each():
    cards = [
        card("Hen", ongoing="when you gain money: gain 1 prestige"),
        card("Egg", ongoing="when you gain prestige: gain 1 money"),
        card("It", effect="gain 2 money"),
    ]
    scene = Scene(*cards).opening().do(DRAW).city("Hen", "Egg", "It").do(RUN, "activates It")
    assert standing(scene)[:2] == (1, 5 + 2 + 1)


def test_a_trigger_scores_at_the_end():
    def final(ongoing):
        scene = Scene(card("It", ongoing=ongoing), borough("Kew")).city("It", land=["Kew"])
        return scene.end().total("score")

    assert final("when the game ends: gain 4 prestige per borough") == final("") + 4


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        ("gain 1 money per povrety", "'povrety'.*Did you mean 'poverty'"),
        ("if you have no loans", "stops short"),
        ("when you run your city gain 1 money", "has no colon"),
        ("gain 1 money per blue card in the deck", "cannot see"),
        ("gain 1 money per card named Bleu", "no piece has the name 'bleu'"),
    ],
)
def test_a_mistake_is_named(effect, complaint):
    with pytest.raises(InputError, match=complaint):
        Scene(card("It", effect=effect))


def test_every_example_in_the_manual_is_accepted():
    table = (ROOT / "docs/card-text.md").read_text("utf-8").partition("| To say | Write |")[2]
    texts = re.findall(r"\| `(.*)` \|", table.partition("\n\n")[0])
    cards = [card(f"Card {n}", effect=text) for n, text in enumerate(texts)]
    assert len(Scene(*cards, card("Vintners")).game.texts.clauses) >= len(texts) > 15
