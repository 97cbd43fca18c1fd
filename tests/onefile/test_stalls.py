"""A game that does not end is a finding, and one that is only long is not stopped."""

import re

import pytest

from tests.driving import evenhand, query, write
from tests.onefile.sources import play, write_game

STUBBORN = "from evenhand import Bot\nclass B(Bot):\n    choose = lambda *_: 'a'"
EARNS = "self.change('score', 1)"
STILL = "self.turns = 0"


@pytest.mark.parametrize(
    ("parts", "decisions"),
    [
        ({"ends": "False", "apply": STILL}, 2000),
        ({"ends": "False"}, 10_000),
        ({"ends": "False", "members": "long_game = 3000"}, 3000),
        ({"ends": "False", "apply": EARNS}, 10_000),
        ({"ends": "action == 'b'", "apply": STILL}, 6000),
        ({"ends": "action == 'b'", "apply": EARNS}, 14_000),
    ],
)
def test_a_game_is_stopped_when_the_documented_rule_says(tmp_path, parts, decisions):
    stubborn = write(tmp_path / "b.py", STUBBORN)
    end, made = play(write_game(tmp_path, **parts), stubborn, stubborn)
    assert (end.end_reason, made) == ("stalled", decisions)


@pytest.mark.parametrize("apply", ["", EARNS])
def test_a_long_game_is_played_to_its_end(tmp_path, apply):
    end, made = play(
        write_game(tmp_path, ends="self.turns == 50_000", apply=apply), "random", "random"
    )
    assert (end.end_reason, made) == ("finished", 50_000)


def test_so_is_one_that_only_good_play_can_end(tmp_path):
    bot = write(tmp_path / "b.py", STUBBORN)
    path = write_game(tmp_path, apply="self.turns *= action == 'a'", ends="self.turns == 9000")
    assert play(path, bot, bot)[0].end_reason == "finished"


@pytest.mark.slow
def test_the_report_gives_the_share_and_a_replay(tmp_path):
    write_game(
        tmp_path,
        top="from evenhand import Switch",
        members="switches = [Switch('sides', 5, 'One deal in so many stalls.')]",
        set_up="self.stuck = self.roll(self.rules['sides']) == 1",
        apply="self.turns *= not self.stuck",
        ends="self.turns >= 6 and not self.stuck",
    )
    write(
        tmp_path / "study.yaml",
        "game: g.py\ngames: 20\nsweep: {sides: [5, 1]}\nimpact: {games: 1}\nlineups: {a: [novice]}",
    )
    said = evenhand(tmp_path, "run").stdout
    assert "100% of games stall with ‘sides 1’" in said
    endings = "SELECT avg((end_reason = 'stalled')::INT) FROM games GROUP BY variant ORDER BY ALL"
    found = "SELECT estimate FROM findings WHERE metric = 'ending_share' AND subject = 'stalled'"
    (some,), (every,) = query(tmp_path, f"{found} ORDER BY ALL")
    assert query(tmp_path, endings) == [(pytest.approx(some),), (every,)]
    assert 0 < some < 0.5
    assert query(tmp_path, "SELECT estimate FROM findings WHERE metric = 'game_length'") == [(3,)]
    assert query(tmp_path, "SELECT name FROM glossary WHERE category = 'ending'") == [("stalled",)]
    page = (tmp_path / "results/reports/study.html").read_text("utf-8")
    link = re.search(r'href="\./([^"]*?(\d+)\.html)">A game that stalled', page)
    assert "did not end" in (tmp_path / "results/reports" / link[1]).read_text("utf-8")
    assert "round 1001: stalled" in evenhand(tmp_path, "replay", link[2]).stdout
