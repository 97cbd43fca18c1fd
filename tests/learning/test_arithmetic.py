import runpy
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evenhand.bots
from evenhand.bots import kernel
from evenhand.bots.network import LAYERS, MOVE, NARROW, POSITION, SEATS, WIDE, Network
from evenhand.engine.features import compress
from evenhand.history import History
from evenhand.learning.config import Method
from evenhand.learning.experience import Experience, Round, Sightings
from evenhand.learning.ppo import CLIP, RIVALS_WEIGHT, VALUE_WEIGHT, gradients

IN_NUMPY = runpy.run_path(Path(evenhand.bots.__file__).with_name("kernel.py"))["forward"]


@given(st.integers(-(10**15), 10**15), st.integers(0, 10**15))
def test_a_larger_amount_never_looks_smaller(amount, more):
    assert compress(amount) <= compress(amount + more) == -compress(-amount - more)
    assert compress(amount) == amount or abs(amount) > 128


@given(st.integers(0, 2**32), st.sampled_from([2**6, 2**14, 2**31]), st.integers(0, 9))
def test_the_network_rates_alike_in_c_and_in_numpy_even_when_its_sums_overflow(seed, size, moves):
    random = np.random.default_rng(seed)

    def weights(count):
        return random.integers(-size, size, count, np.int32).tobytes()

    def entries(count):
        return (random.integers(-200, 200, count) << 32) + random.integers(0, 50, count)

    arguments = [weights(LAYERS.itemsize // 4), weights(50 * WIDE), weights(50 * NARROW)]
    arguments += [entries(30), entries(30), 3 * np.arange(1, 10), 30, moves, 5]
    assert kernel.forward(*arguments) == IN_NUMPY(*arguments)


def sightings(random, rows):
    features = [((f"f{n}", 1), ("shared", n)) for n in range(5)]
    amounts = random.integers(1, 3, 3 * rows).astype(np.float32)
    return Sightings(features, random.integers(0, 5, 3 * rows), amounts, np.full(rows, 3))


def loss(w, batch, method):
    """As the papers write it, one decision at a time."""
    inputs = {name: (one.seen @ one.made_of).toarray() for name, one in batch.inputs.items()}
    total = 0.0
    for row, (start, count) in enumerate(zip(batch.starts, batch.counts, strict=True)):
        first = np.maximum(inputs[POSITION][row] @ w[POSITION] + w["first_bias"], 0)
        second = np.maximum(first @ w["second"] + w["second_bias"], 0)
        outputs = np.concatenate([first, second]) @ w["third"] + w["third_bias"]
        offers = np.maximum(inputs[MOVE][start : start + count] @ w[MOVE] + w["move_bias"], 0)
        chances = np.exp(offers @ outputs[:NARROW] - batch.handicaps[start : start + count])
        chances /= chances.sum()
        total -= method.barrier * np.log(chances).mean()
        if batch.is_improved[row]:
            total -= batch.chances[start : start + count] @ np.log(chances)
        chances *= np.exp(batch.lifts[start : start + count])
        chances /= chances.sum()
        ratio, gain = chances[batch.chosen[row]] / np.exp(batch.old[row]), batch.advantages[row]
        total -= min(ratio * gain, np.clip(ratio, 1 - CLIP, 1 + CLIP) * gain)
        total += method.entropy * chances @ np.log(chances)
        total += method.kl_coef * chances @ (np.log(chances) - batch.anchors[start : start + count])
        misses = (outputs[NARROW:] - batch.returns[row])[:2] ** 2
        total += VALUE_WEIGHT / 2 * (misses[0] + RIVALS_WEIGHT * misses[1])
    return total / len(batch.counts)


def test_the_gradients_are_the_slopes_of_the_loss():
    random, network = np.random.default_rng(1), Network.untrained(History(), 0)
    returns = np.pad(random.normal(size=(8, 2)), ((0, 0), (0, SEATS - 2)), constant_values=np.nan)
    seen = {POSITION: sightings(random, 8), MOVE: sightings(random, 24)}
    choices = (np.full(8, 3), random.integers(0, 3, 8), random.random(24) / 4, np.zeros(24))
    gains = np.where(np.arange(24) % 6 < 2, random.normal(size=24), np.nan)
    rest = (gains, random.normal(size=8), returns, [], [], 0, 0)
    batch = Round(network, [Experience(seen, *choices, *rest)])
    weights = {name: random.normal(0, 0.06, w.shape) for name, w in network.weights.items()}
    method = Method(rate=1, entropy=0.3, barrier=0.2, epochs=1, rows=8, kl_coef=0.4)
    batch.anchors = -random.random(24)
    for name, slope in gradients(weights, batch, np.arange(8), method, False).items():
        step = 1e-9 * random.normal(size=slope.shape)  # Too short to cross a unit's corner.
        up, down = (loss(weights | {name: weights[name] + x}, batch, method) for x in (step, -step))
        assert (slope * step).sum() == pytest.approx((up - down) / 2, rel=1e-3), name
