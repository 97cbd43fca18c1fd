import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.trials import ACTIONS, Trials
from evenhand.games import open_game
from evenhand.lab import game_names


@pytest.mark.parametrize("name", game_names())
def test_every_kind_of_component_is_tried_and_a_seed_decides_the_trials(name):
    box = open_game(name)
    setup = box.setup(2)
    game = box.ruleset(setup)
    bots = [make_bot(box, game, BotSpec("standard")) for _ in range(2)]
    trials = Trials(game, list(box.measured), setup, bots, [])
    by_seed = [trials.run(seed) for seed in range(5)]
    assert trials.run(0) == by_seed[0]
    wins = [trial for found in by_seed for trial in found if trial.measure == "win"]
    assert {trial.category for trial in wins} == {ACTIONS, *(kind.name for kind in box.measured)}
    for trial in wins:
        assert -1 <= trial.value <= 1
        if trial.category in setup.tables:
            assert trial.item in [row.text("name") for row in setup.rows(trial.category)]
