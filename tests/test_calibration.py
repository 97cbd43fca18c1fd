"""The quick form of `evenhand calibrate`. Its bounds are the binomial ones for so few repeats."""

import json

import pytest
from scipy import stats

from tests.driving import evenhand

REPEATS = 40
SIZES = ("--repeats", REPEATS, "--reports", 1)


@pytest.mark.slow
def test_the_statistics_keep_their_promises(tmp_path):
    outcomes = json.loads(evenhand(tmp_path, "calibrate", *SIZES, "--json").stdout)
    assert len(outcomes) == 12
    assert [outcome["passed"] for outcome in outcomes[8:]] == [1, 1, 0, 0]
    for outcome in outcomes[:8]:
        if outcome["wanted"] == "yes":
            assert outcome["passed"] == 1, outcome
        elif outcome["wanted"] == "at most 5%":
            assert outcome["passed"] <= stats.binom.ppf(0.995, REPEATS, 0.05), outcome
        else:
            assert outcome["passed"] >= stats.binom.ppf(0.005, REPEATS, 0.93), outcome
