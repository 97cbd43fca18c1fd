"""Developing, buying land and running the city."""

import pytest

from tests.sim.london.scene import DEVELOP, DRAW, FINISH, RUN, STOP, Scene, borough, card

MILL = card("Mill", cost=2, effect="gain 4 money", flips="yes")
INN = card("Inn", effect="gain 1 money")
GRANT = card("Grant", kind="action", cost=1, effect="gain 3 prestige")
BLIND = "buys the top borough unseen"


def test_a_building_costs_its_price_and_a_card_of_its_colour():
    scene = Scene(MILL).hand("Mill", "Brown", "Blue", "Pauper")
    assert scene.do(DEVELOP, "builds Mill on a new stack").options() == ["discards Brown"]
    scene.do("discards Brown")
    assert (scene.stacks(), scene.sees("top row")) == (["Mill"], ["Brown"])
    assert scene.rows("money") == [("build", "Mill", -2)]


@pytest.mark.parametrize("hand", [[], ["Brown"], ["Brown", "Blue", "Pauper"], ["Pauper"] * 2])
def test_develop_needs_a_legal_play(hand):
    assert DEVELOP not in Scene().hand(*hand).options()


def test_develop_plays_one_card_or_more():
    scene = Scene().hand("Brown", "Brown", "Blue", "Blue").do(DEVELOP)
    assert STOP not in scene.options()
    assert scene.build("Brown").options() == ["builds Blue on a new stack", STOP]
    assert scene.build("Blue", "Blue").do(STOP).state.seat == 1


def test_a_card_covers_any_top_card_not_placed_this_turn():
    scene = Scene().hand(*["Brown"] * 6).city("Blue", down=["Pink"]).do(DEVELOP)
    places = ["on a new stack", "over Blue", "over Pink (face down)"]
    assert scene.options() == [f"builds Brown {place}" for place in places]
    scene.build("Brown", where=places[1]).build("Brown", where=places[2])
    assert scene.options() == ["builds Brown on a new stack", STOP]
    assert (scene.stacks(), scene.sees("covered")[0]) == (["Brown"] * 2, ["Blue", "Pink"])
    assert "builds Brown over Brown" in scene.do(STOP).opening().do(DRAW, DEVELOP).options()


def test_an_action_card_needs_no_discard_and_leaves_the_game():
    scene = Scene(GRANT).hand("Grant").do(DEVELOP, "plays Grant")
    assert (scene.total("score"), scene.total("money"), scene.stacks()) == (3, 4, [])
    assert (scene.sees("out of the game"), scene.options()) == (["Grant"], [STOP])


def test_an_action_card_can_be_discarded_to_build():
    scene = Scene(GRANT).hand("Grant", "Brown").do(DEVELOP).build("Brown", "Grant")
    assert (scene.stacks(), scene.total("score")) == (["Brown"], 0)


def test_a_borough_gives_cards_prestige_and_relief():
    scene = Scene(borough("Land", cost=4, cards=2, prestige=3, relief=2)).having(poverty=5)
    scene.do("buys Land", DRAW, DRAW)
    assert scene.rows("borough") == [("buy_land", "Land", 4)]
    assert scene.rows("money") == [("buy_land", "Land", -4)]
    assert scene.rows("poverty") == [("borough", "Land", -2)]
    assert (scene.sees("hand sizes"), scene.state.seat) == ([2, 0], 1)
    assert scene.rows("score") == [("borough", "Land", 3)]
    assert scene.having(poverty=0).end().total("score") == 3


def test_a_bought_borough_is_replaced_while_the_deck_lasts():
    scene = Scene(borough("Land"), borough("Next", starter="no", cost=2)).do("buys Land")
    assert scene.sees("land for sale") == ["Next"]
    assert scene.rows("offered") == [("buy_land", "Next", 2)]
    assert BLIND not in scene.do(DRAW).options()
    assert scene.do("buys Next").sees("land for sale") == []


def test_a_borough_bought_unseen_must_be_paid_for():
    land = borough("Land"), borough("Next", starter="no", cost=8)
    scene = Scene(*land).do(BLIND)
    assert (scene.sees("boroughs")[0], scene.sees("land for sale")) == (["Next"], ["Land"])
    assert (scene.total("loans"), scene.total("money")) == (1, 7)
    assert BLIND not in Scene(*land, blind_boroughs=False).options()


