import json

import pytest

from evenhand.bots import training
from evenhand.bots.roster import BotSpec
from evenhand.games import open_game
from evenhand.lab import game_names


@pytest.mark.parametrize("name", game_names())
def test_tuned_weights_are_the_games_own_and_within_their_ranges(name):
    box = open_game(name)
    file, weights = box.weights_files[0], box.standard_weights()
    assert not file.exists() or json.loads(file.read_text("utf-8")) == weights
    assert all(weight.low <= weights[weight.name] <= weight.high for weight in box.weights)


def test_a_bot_gains_nothing_on_itself_and_much_on_random_play():
    box = open_game("london")
    arena = training.Arena(box, [box.ruleset(box.setup(2))])
    assert arena.gain(BotSpec("standard"), BotSpec("standard"), 10) == (0, 0)
    gain, error = arena.gain(BotSpec("standard"), BotSpec("random"), 30)
    assert gain > error


def test_the_weights_kept_are_the_mean_of_the_last_quarter():
    assert training.settled([{"money": float(n)} for n in range(8)]) == {"money": 6.5}
    assert training.settled([{"money": 3.0}]) == {"money": 3.0}
