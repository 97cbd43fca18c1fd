"""Set-up, the six actions, and the end of a round."""

from collections import Counter

import pytest

from sim.guild_party import words as w
from sim.guild_party.position import Phase
from tests.sim.guild_party.scenes import Scene, adventurer, make

CARDS = [adventurer("Ann", cost=3), adventurer("Bob", cost=1), adventurer("Cy", cost=5)]


@pytest.mark.parametrize(("players", "deal"), [(1, [3, 2, 1]), (2, [5, 3, 2]), (3, [7, 5, 3])])
def test_set_up(players, deal):
    state = make(players).start(4)
    rarities = Counter(state.quest_at(post).rarity for post in range(state.board.size()))
    assert [rarities[rarity] for rarity in range(3)] == deal
    assert len({guild.pieces[0].card.name for guild in state.guilds}) == players
    assert all(guild.pieces[0].card in state.box.masters for guild in state.guilds)


@pytest.mark.parametrize(("players", "cards", "silver"), [(1, 7, 16), (2, 5, 3), (3, 3, 0)])
def test_a_smaller_table_starts_with_more_cards_and_silver(players, cards, silver):
    state = make(players).start(1)
    for seat in range(players):
        assert (state.guilds[seat].hand.size(), state.total(seat, w.SILVER)) == (cards, silver)


def test_each_player_takes_three_actions_in_seat_order():
    scene, seats = Scene(3), []
    while scene.state.phase is Phase.CHOOSING_ACTION:
        seats.append(scene.state.seat)
        scene.play("regroup")
    assert seats == [0, 1, 2] * 3


def test_scout_draws_two_cards_and_then_one_until_the_next_round():
    scene = Scene()
    assert [len(scene.play("scout").hand()) for _ in range(3)] == [2, 3, 4]
    assert len(scene.next_round().play("scout").hand()) == 6


def test_onboard_pays_for_any_number_of_cards_in_one_action():
    scene = Scene(cards=CARDS).hold("Ann", "Bob", "Cy")
    assert "onboard Cy" not in scene.offers()
    scene.play("onboard Ann", "onboard Bob", "done")
    assert (scene.silver(), scene.hand(), scene.state.total(0, w.MEMBERS)) == (0, ["Cy"], 2)
    assert scene.state.actions_left(0) == 2


def test_contract_exhausts_members_for_a_silver_each_until_the_round_ends():
    scene = Scene(cards=CARDS).hire("Ann", "Bob").hold("Cy")
    contracts = {"contract Ann", "contract Bob"}
    assert {move for move in scene.offers() if move.startswith("contract")} == contracts
    scene.play("contract Ann", "contract Bob", "done")
    assert scene.silver() == 6
    assert not contracts & set(scene.offers())
    assert contracts <= set(scene.next_round().offers())


def test_sell_discards_cards_for_a_silver_each():
    scene = Scene(cards=CARDS).hold("Ann", "Bob", "Cy").play("sell Ann", "sell Cy", "done")
    assert (scene.silver(), scene.hand()) == (6, ["Bob"])
    assert scene.state.view(0)["discards"]["adventurer"] == ["Ann", "Cy"]


def test_trade_draws_only_once_all_the_cards_are_discarded():
    scene = Scene(cards=CARDS).hold("Ann", "Bob").play("trade Ann", "trade Bob")
    assert scene.hand() == []
    assert (len(scene.play("done").hand()), scene.silver()) == (2, 4)


def test_the_books_example_of_onboard_contract_onboard():
    scene = Scene(cards=CARDS, starting_silver=3).hold("Ann", "Bob").play("onboard Ann")
    assert set(scene.offers()) == {"done"}
    scene.play("done", "contract Ann", "done", "onboard Bob", "done")
    assert (scene.silver(), scene.state.total(0, w.MEMBERS)) == (0, 2)


def test_the_hand_is_cut_to_six_after_the_monster_phase():
    scene = Scene(starting_hand=5).play("scout", "scout", "done", "done")
    assert (scene.state.phase, len(scene.rows("step"))) == (Phase.OVER_HAND_LIMIT, 1)
    scene.play("discard Filler", "discard Filler")
    assert (len(scene.hand()), scene.state.round) == (6, 2)


def test_a_deck_that_runs_out_is_remade_from_its_discards_and_then_gives_nothing():
    scene = Scene(2, starting_hand=20).play("sell Filler", "done")
    assert len(scene.play("scout").hand(1)) == 21
    assert len(scene.play("scout").hand(0)) == 19


def test_the_numbers_in_the_actions_are_switches():
    rules = {"contract_silver": 3, "sell_silver": 2, "trade_draw": 2, "scout_draw": 4}
    scene = Scene(cards=CARDS, actions_per_round=6, repeat_scout_draw=0, **rules)
    scene.hire("Ann").hold("Bob", "Cy").play("contract Ann", "done", "sell Bob", "done")
    scene.play("trade Cy", "done", "scout", "scout")
    assert (scene.silver(), len(scene.hand()), scene.state.actions_left(0)) == (9, 6, 1)
