"""Nothing that the table sends holds a secret."""

import json

import pytest

from tests.play.test_sessions import SECRETS, Table

SPIES = """
from evenhand import Factions, Game, Hidden

class Spies(Game):
    player_counts, actions, ledgers = [3], ["help", "wreck", "talk"], ["coins"]
    factions = Factions("Spy", "Guard", "Guard", secret=True)
    hidden = [Hidden(ledgers=["score", "coins"])]

    def legal_actions(self):
        return ["talk"] if self.round > 1 else ["wreck"] if self.faction_of() == "Spy" else ["help"]

    def apply(self, action):
        self.change("score", 70 + self.seat, action)
        self.change("coins", 80 * (action == "wreck"), action)
        self.finish() if self.round > 2 else self.next_seat()
"""


def test_a_move_that_only_one_role_could_make_is_not_told_nor_is_a_secret_ledger(tmp_path):
    study = "game: g.py\nrules: {faction: {by_seat: [Guard, rotation, rotation]}}"
    table, replies = Table(tmp_path, SPIES, ("", "random", "random"), study), []
    for _ in range(2):
        replies.append(table.send("move"))
    sent = json.dumps([{**view, "meanings": ""} for view in replies])
    assert [word for word in ("wreck", "Spy", "71", "72", "80") if word in sent] == []
    assert replies[1]["scores"] == [140, None, None]
    assert [line["words"] for line in replies[1]["entries"]][1:] == [
        "The 1st seat chooses help.",
        "Meanwhile:",
        *(f"The {seat} seat chooses talk." for seat in ("1st", "2nd", "3rd")),
    ]


@pytest.mark.parametrize("action", ["undo", "reload"])
def test_the_cover_is_down_until_its_person_asks(tmp_path, action):
    table = Table(tmp_path, SECRETS, seats=("", ""))
    assert "Ant" in json.dumps(table.send("sit"))
    if action == "undo":
        table.send("move")
    view = table.send("undo") if action == "undo" else table.client.get("/games/1/view").json
    assert (view["pass_to"], view["parts"], view["entries"], view["offers"]) == (0, [], [], [])


def test_the_move_list_is_the_same_whether_or_not_another_role_woke(tmp_path):
    study = "game: g.py\nrules: {faction: {by_seat: [Guard, rotation, rotation]}}"
    asleep = SPIES.replace("self.next_seat()", "[self.next_seat() for _ in range(3)]")
    tables = [
        Table(tmp_path / name, source, ("", "random", "random"), study)
        for name, source in (("awake", SPIES), ("asleep", asleep))
    ]
    one, other = (table.send("move")["entries"] for table in tables)
    assert one == other
