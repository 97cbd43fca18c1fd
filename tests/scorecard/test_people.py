"""People's figures beside the bots'."""

import pytest

from evenhand.errors import InputError
from evenhand.study.reader import read_study
from tests.driving import evenhand, query, write

GAME = """
    from evenhand import Factions, Game

    class G(Game):
        actions = ["fish", "row"]
        factions = Factions("Ant", "Bee")
        def legal_actions(self):
            return ["fish", "row"]
        def apply(self, action):
            self.change("score", self.roll(), "fish")
            self.change("score", 2, "big_boats")
            self.next_seat()
            if self.round > 3:
                self.finish()
"""
HEADINGS = "game,seat,Character,Fish,Big boats,score,minutes\n"


def log(plays):
    """The Ant always wins, from each seat in turn."""
    rows = (
        f"{n},{1 + (n + place) % 2},{faction},{fish},6,{fish + 6},12\n"
        for n in range(plays)
        for place, (faction, fish) in enumerate((("ant", 30), ("Bee", 10)))
    )
    return HEADINGS + "".join(rows)


def study(folder, text, keys="plays.csv"):
    write(folder / "g.py", GAME)
    write(folder / "plays.csv", text)
    lines = f"game: g.py\ngames: 400\nlineups: {{equals: [random]}}\nplaytests: {keys}"
    return write(folder / "s.yaml", lines)


def test_factions_points_and_minutes_stand_beside_the_bots(tmp_path):
    study(tmp_path, log(40))
    evenhand(tmp_path, "run")
    found = query(tmp_path, "SELECT measure, value, against, verdict FROM scorecard")
    rows = {measure: tuple(rest) for measure, *rest in found}
    half, dice = pytest.approx(0.5, abs=0.07), pytest.approx(10.5, abs=0.4)
    assert rows["People: wins of ‘Ant’"] == (1, half, "higher")
    assert rows["People: wins of the 1st seat"] == (0.5, half, "too few games")
    assert rows["People: points from fish"] == (20, dice, "higher")
    assert rows["People: points from big boats"] == (6, 6, "about the same")
    assert rows["Minutes"][0] == 12


def test_points_may_be_named_or_be_the_parts_of_a_sum(tmp_path):
    named = read_study(study(tmp_path, log(1), "{file: plays.csv, points: {catch: Fish}}"))
    assert named.playtests[0].points == {"catch": [30, 10]}
    keys = "{file: plays.csv, columns: {score: Fish - Big boats}}"
    (play,) = read_study(study(tmp_path, log(1), keys)).playtests
    assert play.points == {"Fish": [30, 10], "Big boats": [-6, -6]}
    with pytest.raises(InputError, match=r"no heading is 'Fsh'.*'Fish'"):
        read_study(study(tmp_path, log(1), "{file: plays.csv, points: {catch: Fsh}}"))


def test_columns_that_do_not_add_up_are_no_points_and_odd_cells_are_named(tmp_path):
    text = HEADINGS + "1,1,Wasp,3,6,50,1:30\n1,2,Bee,4,6,20,\n"
    record = read_study(study(tmp_path, text))
    (play,) = record.playtests
    assert (play.points, play.factions, play.minutes) == ({}, ["", "Bee"], None)
    assert "no faction 'Wasp'" in record.readings[0]
    assert "no number of minutes" in record.readings[0]


def test_full_width_digits_and_letters_name_the_same_play_and_faction(tmp_path):
    wide = "\N{FULLWIDTH DIGIT ZERO},1,\N{FULLWIDTH LATIN SMALL LETTER A}nt"
    (play,) = read_study(study(tmp_path, log(1).replace("0,1,ant", wide))).playtests
    assert (play.factions, play.wins) == (["Ant", "Bee"], [1, 0])
