"""The end of the game, final scoring and tiebreaks."""

import pytest

from tests.sim.london.scene import DRAW, FINISH, RUN, Scene, borough, card

GEMS = [card(f"Gem {points}", prestige=points) for points in (1, 2, 4)]


def seats_to_the_end(scene):
    seats = []
    while not scene.state.over:
        seats.append(scene.state.seat)
        scene.do(scene.options()[0], RUN, FINISH)
    return seats


@pytest.mark.parametrize(
    ("ending", "cards", "seats"),
    [
        ("finish_round", 1, [0, 1, 2]),
        ("finish_round", 3, [0, 1, 2]),
        ("finish_round", 4, [0, 1, 2, 0, 1, 2]),
        ("one_more_turn", 1, [0, 1, 2]),
        ("one_more_turn", 2, [0, 1, 2, 0]),
        ("one_more_turn", 3, [0, 1, 2, 0, 1]),
    ],
)
def test_the_turns_that_follow_the_last_card(ending, cards, seats):
    scene = Scene(players=3, ending=ending).deck(*["Blue"] * cards).opening()
    assert (seats_to_the_end(scene), scene.state.end_reason) == (seats, "deck")


def test_a_game_stalls_after_the_last_round_allowed_and_is_scored():
    scene = Scene(max_rounds=2).opening()
    assert (seats_to_the_end(scene), scene.state.end_reason) == ([0, 1, 0, 1], "stalled")
    assert scene.totals("score") == [-2, -2]


def test_an_end_already_triggered_is_played_out_and_is_no_stall():
    scene = Scene(max_rounds=1, ending="one_more_turn").deck("Blue", "Blue").opening()
    assert (seats_to_the_end(scene), scene.state.end_reason) == ([0, 1, 0], "deck")


@pytest.mark.parametrize(("hidden", "score"), [(False, 1), (True, 7)])
def test_which_cards_score(hidden, score):
    scene = Scene(*GEMS, score_hidden_cards=hidden).hand("Gem 4")
    assert scene.city("Gem 1", down=["Gem 2"], covered=["Gem 4"]).end().total("score") == score


@pytest.mark.parametrize(
    ("poverty", "penalty"), list(enumerate([0, 1, 1, 2, 5, 7, 9, 11, 13, 15, 15, 17, 19]))
)
def test_the_poverty_table(poverty, penalty):
    assert Scene().having(poverty=poverty).end().total("score") == -penalty


def test_the_poverty_table_and_its_step_are_switches():
    scene = Scene(poverty_penalties=[3, 4], poverty_penalty_step=10)
    assert scene.having(poverty=1).having(1, poverty=4).end().totals("score") == [-3, -24]


@pytest.mark.parametrize(
    ("relative", "poverty", "scores"),
    [(False, [3, 5, 12], [-2, -7, -19]), (True, [0, 2, 9], [0, -1, -15])],
)
def test_worked_example_final_poverty(relative, poverty, scores):
    scene = Scene(players=3, relative_poverty=relative)
    scene.having(0, poverty=3).having(1, poverty=5).having(2, poverty=12).end()
    assert (scene.totals("poverty"), scene.totals("score")) == (poverty, scores)
    assert {cause for cause, _, _ in scene.rows("score")} == {"poverty"}


def test_cards_in_hand_bring_poverty_before_the_least_is_shed():
    scene = Scene(preset="published").hand(*["Blue"] * 5).hand("Blue", seat=1).end()
    assert scene.rows("poverty") == [
        ("final_hand", None, 5), ("final_hand", None, 1), *[("relative", None, -1)] * 2
    ]  # fmt: skip
    assert Scene().hand("Blue").end().total("poverty") == 0


@pytest.mark.parametrize(("rules", "cost"), [({}, 14), ({"unpaid_loan_penalty": 3}, 6)])
def test_loans_are_repaid_as_far_as_money_allows(rules, cost):
    scene = Scene(**rules).having(money=29, loans=3).end()
    assert (scene.total("money"), scene.total("loans")) == (14, 2)
    assert scene.rows("score") == [("unpaid_loans", None, -cost)]


@pytest.mark.parametrize(("rate", "score"), [(0, 0), (3, 2), (2, 4)])
def test_money_left_after_repaying_may_score(rate, score):
    assert Scene(pounds_per_prestige=rate).having(money=23, loans=1).end().total("score") == score


def test_most_prestige_wins_and_money_left_breaks_a_tie():
    assert Scene().having(score=1).having(1, money=50).end().state.wins() == [1, 0]
    assert Scene().having(money=19, loans=1).end().state.wins() == [0, 1]


def test_the_published_tiebreak_is_poverty_then_boroughs_then_the_best_card():
    def tied():
        scene = Scene(*GEMS, borough("Land"), tiebreak="poverty").having(money=50)
        return scene.having(poverty=1).having(1, poverty=1)

    assert tied().having(poverty=2).city(land=["Land"]).end().state.wins() == [0, 1]
    scene = tied().city("Gem 2").city("Gem 1", "Gem 1", land=["Land"], seat=1)
    assert scene.end().state.wins() == [0, 1]
    assert tied().city("Gem 1", "Gem 1").city("Gem 2", seat=1).end().state.wins() == [0, 1]


def test_a_tie_that_remains_shares_the_win():
    state = Scene(players=3).having(2, money=4).end().state
    assert (state.wins(), state.ranks()) == ([0.5, 0.5, 0], [1, 1, 3])


def test_the_game_goes_on_while_a_card_is_left_in_the_deck():
    scene = Scene().deck(*["Blue"] * 3).opening().do(DRAW, RUN, FINISH, DRAW, RUN, FINISH)
    assert (scene.state.over, scene.sees("turns left")) == (False, None)
