"""Which way a component's number must move, to bring it into line."""

from types import SimpleNamespace

import pytest

from evenhand.answers.components import remedy
from evenhand.study.reader import read_study
from tests.driving import write


@pytest.mark.parametrize(
    ("game", "kind", "gap", "way"),
    [
        ("london", "city_cards", 0.2, 1),
        ("london", "city_cards", -0.2, -1),
        ("oranges_and_lemons", "cargoes", 0.2, -1),
        ("oranges_and_lemons", "cargoes", -0.2, 1),
    ],
)
def test_a_strong_card_needs_a_higher_cost_and_a_strong_cargo_fewer_points(
    tmp_path, game, kind, gap, way
):
    write(tmp_path / "study.yaml", f"game: {game}\nplayers: 2\n")
    record = read_study(tmp_path / "study.yaml")
    assert remedy(record, SimpleNamespace(gap=gap, against=kind)) == way
