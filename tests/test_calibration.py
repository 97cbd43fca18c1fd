"""`evenhand calibrate`. Each bound is one that a sound method passes 199 times in 200."""

import json

import pytest
from scipy import stats

from tests.driving import evenhand

REPEATS = 500


def fewest(share):
    return stats.binom.ppf(0.005, REPEATS, share)


def most(share):
    return stats.binom.ppf(0.995, REPEATS, share)


def test_the_bounds_would_catch_a_faulty_method():
    assert stats.binom.cdf(fewest(0.95) - 1, REPEATS, 0.88) > 0.99
    assert stats.binom.sf(most(0.05), REPEATS, 0.12) > 0.99


@pytest.mark.slow
def test_the_statistics_keep_their_promises(tmp_path):
    said = evenhand(tmp_path, "calibrate", "--repeats", REPEATS, "--reports", 1, "--json").stdout
    passed = [outcome["passed"] for outcome in json.loads(said)]
    assert all(fewest(0.95) <= covered for covered in passed[:4])
    assert passed[0] <= most(0.95)
    assert passed[4] <= most(0.05)
    assert passed[5] >= fewest(0.9)
    assert passed[6:13] == [1, 1, 1, 1, 0, 0, 1]
    assert 0.93 <= passed[13] / (4 * REPEATS) <= 0.97
    assert passed[14:] == [1, 1]
