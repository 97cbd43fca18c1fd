"""A replay's chances of winning come true, or are not shown."""

import numpy as np
import pytest

from evenhand.findings.calibration import calibrated, misses
from evenhand.lab import game_names
from evenhand.play.venue import Venue
from evenhand.tabletop.chances import Judged, turning_points
from evenhand.workflow.replaying import played_story
from evenhand.workflow.seating import Seating
from evenhand.workflow.surveys import forecast_for, judged_game
from tests.driving import write


def boastful_games(count, luck):
    """The judge's log odds are three times the true ones."""
    for odds in luck.normal(0, 1.5, count):
        has_won = float(luck.random() < 1 / (1 + np.exp(-odds)))
        yield Judged(np.array([[[3 * odds], [0.0]]]), [has_won, 1 - has_won])


def test_a_boastful_judge_is_brought_to_the_true_chance():
    calibration = calibrated(list(boastful_games(6000, np.random.default_rng(1))), False)
    chances = calibration.chances(np.array([[[3 * np.log(3)], [0.0]]]))
    assert chances[0] == pytest.approx([0.75, 0.25], abs=0.03)


def test_a_calibration_is_kept_beside_the_logs_and_gives_the_same_chances(tmp_path, monkeypatch):
    study = write(tmp_path / "a.yaml", "game: london\nplayers: 2\ngames: 2000")
    record = Venue(study, tmp_path / "results").record
    seating = Seating(record, record.cells[0], tmp_path / "results")
    seating.results.logs(seating.cell.key).mkdir(parents=True)
    first = played_story(seating, 0, None, forecast_for(seating)).chances
    monkeypatch.delattr("evenhand.workflow.surveys.calibrated")
    assert first
    assert played_story(seating, 0, None, forecast_for(seating)).chances == first


def test_too_few_games_give_no_chances():
    assert calibrated(list(boastful_games(100, np.random.default_rng(1))), False) is None


def test_a_turning_point_is_where_a_chance_jumps_and_never_the_result():
    line = [[0.5, 0.5]] * 36 + [[0.48, 0.52]] * 4 + [[0.2, 0.8]] * 59 + [[1.0, 0.0]]
    assert turning_points(line, False) == [(36, 40, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_the_chances_come_true_in_games_that_they_were_not_fitted_to(tmp_path, name):
    study = write(tmp_path / "a.yaml", f"game: {name}\nplayers: 2\ngames: 2000")
    record = Venue(study, tmp_path / "results").record
    forecast = forecast_for(seating := Seating(record, record.cells[0], tmp_path / "results"))
    games = [judged_game(seating, forecast.judge, number) for number in range(4000, 7000)]
    chances = [forecast.calibration.chances(game.signs) for game in games]
    assert abs(misses(chances, [game.wins for game in games])[0]).max() < 0.05
    stories = [played_story(seating, number, None, forecast) for number in range(3)]
    shown = np.unique(stories[0].chances[:-1], axis=0)
    fitted = forecast.calibration.chances(judged_game(seating, forecast.judge, 0).signs)
    assert shown == pytest.approx(np.unique(fitted.round(3), axis=0))
    said = [words for story in stories for words in story.turns_on]
    assert said
    assert all(said)
