"""The games of the benchmark, and what the learner makes of their actions."""

import pytest

from evenhand.bots.observation import Observer
from evenhand.bots.roster import BotSpec, make_bot
from evenhand.bots.selfplay import play_briefly
from evenhand.engine.streams import Stream
from evenhand.games import open_game
from evenhand.learning.afterstates import comparable_kinds
from evenhand.onefile.probing import random_actions
from tests.genres.benchmark import FILES, HERE


def opened(name):
    game = open_game(FILES[name][0])
    return game, game.ruleset(game.setup(min(count for count in game.players if count > 1)))


@pytest.mark.parametrize("name", sorted(FILES))
def test_each_script_does_better_than_chance(name):
    game, ruleset = opened(name)

    def total(one):
        others = one if game.cooperative else "random"
        specs = [one, *[others] * (ruleset.players - 1)]
        bots = [make_bot(game, ruleset, BotSpec(spec)) for spec in specs]
        for seed in range(12):
            play_briefly(state := ruleset.start(seed), bots, seed, 3000)
            yield state.merit(0) if game.cooperative else state.wins()[0]

    assert sum(total(str(FILES[name][1]))) > sum(total("random"))


@pytest.mark.parametrize("name", sorted(FILES))
def test_what_an_action_refers_to_is_the_same_whatever_is_hidden(name):
    ruleset, stream = opened(name)[1], Stream(0, "")
    observer, state = Observer(ruleset), ruleset.start(9)

    def seen(state):
        covered = observer.begin_actions(state)
        for action in state.legal_actions():
            observer.look_at_action(state, action)
        observer.end_actions(covered)
        return sorted(observer.moves.entries[: observer.moves.count])

    for action in random_actions(state, stream, 60):
        assert seen(state) == seen(state.sample(state.seat, stream))
        state.carry_out(action)


@pytest.mark.parametrize(
    ("name", "kinds"), [("dice", {"write"}), ("draft", set()), ("areas", {"send"})]
)
def test_no_action_is_judged_by_one_copy_if_luck_or_a_seal_hides_its_effect(name, kinds):
    assert set(comparable_kinds(Observer(opened(name)[1]))) == kinds


def test_every_bit_of_a_board_that_is_one_number_is_seen():
    game = open_game(HERE / "four.py")
    ruleset = game.ruleset(game.setup(2))
    observer, sights = Observer(ruleset), set()
    for column in range(7):
        state = ruleset.start(0)
        for drop in (6, 6, column):
            state.carry_out(state.legal_actions()[drop])
        observer.look(state, state.seat)
        sights.add(tuple(sorted(observer.position.entries[: observer.position.count])))
    assert len(sights) == 7
