"""The cost that brings a component into line."""

from types import SimpleNamespace

import pytest

from evenhand.findings.scorecard.components import fair_price, remedy
from evenhand.study.reader import read_study
from tests.driving import write
from tests.scorecard.made_up import carded, row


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


@pytest.mark.parametrize(("use", "price"), [(0.5, 7), (0.01, None)], ids=["in use", "dead"])
def test_a_fair_price_is_one_at_which_it_is_average_and_still_taken(tmp_path, use, price):
    about = {"series": "Brickworks", "against": "city_cards", "lineup": None}
    rows = [row("component_effect", 0.3, reference=0.02, **about)]
    for cost, worth, share in ((3, 0.2, 0.9), (7, 0.025, use)):
        rows.append(row("component_effect_at_price", worth, reference=0.02, step=cost, **about))
        rows.append(row("component_take_rate_at_price", share, 0.005, step=cost, **about))
    card = carded(tmp_path, "game: london\nplayers: 2", rows)
    found = fair_price(card.evidence, card.faults[0].finding)
    assert (found and found.step) == price
