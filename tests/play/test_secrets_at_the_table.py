"""Nothing that the table sends holds a secret."""

import json
import textwrap

import pytest

from evenhand.play.move_log import MoveLog
from evenhand.tabletop.stepwise import Stepwise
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
    sent = json.dumps(replies)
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
            assert not table.view["can_undo"]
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


HANDS = """
from evenhand import Game, Hidden

class Hands(Game):
    player_counts, actions = [3], ["give"]
    hidden = [Hidden("deck", "pot", hands=["hands", "kept"])]

    def set_up(self):
        self.deck, self.pot, self.shown = ["Ant", "Bee", "Cat"] * 9, [], []
        self.shuffle(self.deck)
        self.hands = [[self.deck.pop(), self.deck.pop()] for _ in range(3)]
        self.kept = [[], [], []]

    def legal_actions(self):
        return {options}

    def apply(self, action):
        hand, is_last = self.hands[self.seat], self.seat == 2
{step}
        self.finish() if self.round > 3 else self.next_seat()
"""
LOOK = "self.show_to(2, self.hands[0])"
CARDS = '[("give", card) for card in sorted(set(self.hands[self.seat]))]'
GIVE = "hand.remove(action[1])\n{}.append(action[1])\nhand.append(self.deck.pop())\nif is_last: {}"
SECRET_STEPS = {
    "a pot that is shuffled and shown": GIVE.format(
        "self.pot", "self.shuffle(self.pot); self.shown, self.pot = self.pot, []"
    ),
    "a pot that is sorted and shown": GIVE.format(
        "self.pot", "self.shown, self.pot = sorted(self.pot), []"
    ),
    "a like card that the viewer is dealt": GIVE.format(
        "self.kept[self.seat]", "self.hands[0].append(self.deck.pop())"
    ),
}


def hands_game(options, step):
    return HANDS.format(options=options, step=textwrap.indent(step, " " * 8))


@pytest.mark.parametrize("case", SECRET_STEPS)
def test_a_card_that_is_put_away_is_not_named_though_its_like_is_then_seen(tmp_path, case):
    table = Table(tmp_path, hands_game(CARDS, SECRET_STEPS[case]), ("", "random", "random"))
    for deal in range(8):
        wish = {"variant": "baseline", "seats": ["", "random", "random"], "deal": deal}
        table.number = table.client.post("/games", json=wish).json["number"]
        table.view = table.client.get(f"/games/{table.number}/view").json
        view = [table.send("move") for _ in range(3)][-1]
        told = {line["words"][13:] for line in view["entries"] if line["seat"]}
        assert told == {"chooses give, with something that you cannot see."}
        assert "pot" not in case or any(part.get("title") == "Shown" for part in view["parts"])


def test_a_bystander_cannot_tell_a_swap_from_a_pretence(tmp_path):
    swap = "if action[2]: hand[0], self.hands[1][0] = self.hands[1][0], hand[0]"
    source = hands_game('[("give", None, True), ("give", None, False)]', swap)
    source = source.replace(
        "self.kept = [[], [], []]", "self.kept = [[], [], []]\n" + " " * 8 + LOOK
    )
    game, ruleset = opened(write(tmp_path / "g.py", source), 3)
    for seed in range(12):
        seen = []
        for choice in (0, 1):
            table = Stepwise(game, ruleset, None, seed, ["a seat"] * 3)
            log = MoveLog(table, [2], True)
            log.apply(table.state.legal_actions()[choice])
            seen.append((log.entries[2], table.draw(2), table.state.facts(2)))
        assert seen[0] == seen[1]
        assert len(seen[0][2]["remembered"]) == 2
