"""No answer rests on the habits of one network."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from evenhand.bots.network import Network
from evenhand.bots.observation import Observer
from evenhand.findings.estimates import ROWS
from evenhand.findings.opinions import with_opinions
from evenhand.findings.scorecard.card import Scorecard
from evenhand.footer import MetricNote
from evenhand.games import open_game
from evenhand.history import HALF_WAY, OWN_SEARCH, History, Match
from evenhand.learning.symmetry import has_like_seats
from evenhand.pages import trust
from evenhand.pages.scorecard import tables
from evenhand.pages.scorecard.answers import grade
from evenhand.pages.scorecard.headline import headline, notes
from evenhand.record import opinion_of
from tests.driving import evenhand, query, write
from tests.learning.games import BIDS, NOUGHTS, SHY_PICKS
from tests.learning.test_courses import course, picks_in
from tests.scorecard.made_up import carded, row, seats

ONE = "game: london\nplayers: 2"


def studies(luck_of_learning, count=4000, error=0.01):
    """Many studies of a share that is truly a half, as the subjects of one metric."""
    random = np.random.default_rng(0)
    each = 0.5 + random.normal(0, np.hypot(luck_of_learning, error * 2**0.5), (2, count))

    def frame(shares, error):
        rows = [row("m", x, error, series=str(n)) for n, x in enumerate(shares)]
        return pl.DataFrame(rows, ROWS)

    note = MetricNote(meaning="", unit="share", step="", query="", base="m")
    pooled = ("m", note, frame(each.mean(0), error))
    (*_, rows), (*_, own) = with_opinions(pooled, [frame(x, error * 2**0.5) for x in each])
    return rows["low"].to_numpy(), rows["high"].to_numpy(), len(own) / 2 / count


@pytest.mark.parametrize("luck_of_learning", [0, 0.01, 0.02])
def test_the_intervals_of_two_seeds_overlap(luck_of_learning):
    low, high, _ = studies(luck_of_learning)
    assert np.mean((low[::2] <= high[1::2]) & (low[1::2] <= high[::2])) > 0.95


def test_networks_that_are_alike_cost_little_and_are_seldom_said_to_differ():
    low, high, shown = studies(0)
    assert np.median(high - low) == pytest.approx(2 * 1.96 * 0.01)
    assert shown == pytest.approx(0.01, abs=0.005)


@given(st.integers(1, 12), st.integers(0, 11))
def test_each_network_gets_half_of_every_turn_of_a_rotation(length, turn):
    deals = range(turn % length, 600 * length, length)
    assert np.mean([opinion_of(deal, 2) for deal in deals]) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(
    ("source", "is_alike"),
    [
        (BIDS.replace("{wins}", ">"), True),
        (BIDS.replace("{wins}", "+ seat >"), False),
        (NOUGHTS, False),
    ],
)
def test_seats_are_alike_only_if_no_turn_order_or_tiebreak_parts_them(tmp_path, source, is_alike):
    game = open_game(write(tmp_path / "game.py", source))
    assert has_like_seats(Observer(game.ruleset(game.setup(2)))) == is_alike


def by_network(*shares):
    rows = (one for share in shares for one in seats(share, "_by_network"))
    return [one | {"reference": None, "margin": None} for one in rows]


def test_where_the_networks_disagree_the_scorecard_says_so_and_shows_both(tmp_path):
    card = carded(tmp_path, ONE, seats(0.56, error=0.08) + by_network(0.5, 0.62))
    assert card.leading[0].verdict == "depends on play"
    assert grade(card, card.leading[0]) == "depends"
    assert headline(card) == (
        "It depends on how the game is played: the 1st seat wins 56% (50% or 62%, by network), "
        "against a fair 50%."
    )
    assert "50% or 62%" in tables.opening(card)[0].rows[0][1].note


def test_an_edge_whose_size_they_disagree_on_is_not_firm(tmp_path):
    card = carded(tmp_path, ONE, seats(0.7) + seats(0.7, "_fresh") + by_network(0.67, 0.73))
    assert grade(card, card.leading[0]) == "likely"
    assert "wins 67% with one network, and 73% with the other" in notes(card)[0]


@pytest.mark.parametrize(
    ("probe", "gain", "words"),
    [
        ("greedy", 0.3, "play this game poorly"),
        (OWN_SEARCH, 0.3, "its own network won 80% of 400 games"),
        (OWN_SEARCH, 0.15, ""),
        (HALF_WAY, 0.15, "were still improving"),
        (HALF_WAY, 0.06, ""),
    ],
)
def test_poor_play_opens_the_report_and_leaves_no_claim_firm(tmp_path, probe, gain, words):
    evidence = carded(tmp_path, ONE, seats(0.6) + seats(0.6, "_fresh")).evidence
    one = History(probes={probe: Match(200, gain, 0.03, 0.5)})
    evidence.record = replace(evidence.record, learnt=replace(one, others=[one]))
    card, cautions = Scorecard(evidence), trust.cautions(evidence)
    assert [words in text for text in cautions] == [True] * bool(words)
    assert grade(card, card.leading[0]) == ("likely" if words else "firm")


@pytest.mark.slow
def test_each_networks_figure_is_that_of_its_own_deals(tmp_path):
    """One network has learnt to score, and the other not to."""
    game = open_game(file := picks_in(tmp_path))
    shy = write(tmp_path / "shy.py", SHY_PICKS)
    one, other = (Network.read(course(x, x.with_suffix(".tmp"), 2000)) for x in (file, shy))
    one.write(game.network_files[0], other)
    keys = "players: 2\ngames: 400\nlearn: false\nimpact: false\nlineups: {a: [learned]}"
    write(tmp_path / "study.yaml", f"game: picks.py\n{keys}")
    assert "by network" in " ".join(evenhand(tmp_path, "run").stdout.split())
    scores = query(tmp_path, "SELECT deal, score FROM seats JOIN games USING (game_id)")
    means = [np.mean([x for deal, x in scores if opinion_of(deal, 2) == n]) for n in (0, 1)]
    found = "SELECT estimate FROM findings WHERE metric = 'score_by_network' ORDER BY subject"
    assert [x for (x,) in query(tmp_path, found)] == pytest.approx(means)
    ((low, high),) = query(tmp_path, "SELECT low, high FROM findings WHERE metric = 'score'")
    assert low < means[1] < means[0] - 2 < means[0] < high
