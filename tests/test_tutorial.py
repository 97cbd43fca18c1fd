"""The tutorial, run as written, against Pig's exact solution."""

import shlex
import shutil
from functools import cache

import numpy as np
import pytest

from evenhand.study.experiments import LADDER_GAMES
from tests.documents import blocks, write_tutorial
from tests.driving import batches, evenhand, query

pytestmark = pytest.mark.slow

TARGET, LIMIT = 100, 20


@cache
def turn_gains(limit):
    """The chance of banking each amount in a turn that holds at `limit`. A bust banks 0."""
    reach = np.zeros(limit + 6)
    reach[0] = 1
    for pot in range(limit):
        reach[pot + 2 : pot + 7] += reach[pot] / 6
    reach[:limit] = 0
    reach[0] = 1 - reach.sum()
    return reach


def chance_of_needing(score, turns=400):
    """For each number of turns, the chance that hold-at-20 reaches the target in just so many."""
    standing, done = np.zeros(TARGET + LIMIT + 6), []
    standing[score] = 1
    for _ in range(turns):
        after = np.zeros_like(standing)
        for banked in np.flatnonzero(standing):
            gains = turn_gains(min(LIMIT, TARGET - banked))
            after[banked : banked + len(gains)] += standing[banked] * gains
        done.append(after[TARGET:].sum())
        after[TARGET:] = 0
        standing = after
    return np.array(done)


def first_seats_share(head_start):
    """The first seat wins if it needs no more turns than the second."""
    return chance_of_needing(0) @ np.cumsum(chance_of_needing(head_start)[::-1])[::-1]


def follow(folder):
    write_tutorial(folder)
    for line in blocks("docs/tutorial.md", "console"):
        evenhand(folder, *shlex.split(line)[1:])


@pytest.fixture
def folder(made_once):
    return made_once("tutorial", follow)


def test_the_first_seats_share_agrees_with_the_exact_value(folder):
    sql = """SELECT variant, estimate, low, high FROM findings
        WHERE metric = 'seat_win_share' AND subject = '0'"""
    found = {variant: figures for variant, *figures in query(folder, sql)}
    _, low, high = found["head_start=0"]
    assert low < first_seats_share(0) < high
    assert round(first_seats_share(0), 2) == 0.53  # as the tutorial says
    for head_start in (4, 8):
        estimate, low, high = found[f"head_start={head_start}"]
        assert estimate == pytest.approx(first_seats_share(head_start), abs=high - low)


def test_the_designers_sql_makes_a_section(folder):
    page = (folder / "results/reports/study.html").read_text("utf-8")
    assert "<h3>Busts</h3>" in page
    assert "<h3>Scores</h3>" in page


@pytest.mark.parametrize(
    ("file", "replayed"), [("pig.py", True), ("hold_at.py", True), ("pig.sql", False)]
)
def test_editing_code_replays_and_editing_sql_does_not(folder, tmp_path, file, replayed):
    moved = shutil.copytree(folder, tmp_path / "moved")
    assert "Nothing to do" in evenhand(moved, "run", "--dry-run").stdout
    with (moved / file).open("a") as text:
        text.write("\n-- edited\n" if file.endswith(".sql") else "\nEDITED = True\n")
    plan = evenhand(moved, "run", "--dry-run").stdout
    assert "analyse" in plan
    # Three variants of 5,000 games, and the designer's bot against `random`.
    assert (f"play {3 * 5000 + LADDER_GAMES:,} games" in plan) == replayed
    assert batches(moved)
