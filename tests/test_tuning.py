"""Tuning, on a game whose first seat's share is 50% plus `edge` points."""

import shutil

import pytest

from evenhand.cli.calibrate import LOTTERY
from evenhand.errors import InputError
from evenhand.study.reader import read_study
from evenhand.tuning.brief import Brief
from tests.driving import evenhand, write

STUDY = """
    game: lottery.py
    players: 2
    games: 6000
    rules: {{edge: 20}}
    lineups: {{equals: [random]}}
    tune:
      games: 3000
      ranges: {{edge: {edges}}}
      targets: [{{metric: seat_win_share, within: 0.075}}]
"""


def study(folder, edges):
    shutil.copy(LOTTERY, folder)
    return write(folder / "study.yaml", STUDY.format(edges=edges))


@pytest.mark.slow
def test_the_smallest_change_that_meets_the_target_is_written_and_not_searched_for_twice(tmp_path):
    study(tmp_path, "{from: 0, to: 20}")
    first = evenhand(tmp_path, "tune", "study.yaml")
    original, tuned = read_study(tmp_path / "study_tuned.yaml").variants
    assert original.rules["edge"] == 20
    assert 5 <= tuned.rules["edge"] <= 8
    assert "met on fresh deals" in (tmp_path / "results/tuning/study.html").read_text("utf-8")
    again = evenhand(tmp_path, "tune", "study.yaml")
    assert again.stdout == first.stdout
    assert "Trial" in first.stderr
    assert "Trial" not in again.stderr


def test_it_says_so_if_no_value_meets_the_target(tmp_path):
    study(tmp_path, "[15, 20]")
    assert "No value in range meets the targets" in evenhand(tmp_path, "tune", "study.yaml").stdout
    assert not (tmp_path / "study_tuned.yaml").exists()


@pytest.mark.parametrize(
    ("edges", "expected"), [("{from: 0, to: 99}", "out of range"), ("{from: 3}", "give 'switch")]
)
def test_a_bad_range_is_refused_before_play(tmp_path, edges, expected):
    with pytest.raises(InputError, match=rf"study\.yaml, line 8: .*{expected}"):
        Brief(study(tmp_path, edges))


def test_a_cell_of_a_table_can_be_tuned(tmp_path):
    text = """
        game: london
        tune:
          ranges: {city_cards: {Brickworks: {cost: {from: 1, to: 6}}}}
          targets: [{metric: seat_win_share, within: 0.02}]
    """
    record = Brief(write(tmp_path / "s.yaml", text)).candidate([], {"Brickworks: cost": "5"}, 1, 1)
    cards = {row["name"]: row for row in record.components("baseline")["city_cards"]}
    assert cards["Brickworks"]["cost"] == 5


def present_value(tmp_path, study, ranges):
    tune = f"tune: {{ranges: {ranges}, targets: [{{metric: score, value: 1, within: 1}}]}}"
    brief = Brief(write(tmp_path / "s.yaml", f"{study}\n{tune}"))
    (value,) = brief.present_values(brief.record).values()
    return value


def test_a_cell_is_found_by_any_name_that_an_edit_takes(tmp_path):
    study = 'game: oranges_and_lemons\nedit: {market: {"pans, 5": {price: 8}}}'
    assert present_value(tmp_path, study, '{market: {"Pans, 5": {Price: [7, 8]}}}') == "8"


def test_no_one_value_is_the_present_one_where_the_variants_differ(tmp_path):
    """Or else the first variant's would count as no change, and be left out of the others."""
    study = "game: london\nvariants: {a: {rules: {hand_limit: 7}}, b: {rules: {hand_limit: 8}}}"
    assert present_value(tmp_path, study, "{hand_limit: [7, 8]}") == "7 / 8"


@pytest.mark.slow
def test_a_card_that_is_balanced_by_never_being_bought_is_called_dead(tmp_path):
    """The Prize wins if it costs under 5, and is a loss if it costs more. Else a coin decides."""
    game = """
        from evenhand import Column, Game, Table

        class Shop(Game):
            actions = ["take", "leave"]
            tables = [Table("cards", "Cards.", [Column("cost", "number", "points.")])]

            def legal_actions(self):
                return ["leave", *(("take", card) for card in self.components("cards"))]

            def apply(self, action):
                self.change("score", 0 if action == "leave" else 10 * (5 - action[1].cost))
                self.change("score", 1, seat=self.roll(2) - 1)
                self.finish()
    """
    write(tmp_path / "shop.py", game)
    write(tmp_path / "cards.csv", "name,cost\nPrize,1\n")
    target = "targets: [{metric: seat_win_share, within: 0.2}]"
    tune = f"tune: {{games: 60, ranges: {{cards: {{Prize: {{cost: [1, 9]}}}}}}, {target}}}"
    write(tmp_path / "s.yaml", f"game: shop.py\ngames: 60\n{tune}")
    assert "only by making Prize dead" in evenhand(tmp_path, "tune", "s.yaml").stdout
    assert not (tmp_path / "s_tuned.yaml").exists()


@pytest.mark.slow
def test_learning_is_shown(tmp_path):
    path = study(tmp_path, "[20]")
    write(path, path.read_text().replace("lineups: {equals: [random]}", "learn: {games: 200}"))
    assert "Learning, in games at most: " in evenhand(tmp_path, "tune", "study.yaml").stderr
