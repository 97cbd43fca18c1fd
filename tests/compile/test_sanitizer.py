"""The edited C, under AddressSanitizer."""

import os
import subprocess
import sys

import pytest

from tests.driving import environment

PLAY = """
from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.conformance import check_game
from evenhand.games import open_game

game = open_game("london")
assert b"__asan_report" in next(game.build.glob("*unit__mypyc*")).read_bytes()
for players, bot in ((2, "expert"), (3, "standard"), (4, "random")):
    ruleset = game.ruleset(game.setup(players))
    bots = [make_bot(game, ruleset, BotSpec(bot, budget=300)) for _ in range(players)]
    print(check_game(ruleset, bots, players).end_reason)
"""


@pytest.mark.slow
def test_play_touches_no_memory_that_is_not_its_own(source):
    ask = ["cc", "-print-file-name=libasan.so"]
    library = subprocess.run(ask, capture_output=True, text=True).stdout.strip()
    if not os.path.isabs(library):
        assert not os.environ.get("CI"), "the compiler has no AddressSanitizer"
        pytest.skip("the compiler has no AddressSanitizer")
    settings = environment(source, CFLAGS="-fsanitize=address", EVENHAND_INTERPRET="")
    python = [sys.executable, "-P"]
    subprocess.run(
        [*python, "-m", "evenhand", "check", "--compile", "london"], env=settings, check=True
    )
    # Python's own allocator would hide a use after free from it.
    settings |= {"LD_PRELOAD": library, "PYTHONMALLOC": "malloc", "ASAN_OPTIONS": "detect_leaks=0"}
    done = subprocess.run([*python, "-c", PLAY], env=settings, capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (0, ["deck"] * 3), done.stderr
