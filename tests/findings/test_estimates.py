"""Figures that never vary, in a game whose every score is 0 and which always lasts one round."""

from dataclasses import replace

import pytest

from evenhand.findings.evidence import Evidence
from evenhand.pages.wording import figure
from evenhand.results import Folder
from tests.driving import evenhand, write

GAMES = 500
NOTHING = """
    from evenhand import Game

    class Nothing(Game):
        actions = ["pass"]

        def legal_actions(self):
            return ["pass"]

        def apply(self, action):
            self.finish()
"""


@pytest.fixture
def evidence(made_once):
    def make(folder):
        write(folder / "nothing.py", NOTHING)
        study = f"game: nothing.py\ngames: {GAMES}\nvariants: {{a: {{}}, b: {{}}}}"
        write(folder / "study.yaml", f"{study}\nlineups: {{equals: [random]}}")
        evenhand(folder, "run")

    folder = Folder(made_once("nothing", make) / "results")
    return Evidence.stored(folder.records()["study"], folder.findings("study"))


def test_a_figure_that_was_always_zero_is_bounded_by_the_rule_of_three(evidence):
    score = evidence.rows("score")[0]
    assert (score.estimate, score.low, score.high) == (0, 0, pytest.approx(3 / (2 * GAMES)))
    assert figure(score) == "0 points (0 to 0.003; 500 games)"


@pytest.mark.parametrize("metric", ["score", "game_length"])
def test_a_figure_that_never_varies_is_even_with_the_baseline(evidence, metric):
    assert evidence.rows(f"{metric}_vs_baseline")[0].verdict == "even"


def test_a_narrow_interval_keeps_two_different_ends(evidence):
    score = replace(evidence.rows("score")[0], estimate=2.209, low=2.207, high=2.211)
    assert figure(score) == "2.209 points (2.207 to 2.211; 500 games)"
