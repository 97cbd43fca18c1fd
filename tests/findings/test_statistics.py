import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from evenhand.findings import intervals
from evenhand.findings.verdicts import holm, with_verdicts
from evenhand.record import Case


def moments(deals):
    """The sums for a list of deals, each a list of values."""
    y, w = np.array([sum(d) for d in deals], float), np.array([len(d) for d in deals], float)
    sums = {"y": y, "w": w, "yy": y * y, "yw": y * w, "ww": w * w, "n": w}
    return pl.DataFrame({"deals": float(len(deals)), **{k: v.sum() for k, v in sums.items()}})


def bounds(frame):
    return frame.select("low", "high").row(0)


@given(st.lists(st.integers(-50, 50), min_size=3, max_size=40, unique=True))
def test_a_mean_of_independent_games_gets_students_interval(values):
    found = intervals.with_intervals(moments([[value] for value in values]), share=False)
    assert bounds(found) == pytest.approx(tuple(stats.ttest_1samp(values, 0).confidence_interval()))


def test_repeating_a_deal_does_not_narrow_the_interval():
    once, often = ([[value] * times for value in range(20)] for times in (1, 4))
    found = [bounds(intervals.with_intervals(moments(deals), False)) for deals in (once, often)]
    assert found[0] == pytest.approx(found[1])


@pytest.mark.parametrize("truth", [0.002, 0.02, 0.25, 0.5, 0.99])
def test_a_shares_interval_covers_the_truth_even_near_the_ends(truth):
    games = 400
    wins = np.arange(games + 1.0)
    frame = pl.DataFrame({"y": wins, "yy": wins, "yw": wins}).with_columns(
        **dict.fromkeys(("deals", "w", "ww"), pl.lit(float(games)))
    )
    found = intervals.with_intervals(frame, share=True)
    covers = ((found["low"] <= truth) & (truth <= found["high"])).to_numpy()
    assert stats.binom.pmf(wins, games, truth)[covers].sum() > 0.94


def test_a_short_run_of_no_difference_leaves_room_for_a_true_one():
    """A true gain of 10 points shows nothing in 20 trials one time in eight."""
    low, high = bounds(intervals.padded(intervals.with_intervals(moments([[0]] * 20), False)))
    assert low < -0.1 < 0.1 < high


def test_a_difference_on_common_deals_gets_the_paired_interval():
    a, b = np.array([3.0, 9, 4, 12, 7, 1]), np.array([2.0, 7, 4, 9, 7, 2])
    first, second = (intervals.with_intervals(moments(x[:, None]), False) for x in (a, b))
    both = first.hstack(second.rename(lambda name: f"{name}_b")).with_columns(
        ya_yb=a @ b, ya_wb=a.sum(), wa_yb=b.sum(), wa_wb=6.0
    )
    expected = tuple(stats.ttest_rel(a, b).confidence_interval())
    assert bounds(intervals.differences(both, False)) == pytest.approx(expected)


def test_a_median_is_bounded_by_the_binomial_order_statistics():
    counts = pl.DataFrame({"grp": 0, "value": np.arange(1.0, 101), "times": 1})
    found = intervals.quantiles(
        counts, pl.DataFrame({"grp": 0, "deals": 100, "n": 100}), ["grp"], 0.5
    )
    # 50 give or take 1.96 standard deviations of 5, rounded up to a rank.
    assert found.select("estimate", "low", "high").row(0) == (50, 41, 60)


def test_holms_method_steps_down_and_stops_at_the_first_failure():
    # The thresholds are 0.05 / 4, 0.05 / 3, 0.05 / 2 and 0.05.
    assert holm(np.array([0.04, 0.01, 0.03, 0.016]), 0.05).tolist() == [False, True, False, True]


@pytest.mark.parametrize(
    ("estimate", "reach", "deals", "verdict"),
    [
        (0.30, 0.02, 1000, "high"),
        (0.20, 0.02, 1000, "low"),
        (0.255, 0.01, 1000, "even"),
        (0.26, 0.04, 1000, "unclear"),
        (0.9, 0.01, 3, "unclear"),
    ],
)
def test_verdicts(estimate, reach, deals, verdict):
    row = {"estimate": estimate, "low": estimate - reach, "high": estimate + reach, "n": deals}
    row |= {"deals": float(deals), "reference": 0.25, "margin": 0.03, "headline": True}
    row |= {"metric": "seat_win_share", "variant": "a", "players": 4}
    rows = pl.DataFrame([row]).with_columns(chance=pl.lit(None, pl.Float64))
    found = with_verdicts(rows, Case(players=4, lineup="equals")).row(0, named=True)
    assert found["verdict"] == verdict
    assert (found["more_games"] is not None) == (verdict == "unclear")


def test_a_share_near_an_end_is_not_pushed_to_the_edge_of_its_interval():
    low, high = bounds(intervals.with_intervals(moments([[1]] * 1900 + [[0]] * 100), True))
    wilson = stats.binomtest(1900, 2000).proportion_ci(method="wilson")
    assert (low, high) == pytest.approx(tuple(wilson), abs=0.0002)


def test_two_lost_games_make_no_clear_difference():
    a, b = np.array([0.0] * 2 + [1] * 38), np.array([0.0] * 2 + [1] * 398)
    first, second = (intervals.with_intervals(moments(x[:, None]), True) for x in (a, b))
    both = first.hstack(second.rename(lambda name: f"{name}_b")).with_columns(
        ya_yb=38.0, ya_wb=38.0, wa_yb=38.0, wa_wb=40.0
    )
    assert intervals.differences(both, True)["chance"].to_list() == [1]
