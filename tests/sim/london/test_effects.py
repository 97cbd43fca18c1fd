"""Each phrase that a card or borough can hold."""

import pytest

from tests.sim.london.scene import DEVELOP, DRAW, FINISH, RUN, Scene, borough, card


def activated(effect, *hand, players=2, **totals):
    scene = Scene(card("It", effect=effect), players=players).city("It").hand(*hand)
    return scene.having(**totals).do(RUN, "activates It")


def with_ability(ongoing, *others, **cells):
    return Scene(card("It", ongoing=ongoing, **cells), *others).city("It")


@pytest.mark.parametrize(
    ("effect", "ledger", "total"),
    [
        ("gain 3 prestige", "score", 5),
        ("gain 3 money", "money", 5),
        ("gain 3 poverty", "poverty", 5),
        ("lose 3 prestige", "score", -1),
        ("lose 1 money", "money", 1),
        ("lose 3 money", "money", 0),
        ("lose 1 poverty", "poverty", 1),
        ("lose 3 poverty", "poverty", 0),
        ("lose 3 money; gain 1 money", "money", 1),
        ("lose 2 prestige per stack", "score", 0),
    ],
)
def test_gain_and_lose(effect, ledger, total):
    scene = activated(effect, score=2, money=2, poverty=2)
    assert (scene.total(ledger), scene.total("loans")) == (total, 0)


@pytest.mark.parametrize(
    ("thing", "count"),
    [
        ("brown card", 1), ("blue card", 2), ("pink card", 0), ("stack", 4), ("loan", 6),
        ("borough", 5), ("river borough", 1), ("north borough", 3), ("south borough", 2),
    ],
)  # fmt: skip
def test_an_amount_per_thing(thing, count):
    land = [borough("N1", river="yes"), borough("N2"), borough("N3")]
    land += [borough("S1", side="south"), borough("S2", side="south")]
    scene = Scene(card("It", effect=f"gain 2 prestige per {thing}", flips="yes"), *land)
    names = [row["name"] for row in land]
    scene.city("It", "Blue", "Blue", down=["Pink"], covered=["Blue"], land=names)
    assert scene.having(loans=6).do(RUN, "activates It").total("score") == 2 * count


def test_draw_pauses_the_effects_until_the_cards_are_taken():
    scene = activated("draw 2 cards; gain 1 prestige").do(DRAW)
    assert scene.total("score") == 0
    assert scene.do(DRAW).total("score") == 1
    assert scene.do(FINISH).total("poverty") == 2


def test_a_card_drawn_by_an_action_card_can_be_built_at_once():
    scene = Scene(card("It", kind="action", effect="draw 1 card")).hand("It", "Brown")
    scene.deck("Brown", "Blue").do(DEVELOP, "plays It", DRAW).build("Brown")
    assert scene.stacks() == ["Brown"]


@pytest.mark.parametrize(
    ("reward", "ledger", "total"),
    [("prestige", "score", 6), ("money", "money", 11), ("poverty", "poverty", 1)],
)
def test_paupers_are_discarded_for_a_reward(reward, ledger, total):
    effect = f"discard up to 2 paupers for 3 {reward} each"
    scene = activated(effect, "Blue", *["Pauper"] * 3, poverty=7)
    assert scene.options() == ["discards Pauper", "keeps the remaining paupers"]
    scene.do("discards Pauper", "discards Pauper")
    assert (scene.total(ledger), scene.sees("top row")) == (total, ["Pauper"] * 2)
    assert scene.options() == [FINISH]


@pytest.mark.parametrize(
    ("hand", "moves", "score"),
    [
        ([], [], 1),
        (["Pauper"], ["discards Pauper"], 4),
        (["Pauper"], ["keeps the remaining paupers"], 1),
    ],
)
def test_fewer_paupers_may_be_discarded(hand, moves, score):
    scene = activated("discard up to 2 paupers for 3 prestige each; gain 1 prestige", *hand)
    assert (scene.do(*moves).total("score"), scene.options()) == (score, [FINISH])


def test_others_gain_poverty():
    assert activated("others gain 2 poverty", players=3).totals("poverty") == [0, 2, 2]


def test_money_is_taken_as_far_as_each_player_has_it():
    scene = Scene(card("It", effect="take 3 money from each other player"), players=3)
    scene.city("It").having(2, money=1).do(RUN, "activates It")
    assert (scene.totals("money"), scene.totals("loans")) == ([9, 2, 0], [0, 0, 0])


def test_a_card_flips_in_place_of_another_once():
    mill = card("Mill", effect="gain 4 money", flips="yes")
    scene = Scene(mill, card("It", effect="flip this card in place of another"))
    scene.city("Mill", "Mill", "It").do(RUN, "activates Mill, and flips It in its place")
    assert scene.stacks() == ["Mill", "Mill", "It (face down)"]
    assert (scene.total("money"), scene.options()) == (9, ["activates Mill", FINISH])


def test_a_larger_hand_limit():
    scene = with_ability("hold 2 more cards").hand(*["Blue"] * 12).do(RUN, FINISH, "discards Blue")
    assert (scene.sees("hand sizes")[0], scene.state.seat) == (11, 1)


@pytest.mark.parametrize(("cost", "left"), [(7, 0), (1, 5)])
def test_cheaper_boroughs(cost, left):
    scene = with_ability("boroughs cost 2 less", borough("Land", cost=cost))
    assert scene.do("buys Land").total("money") == left


@pytest.mark.parametrize(("cost", "left"), [(7, 0), (1, 5)])
def test_cheaper_buildings(cost, left):
    scene = with_ability("buildings cost 2 less", card("Hall", cost=cost)).hand("Hall", "Brown")
    assert scene.do(DEVELOP).build("Hall").total("money") == left


def test_an_action_card_is_no_building():
    grant = card("Grant", kind="action", cost=2, effect="gain 1 prestige")
    scene = with_ability("buildings cost 2 less", grant).hand("Grant")
    assert scene.do(DEVELOP, "plays Grant").total("money") == 3


def test_any_colour_but_grey_as_the_discard():
    scene = with_ability("discard any colour to build")
    assert DEVELOP not in scene.hand("Brown", "Pauper").options()
    scene.hand("Brown", "Blue", "Pauper").do(DEVELOP, "builds Brown on a new stack")
    assert scene.options() == ["discards Blue"]


def test_paupers_as_the_discard():
    scene = with_ability("discard paupers to build")
    assert DEVELOP not in scene.hand("Pauper", "Pauper").options()
    scene.hand("Brown", "Blue", "Pauper").do(DEVELOP, "builds Brown on a new stack")
    assert scene.options() == ["discards Pauper"]


def test_abilities_work_from_placing_and_add_up():
    scene = Scene(card("It", cost=2, ongoing="buildings cost 1 less"))
    scene.hand(*["It", "Brown"] * 3).do(DEVELOP).build("It").build("It").build("It")
    assert scene.rows("money") == [("build", "It", -2), ("build", "It", -1)]


def test_an_ability_ends_when_its_card_is_covered_or_flipped():
    scene = with_ability("hold 2 more cards").hand("Brown", "Brown")
    assert scene.do(DEVELOP).build("Brown", where="over It").state.hand_limit() == 9
    scene = with_ability("hold 2 more cards", effect="gain 1 money", flips="yes")
    assert scene.state.hand_limit() == 11
    assert scene.do(RUN, "activates It").state.hand_limit() == 9
