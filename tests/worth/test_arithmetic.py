"""The pulling of estimates, and the price formula."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.findings.worth.blending import blended
from evenhand.findings.worth.formula import BASE, fitted, predicted, terms
from evenhand.findings.worth.shrinkage import pulled


def test_pulled_estimates_miss_by_less_and_their_intervals_cover():
    """With truth and noise of one size, the best estimate has half of the raw squared miss."""
    luck = np.random.default_rng(1)
    truth = luck.normal(size=5000)
    found = pulled(truth + luck.normal(size=5000), np.ones(5000), np.zeros((5000, 1)))
    assert ((found.values - truth) ** 2).mean() == pytest.approx(0.5, abs=0.07)
    assert (abs(found.values - truth) < 1.96 * found.errors).mean() == pytest.approx(0.95, abs=0.02)


def test_a_real_outlier_stays_far_out():
    values = np.r_[8, np.random.default_rng(2).normal(size=49)]
    assert pulled(values, np.ones(50), np.zeros((50, 1))).values[0] > 7


@settings(max_examples=8)
@given(st.integers(0, 99), st.floats(-50, 50), st.floats(0.01, 100))
def test_the_unit_makes_no_difference(seed, shift, scale):
    luck = np.random.default_rng(seed)
    values, errors, traits = luck.normal(size=20), luck.uniform(0.2, 2, 20), luck.random((20, 1))
    plain, other = (
        pulled(values, errors, traits),
        pulled(values * scale + shift, errors * scale, traits),
    )
    assert other.values == pytest.approx(plain.values * scale + shift, abs=1e-5 * scale)


@settings(max_examples=12)
@given(st.integers(0, 99), st.sampled_from([0, 0.01, 1, 5]), st.integers(1, 30))
def test_drawing_on_the_lead_never_makes_a_worth_less_sure(seed, spread, count):
    """Each point of lead adds 0.05 to the chance, even in a deck whose leads are all alike."""
    luck = np.random.default_rng(seed)
    truth, errors = 2 + spread * luck.normal(size=count), luck.normal(size=(2, count))
    rows = pl.DataFrame({
        "lead": truth + 0.2 * errors[0], "win": 0.05 * truth + 0.01 * errors.sum(0),
        "lead_error": 0.2, "win_error": 0.01 * 2**0.5, "both": 0.2 * 0.01,
    })  # fmt: skip
    found = blended(rows, luck.random((count, 1)), np.zeros(count, bool))
    assert found["worth_error"].max() < 1.3 * 0.01 * 2**0.5
    assert found["worth"].to_numpy() == pytest.approx(0.05 * truth, abs=0.06)
    assert found["points"].to_numpy() == pytest.approx(truth, abs=1.2)


def test_a_cards_text_is_read_as_amounts_of_phrases():
    row = {"name": "Mill", "cost": 3, "stars": 2, "text": "Gain 5 coins; draw 2 cards; gain 1 coin"}
    assert terms(row | {"flips": True, "rare": False}, "cost") == {
        BASE: 1, "stars": 2, "text: gain 1 coin": 6, "text: draw 1 card": 2, "flips": 1,
    }  # fmt: skip


@settings(max_examples=15)
@given(st.integers(0, 99), st.integers(1, 5), st.integers(-5, 5))
def test_a_formula_is_recovered_in_spite_of_three_wrong_prices(seed, star, gem):
    amounts = np.random.default_rng(seed).integers(0, 5, (40, 2))
    pieces = [{BASE: 1, "stars": stars, "gems": gems} for stars, gems in amounts]
    true = 2.0 + amounts @ [star, gem]
    costs = true + np.r_[6, 6, -6, np.zeros(37)]
    assert fitted(pieces, costs).rates == pytest.approx(
        {BASE: 2, "stars": star, "gems": gem}, abs=0.05
    )
    assert predicted(pieces, costs)[:, 0] == pytest.approx(true, abs=0.2)


def test_a_formula_does_not_predict_prices_that_follow_none():
    luck = np.random.default_rng(3)
    pieces = [{BASE: 1} | dict(zip("abcdefgh", luck.random(8), strict=True)) for _ in range(40)]
    costs = luck.normal(size=40)
    miss, by_guess = abs(predicted(pieces, costs) - costs[:, None]).mean(0)
    assert miss > 0.9 * by_guess
