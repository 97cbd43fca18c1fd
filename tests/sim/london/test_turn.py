"""The turn, drawing, the board, the hand limit and loans."""

import pytest

from tests.sim.london.scene import DEVELOP, DRAW, DRAW_THREE, RUN, Scene, borough, card


def test_a_turn_is_one_draw_and_then_one_of_four_actions():
    scene = Scene(borough("Land")).hand("Brown").deck("Brown", "Blue").opening()
    assert scene.options() == [DRAW]
    assert scene.do(DRAW).options() == [DEVELOP, "buys Land", RUN, DRAW_THREE]
    assert scene.do("buys Land").state.seat == 1


def test_play_goes_round_the_table():
    scene, seen = Scene(players=3).opening(), []
    for _ in range(4):
        seen.append((scene.state.round, scene.state.seat))
        scene.do(DRAW, DRAW_THREE, DRAW, DRAW, DRAW)
    assert seen == [(1, 0), (1, 1), (1, 2), (2, 0)]


def test_each_card_is_drawn_from_the_deck_or_either_row():
    scene = Scene().deck("Brown", "Brown").board(["Blue"], ["Pink"]).do(DRAW_THREE)
    top, bottom = "takes Blue from the top row", "takes Pink from the bottom row"
    assert scene.options() == [DRAW, top, bottom]
    scene.do(bottom, DRAW, top)
    assert scene.sees("hand") == ["Brown", "Blue", "Pink"]
    assert scene.rows("dealt") == [("draw", "Brown", 1)]
    assert scene.state.seat == 1


def test_the_sizes_of_both_draws_are_switches():
    scene = Scene(turn_draw=2, action_draw=1).opening().do(DRAW, DRAW, DRAW_THREE, DRAW)
    assert (scene.sees("hand sizes"), scene.state.seat) == ([3, 0], 1)


def test_with_too_few_cards_left_a_player_takes_what_there_is():
    scene = Scene().deck("Blue").do(DRAW_THREE, DRAW)
    assert (scene.sees("hand"), scene.state.seat) == (["Blue"], 1)
    assert RUN in scene.do("has nothing to draw").options()


@pytest.mark.parametrize(("rules", "limit"), [({}, 9), ({"hand_limit": 4}, 4)])
def test_a_turn_ends_with_discards_down_to_the_hand_limit(rules, limit):
    scene = Scene(**rules).hand(*["Pauper"] * (limit - 1)).deck(*["Blue"] * 4)
    scene.do(DRAW_THREE, DRAW, DRAW, DRAW)
    assert scene.options() == ["discards Blue", "discards Pauper"]
    scene.do("discards Pauper", "discards Blue")
    assert (scene.sees("hand sizes")[0], scene.state.seat) == (limit, 1)


def discard_pauper(top, bottom, **rules):
    scene = Scene(borough("Land"), hand_limit=1, **rules).hand("Pauper", "Pauper")
    scene.board(top, bottom).do("buys Land", "discards Pauper")
    return [scene.sees(key) for key in ("top row", "bottom row", "out of the game")]


def test_discards_fill_the_top_row_and_then_the_bottom():
    assert discard_pauper(["Blue"], ["Pink"]) == [["Blue", "Pauper"], ["Pink"], []]
    assert discard_pauper(["Blue"] * 3, []) == [["Blue"] * 3, ["Pauper"], []]
    assert discard_pauper(["Blue"], [], board_row=1) == [["Blue"], ["Pauper"], []]


def test_worked_example_a_discard_to_a_full_board():
    assert discard_pauper(["Blue"] * 3, ["Pink"] * 3) == [["Pauper"], ["Blue"] * 3, ["Pink"] * 3]


@pytest.mark.parametrize(
    ("cost", "rules", "loans", "left"),
    [(6, {}, 1, 9), (15, {}, 1, 0), (16, {}, 2, 9), (12, {"loan_amount": 3}, 3, 2)],
)
def test_a_payment_takes_just_the_loans_that_it_needs(cost, rules, loans, left):
    scene = Scene(borough("Land", cost=cost), **rules).do("buys Land, on a loan")
    assert (scene.total("loans"), scene.total("money")) == (loans, left)
    assert scene.rows("loans") == [("loan", "Land", 1)] * loans


def test_loan_tokens_do_not_run_out():
    assert (
        Scene(borough("Land", cost=100), loan_amount=5).do("buys Land, on a loan").total("loans")
        == 19
    )


@pytest.mark.parametrize(("rules", "price"), [({}, 15), ({"loan_repayment": 11}, 11)])
def test_loans_are_repaid_at_the_start_of_a_turn(rules, price):
    scene = Scene(**rules).having(money=3 * price - 1, loans=3).opening()
    scene.do("repays a loan", "repays a loan")
    assert (scene.total("loans"), scene.total("money")) == (1, price - 1)
    assert scene.options() == [DRAW]


def test_no_repayment_without_a_loan_or_after_the_draw():
    assert Scene().having(money=30).opening().options() == [DRAW]
    assert "repays a loan" not in Scene().having(money=30, loans=1).opening().do(DRAW).options()


def test_a_seat_sees_cards_taken_from_the_board_until_they_leave_the_hand():
    scene = Scene(card("Mill")).hand("Brown").board(["Mill"]).opening()
    scene.do("takes Mill from the top row")
    assert (scene.sees("seen in hands", 1), scene.sees("hand", 1)) == ([["Mill"], []], [])
    assert scene.do(DEVELOP).build("Mill").sees("seen in hands", 1) == [[], []]
