"""`evenhand train`, and `evenhand check --compile`."""

import json

import pytest

from evenhand.games import open_game
from evenhand.history import read_history
from tests.driving import evenhand, write
from tests.learning.games import NOUGHTS


@pytest.mark.slow
def test_a_study_plays_by_the_network_that_was_trained_for_its_game(tmp_path):
    game = write(tmp_path / "g.py", NOUGHTS)
    write(tmp_path / "study.yaml", "game: g.py\ngames: 2")
    assert "learn" in evenhand(tmp_path, "run", "--dry-run", EVENHAND_LEARN="").stdout
    assert "Learning" in evenhand(tmp_path, "train", "g.py", "--games", 200).stderr
    assert read_history(open_game(game).network_files[0]).codes == [open_game(game).code]
    assert "learn" not in evenhand(tmp_path, "run", "--dry-run", EVENHAND_LEARN="").stdout


def test_tuned_weights_are_printed(tmp_path):
    sizes = ("--generations", 1, "--games", 2, "--confirm", 2)
    weights, _, rest = evenhand(tmp_path, "train", "london", "--weights", *sizes).stdout.partition(
        "Gain"
    )
    assert json.loads(weights).keys() == open_game("london").standard_weights().keys()
    assert "on fresh deals" in rest


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["train", "--write"], "--write goes with --weights"),
        (["train", "--weights"], "Name it"),
        (["train", "londn"], "Did you mean 'london'"),
        (["check", "--compile", "londn"], "Did you mean 'london'"),
    ],
)
def test_a_mistaken_command_is_refused(tmp_path, arguments, said):
    assert said in evenhand(tmp_path, *arguments, status=2).stderr