def test_only_the_top_borough_works():
    old = borough("Old", run_effect="gain 9 money", ongoing="boroughs cost 1 less")
    scene = Scene(old, borough("New", cost=2, run_effect="gain 1 poverty")).city(land=["Old"])
    scene.do("buys New").opening().do(DRAW)
    assert scene.state.player.abilities.land_discount == 0
    scene.hand().do(RUN, FINISH)
    assert (scene.total("money"), scene.rows("poverty")) == (4, [("borough", "New", 1)])


def test_any_face_up_cards_are_activated_once_each_in_any_order():
    scene = Scene(MILL, INN).city("Mill", "Inn", "Blue", down=["Mill"], covered=["Inn"]).do(RUN)
    assert scene.options() == ["activates Mill", "activates Inn", FINISH]
    assert scene.do("activates Inn").options() == ["activates Mill", FINISH]
    assert scene.do("activates Mill").options() == [FINISH]
    assert scene.rows("money") == [("card", "Inn", 1), ("card", "Mill", 4)]


def test_a_flipped_card_is_spent_and_any_other_works_again():
    scene = Scene(MILL, INN).city("Mill", "Inn").do(RUN, "activates Mill", "activates Inn", FINISH)
    assert scene.stacks() == ["Mill (face down)", "Inn"]
    assert scene.opening().do(DRAW, RUN).options() == ["activates Inn", FINISH]


@pytest.mark.parametrize("cost", ["7", "7 money", "£7"])
def test_an_activation_may_cost_money(cost):
    scene = Scene(card("Hall", activation_cost=cost, effect="gain 1 prestige")).city("Hall")
    scene.do(RUN, "activates Hall, on a loan")
    assert [scene.total(name) for name in ("score", "money", "loans")] == [1, 8, 1]


@pytest.mark.parametrize("cost", ["card", "a card", "1 card"])
def test_an_activation_may_cost_a_card_of_any_colour(cost):
    hall = card("Hall", activation_cost=cost, effect="gain 1 prestige")
    assert Scene(hall).city("Hall").do(RUN).options() == [FINISH]
    scene = Scene(hall).city("Hall").hand("Blue", "Pauper").do(RUN, "activates Hall")
    assert scene.options() == ["discards Blue", "discards Pauper"]
    scene.do("discards Pauper", FINISH)
    assert (scene.total("score"), scene.total("poverty")) == (1, 1)


@pytest.mark.parametrize(("preset", "poverty"), [("summary", 3), ("published", 7)])
def test_worked_example_four_stacks_a_loan_and_two_cards(preset, poverty):
    scene = Scene(preset=preset).city("Blue", "Blue", down=["Pink", "Pink"], covered=["Pink"])
    assert scene.hand("Blue", "Pauper").having(loans=1).do(RUN, FINISH).total("poverty") == poverty


def test_each_source_of_poverty_has_its_own_rate_and_cause():
    scene = Scene(poverty_per_hand_card=2, poverty_per_loan=3, poverty_per_stack=5)
    scene.city("Blue").hand("Blue").having(loans=1).do(RUN, FINISH)
    assert scene.rows("poverty") == [("hand", None, 2), ("loans", None, 3), ("stacks", None, 5)]


def test_poverty_is_counted_last_so_earlier_relief_does_not_offset_it():
    scene = Scene(card("Ward", effect="lose 5 poverty"), borough("Land", run_effect="draw 1"))
    scene.city("Ward", land=["Land"]).having(poverty=2).do(RUN, "activates Ward", FINISH, DRAW)
    assert scene.rows("poverty") == [("card", "Ward", -2), ("hand", None, 1)]


@pytest.mark.parametrize(("is_first", "left"), [(True, 0), (False, 2)])
def test_a_boroughs_run_effect_comes_once_before_or_after_any_card(is_first, left):
    slum, alms = borough("Slum", run_effect="gain 2 poverty"), card("Alms", effect="lose 3 poverty")
    scene = Scene(alms, slum).city("Alms", land=["Slum"]).hand().do(RUN)
    scene.do(*["takes the run effect of Slum"] * is_first, "activates Alms", FINISH)
    assert scene.total("poverty") == left
