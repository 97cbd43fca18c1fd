"""Counts the reports that claim an edge in a fair game, when the bots learn from other seeds.

python -m tests.learning.false_alarms [RUNS]
"""

import sys
import tempfile
from itertools import combinations
from pathlib import Path

from tests.driving import evenhand, query, write
from tests.learning.games import BIDS, PICKS, PICKS_CARDS, THROWS

LIKE_FACTIONS = PICKS.replace("import Column,", "import Column, Factions,").replace(
    "    player_counts", '    factions = Factions("Red", "Blue", "Green")\n    player_counts'
)
GAMES = {"sealed bids": BIDS.format(wins=">"), "hidden throws": THROWS, "factions": LIKE_FACTIONS}
CLAIMS = """
SELECT measure FROM scorecard WHERE verdict IN ('too high', 'too low', 'depends on play')
AND regexp_matches(metric, '^(seat|order|faction)_')
"""
FIRST_SEAT = """
SELECT low, high FROM findings WHERE metric = 'seat_win_share' AND subject = '0' ORDER BY players
"""


def run(source, seed):
    with tempfile.TemporaryDirectory() as name:
        write((folder := Path(name)) / "game.py", source)
        write(folder / "cards.csv", PICKS_CARDS)
        keys = f"game: game.py\nseed: {seed}\nimpact: false\nnext_steps: false\n"
        write(folder / "study.yaml", keys + "learn: {games: 10000}")
        evenhand(folder, "run")
        return query(folder, CLAIMS), query(folder, FIRST_SEAT)[-1]


def measure(name, source, runs):
    claims, intervals = zip(*(run(source, seed) for seed in range(1, runs + 1)), strict=True)
    overlaps = [max(a[0], b[0]) <= min(a[1], b[1]) for a, b in combinations(intervals, 2)]
    return (
        f"{name}: {sum(map(bool, claims))} of {runs} claim an edge {[x for x in claims if x]}; "
        f"{sum(overlaps)} of {len(overlaps)} pairs of intervals overlap"
    )


if __name__ == "__main__":
    for name, source in GAMES.items():
        print(measure(name, source, int(sys.argv[1]) if sys.argv[1:] else 20), flush=True)
