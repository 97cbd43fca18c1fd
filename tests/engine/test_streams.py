import statistics
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from evenhand.engine.streams import Stream, deal_seed, scramble

SEEDS = st.integers(0, 2**63 - 1)


def words(stream, count=4):
    return tuple(stream.word() for _ in range(count))


def xoshiro128starstar(state):
    """The generator as its authors define it, in unbounded integers."""

    def rotate(value, bits):
        return (value << bits | value >> 32 - bits) % 2**32

    a, b, c, d = state
    while True:
        yield rotate(b * 5 % 2**32, 7) * 9 % 2**32
        a, b, c, d = a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 9) % 2**32, rotate(d ^ b, 11)


@given(SEEDS, st.text(max_size=8))
def test_the_generator_is_xoshiro128starstar(seed, name):
    stream = Stream(seed, name)
    reference = xoshiro128starstar((stream.a, stream.b, stream.c, stream.d))
    assert all(stream.word() == next(reference) for _ in range(50))


@given(SEEDS)
def test_a_stream_depends_on_its_seed_name_and_number_alone(seed):
    keys = [(seed, "ab", 0), (seed, "ba", 0), (seed, "ab", 1)]
    keys += [(seed ^ 1, "ab", 0), (seed ^ 1 << 40, "ab", 0)]
    assert len({words(Stream(*key)) for key in keys}) == len(keys)
    assert words(Stream(seed, "ab")) == words(Stream(seed, "ab", 0))


@given(SEEDS, st.integers(1, 2**31))
def test_draws_stay_in_range(seed, limit):
    stream = Stream(seed, "")
    assert 0 <= stream.below(limit) < limit
    assert 0 <= stream.uniform() < 1
    assert 0 <= stream.new_seed() < 2**53


def test_the_first_rolls_of_neighbouring_deals_are_even_and_unrelated():
    rolls = [Stream(deal_seed(1, deal), "die").below(6) for deal in range(7200)]
    pairs = Counter(zip(rolls[::2], rolls[1::2], strict=True))
    assert len(pairs) == 36
    # The 99.9th percentile of chi-squared with 35 degrees of freedom.
    assert sum((count - 100) ** 2 / 100 for count in pairs.values()) < 66.6


def test_the_bell_has_mean_0_and_deviation_1():
    stream = Stream(1, "")
    values = [stream.bell() for _ in range(10_000)]
    assert abs(statistics.fmean(values)) < 0.04
    assert abs(statistics.stdev(values) - 1) < 0.03


@given(SEEDS)
def test_a_copy_repeats_the_stream_and_a_split_does_not(seed):
    stream = Stream(seed, "")
    child = stream.split()
    assert words(stream.copy()) == words(stream) != words(child)


def test_no_two_deals_share_a_seed():
    assert len({deal_seed(study, deal) for study in range(50) for deal in range(200)}) == 10_000
    assert len({scramble(value) for value in range(10_000)}) == 10_000
