"""Nothing that the table sends holds a secret."""

import json

import pytest

from tests.driving import write
from tests.onefile.test_secrets import opened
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


WOKEN = """
from evenhand import Factions, Game, Hidden

class Woken(Game):
    player_counts, actions = [4], ["point"]
    factions = Factions("Wolf", "Seer", "Farmer", "Farmer", secret=True)
    hidden = [Hidden(hands="marks", among=range(4))]

    def set_up(self):
        self.marks, self.is_night = [None] * 4, True
        self.seat = self.woken()[0]

    def woken(self):
        return [n for role in ("Wolf", "Seer") for n in range(4) if self.faction_of(n) == role]

    def legal_actions(self):
        return [("point", None, n) for n in range(4)]

    def apply(self, action):
        if self.is_night:
            self.marks[self.seat] = action[2]
            self.is_night = self.faction_of() == "Wolf"
            self.seat = self.woken()[1] if self.is_night else 0
        elif self.seat < 3:
            self.next_seat()
        elif self.round < 3:
            self.round += 1
            self.set_up()
        else:
            self.finish()
"""


def test_neither_the_cover_nor_the_morning_says_who_was_woken(tmp_path):
    table, asked = Table(tmp_path, WOKEN, ("", "", "", "random")), set()
    for deal in range(12):
        wish = {"variant": "baseline", "seats": ["", "", "", "random"], "deal": deal}
        table.number = table.client.post("/games", json=wish).json["number"]
        table.view, covers, woken = table.client.get(f"/games/{table.number}/view").json, [], []
        while table.view["goes_round"]:
            covers.append(table.view["pass_to"])
            if table.send("sit")["offers"]:
                woken.append(table.view["viewer"])
                table.send("move")
        assert covers == [0, 1, 2] * 2
        morning = table.send("sit")
        told = [line["seat"] for line in morning["entries"] if line["seat"] is not None]
        assert told == [0] * (0 in woken)
        asked.add(tuple(woken))
    assert len(asked) > 3


def test_a_note_that_only_those_who_are_woken_fill_in_does_not_point_them_out(tmp_path):
    state = opened(write(tmp_path / "g.py", WOKEN), 4)[1].start(0)
    for _ in range(2):
        state.carry_out(state.legal_actions()[0])
    farmer = state.factions.index("Farmer")
    assert state.facts(farmer)["marks"] == [None if n == farmer else "?" for n in range(4)]


def test_where_a_secret_mark_is_put_is_not_told(tmp_path):
    source = (
        SPIES.partition("    factions")[0]
        + """
    hidden = [Hidden(hands="seas", among=["ship"])]

    def set_up(self):
        self.seas = [[None] * 4 for _ in range(3)]

    def legal_actions(self):
        return [("help", None, n) for n in range(4)]

    def apply(self, action):
        self.seas[self.seat][action[2]] = "ship"
        self.finish() if self.round > 2 else self.next_seat()
"""
    )
    entries = Table(tmp_path, source, ("", "random", "random")).send("move")["entries"]
    assert entries[-1]["words"] == "The 3rd seat chooses help, with something that you cannot see."
