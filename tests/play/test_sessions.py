import json
import random
from datetime import date

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.cli import evenhand as command
from evenhand.engine import Stream
from evenhand.errors import InputError
from evenhand.lab import game_names
from evenhand.loading import importer
from evenhand.pages.people import parting
from evenhand.play.lobby import tables
from evenhand.play.server import application
from evenhand.play.session import Session
from evenhand.play.venue import Venue
from evenhand.workflow.planning import read_studies
from tests.driving import write
from tests.learning.games import NOUGHTS

# Each takes a number, three times. Taking 3 is worth most, so that is what the bot would do.
TAKING = """
from evenhand import Game

class Taking(Game):
    actions = ["low", "high"]

    def set_up(self):
        self.turns = 0

    def legal_actions(self):
        return [("low", 1), ("high", 3)]

    def apply(self, action):
        self.change("score", action[1])
        self.turns += 1
        self.finish() if self.turns == 6 else self.next_seat()
"""
# Each puts a card from hand face down, and then both bid at once.
SECRETS = """
from evenhand import Game, Hidden, Public, Sealed

class Secrets(Game):
    actions = ["bury", "show", "bid"]
    hidden = [Hidden("pile", hands="hands")]
    sealed, public = Sealed("bid"), Public("show")

    def set_up(self):
        self.hands, self.pile, self.bids = [["Ant", "Bee"], ["Cat", "Dog"]], [], 0

    def legal_actions(self):
        hand = self.hands[self.seat]
        if hand:
            return [("bury" if hand[1:] else "show", card) for card in hand]
        return [("bid", 71), ("bid", 72)]

    def apply(self, action):
        if action[0] == "bid":
            self.bids += 1
        else:
            self.hands[self.seat].remove(action[1])
            self.pile += [action[1]] * (action[0] == "bury")
        self.finish() if self.bids == 4 else self.next_seat()
"""
CUPS = """
from evenhand import Game, Hidden

class Cups(Game):
    actions = ["reroll", "write", "bid"]
    hidden = [Hidden(hands="dice", among=range(1, 7))]

    def set_up(self):
        self.dice = [[2, 5], [1, 1]]

    def legal_actions(self):
        anything = [(kind, n) for kind in ("write", "bid") for n in range(1, 7)]
        return [("reroll", die) for die in sorted(set(self.dice[self.seat]))] + anything

    def apply(self, action):
        dice = self.dice[self.seat]
        if action[0] == "reroll":
            dice[dice.index(action[1])] = self.roll()
        dice += [action[1]] * (action[0] == "write")
        self.finish() if self.round > 1 else self.next_seat()
"""


class Table:
    def __init__(self, folder, rules=TAKING, seats=("", "standard"), study="game: g.py"):
        write(folder / "g.py", rules)
        self.folder, self.study = folder, write(folder / "a.yaml", study)
        self.venue = Venue(self.study, folder / "results")
        self.client = application(self.venue).test_client()
        wish = {"variant": "baseline", "seats": list(seats), "deal": 1}
        self.number = self.client.post("/games", json=wish).json["number"]
        self.view = self.client.get(f"/games/{self.number}/view").json

    def restart(self):
        importer.forget_loaded_files()
        self.venue = Venue(self.study, self.folder / "results")
        self.client = application(self.venue).test_client()
        self.view = self.client.get(f"/games/{self.number}/view").json

    def post(self, verb, **order):
        order = {"revision": self.view["revision"], **order}
        return self.client.post(f"/games/{self.number}/{verb}", json=order)

    def send(self, verb, choice=0):
        self.view = self.post(verb, choice=choice).json
        while self.view["decider"] is not None and not (self.view["offers"] or self.view["fault"]):
            self.view = self.post("advance").json
        return self.view

    def finish(self):
        while not self.view["outcome"]:
            self.send("move")

    def stored(self):
        return self.venue.files()[self.number].read_bytes()

    def record(self):
        return read_studies([self.study], None, self.folder / "results")["a"]


def test_an_illegal_or_repeated_move_changes_nothing(tmp_path):
    table = Table(tmp_path)
    first = table.view["revision"]
    table.send("move")
    stored = table.stored()
    for order in ({"choice": 2}, {"choice": -1}, {}, {"choice": 0, "revision": first}):
        assert table.post("move", **order).status_code == 409
    assert table.post("move", choice="0").status_code == 400
    assert table.client.get("/games/1/replay").status_code == 409
    assert table.client.get("/games/2/view").status_code == 404
    assert table.stored() == stored


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_and_hosts_are_refused(tmp_path, headers):
    table = Table(tmp_path)
    stored, order = table.stored(), {"revision": 0, "choice": 0}
    assert table.client.post("/games/1/move", json=order, headers=headers).status_code in (400, 403)
    assert table.client.get("/games/1/view", headers=headers).status_code in (400, 403)
    assert table.client.post("/games/1/move", data=json.dumps(order)).status_code == 415
    assert table.stored() == stored


@pytest.mark.parametrize(
    ("wish", "said"),
    [
        ({"seats": ["standard", "random"]}, "Give one of them to a person"),
        ({"seats": ["", "standerd"]}, "Did you mean 'standard'"),
        ({"seats": [""] * 3}, "not for 3 players"),
        ({"variant": "x"}, "unknown variant"),
        ({"deal": -1}, "A deal is a whole number"),
    ],
)
def test_a_game_that_cannot_be_set_up_is_refused(tmp_path, wish, said):
    table = Table(tmp_path)
    reply = table.client.post("/games", json={"variant": "baseline", "seats": ["", ""], **wish})
    assert said in reply.json["refused"]
    assert list(table.venue.files()) == [1]


def test_the_report_counts_where_people_and_the_bot_part(tmp_path):
    table = Table(tmp_path)
    table.finish()
    assert table.view["outcome"]["headline"] == "The 2nd seat wins, 9 to 3."
    record = table.record()
    assert [(play.scores, play.wins) for play in record.playtests] == [([3, 9], [0, 1])]
    assert not record.playtests_of_people
    answer = parting(record)
    assert "in 0% of 3 decisions. They chose ‘low’ more often: 3 times to its 0." in answer.caption
    assert answer.rows == [["low", "3", "3", "0"], ["high", "3", "0", "3"]]


@pytest.mark.parametrize("verb", ["undo", "hint"])
def test_a_game_with_help_is_no_playtest(tmp_path, verb):
    table = Table(tmp_path)
    table.send("move")
    view = table.send(verb)
    assert (view["scores"], view["hint"]) == (([0, 0], None) if verb == "undo" else ([1, 3], 1))
    table.finish()
    assert not table.record().playtests
    assert "used undo or a hint: game 1" in table.record().readings[-1]


def test_a_game_of_earlier_rules_is_no_playtest(tmp_path):
    table = Table(tmp_path)
    table.finish()
    write(table.study, "game: g.py\nrules: {starting_score: 2}")
    assert not table.record().playtests
    assert "other rules or components: game 1" in table.record().readings[-1]


def test_the_lobby_and_the_end_say_truly_whether_a_game_is_a_playtest(tmp_path):
    table = Table(
        tmp_path,
        TAKING.replace("    actions", "    player_counts = [2, 3]\n    actions"),
        study="game: g.py\nplayers: 2",
    )
    (two, with_two), (three, with_three) = tables(table.venue)["baseline"]
    assert (two, three) == (2, 3)
    assert ["counts as" in said for said in with_two + with_three] == [True, True, False, False]
    assert ["not compared" in said for said in with_two] == [False, True]
    table.finish()
    assert "counts as a playtest" in table.view["verdict"]
    listed = " ".join(table.client.get("/").text.split())
    assert f"{date.today():%B %Y}" in listed
    assert "with a person and standard.<br> The 2nd seat won. The scores were 3 and 9." in listed
    write(table.study, "game: g.py\nplayers: 2\nrules: {starting_score: 2}")
    assert "no playtest" in table.client.get("/games/1/view").json["verdict"]


def test_a_damaged_saved_game_is_named(tmp_path):
    table = Table(tmp_path)
    table.venue.files()[1].write_bytes(table.stored()[:-9])
    with pytest.raises(InputError, match=r"1\.json: is no saved game"):
        table.record()
    assert "is no saved game" in table.client.get("/").text


@pytest.mark.parametrize("fault", ["1 / 0", "raise SystemExit"])
def test_an_error_in_the_rules_shows_its_line_and_keeps_the_game(tmp_path, fault):
    broken = TAKING.replace(
        "self.turns += 1", f"self.turns += 1\n        if self.turns == 4: {fault}"
    )
    table = Table(tmp_path, broken, seats=("", "random"))
    view = table.send("move")
    while not view["fault"]:
        view = table.send("move")
    assert 'g.py", line 15' in view["fault"]
    assert fault in view["fault"]
    kept = json.loads(table.stored())["moves"]
    assert 0 < len(kept) < 4
    write(tmp_path / "g.py", TAKING)
    assert not table.send("retry")["fault"]
    table.finish()
    assert json.loads(table.stored())["moves"][: len(kept)] == kept


def test_moves_that_new_rules_forbid_can_be_undone(tmp_path):
    table = Table(tmp_path)
    table.send("move", 1)
    table.send("move", 0)
    write(tmp_path / "g.py", TAKING.replace('("low", 1)', '("low", 2)'))
    assert "Move 3 of this game, 'chooses low 1', is not legal" in table.send("retry")["fault"]
    assert table.send("undo")["scores"] == [3, 3]


def test_a_fault_that_only_looking_ahead_meets_blocks_no_move(tmp_path):
    table = Table(tmp_path, TAKING.replace("== 6", "== 6 + 0 // (5 - self.turns)"), seats=("", ""))
    assert not table.send("move")["fault"]


def test_undo_takes_back_one_turn_though_the_rules_were_edited(tmp_path):
    table = Table(tmp_path)
    table.send("move")
    table.send("move")
    write(tmp_path / "g.py", TAKING.replace("== 6", "== 8"))
    view = table.send("undo")
    assert (view["fault"], view["scores"]) == ("", [1, 3])


def test_a_new_game_has_the_rules_as_they_now_are(tmp_path):
    table = Table(tmp_path)
    write(tmp_path / "g.py", TAKING.replace('("low", 1)', '("low", 2)'))
    table.client.post("/games", json={"variant": "baseline", "seats": ["", ""]})
    assert table.client.get("/games/2/view").json["offers"][0]["words"] == "Low 2"


@pytest.mark.parametrize(
    ("move", "board", "told"),
    [
        ("Reroll 2", "", "chooses reroll, with something that you cannot see"),
        ("Reroll 2", "public = ['reroll']", "chooses reroll 2"),
        ("Write 4", "", "chooses write, with something that you cannot see"),
        ("Bid 2", "", "chooses bid 2"),
    ],
)
def test_a_number_is_secret_only_if_it_is_that_of_a_hidden_die(tmp_path, move, board, told):
    own = f"from evenhand.tabletop import Board\nclass Mine(Board):\n {board or 'pass'}"
    write(tmp_path / "reports/g/board.py", own)
    table = Table(tmp_path, CUPS, seats=("", ""))
    offers = {offer["words"]: offer["pieces"] for offer in table.send("sit")["offers"]}
    assert (offers["Reroll 2"], offers["Bid 2"]) == ([["/0/1/0"]], [])
    table.send("move", list(offers).index(move))
    assert table.send("sit")["entries"][-1]["words"] == f"The 1st seat {told}."


def test_people_who_share_the_screen_are_not_told_each_others_secrets(tmp_path):
    table = Table(tmp_path, SECRETS, seats=("", ""))

    def turn(seat):
        assert (table.view["pass_to"], table.view["parts"], table.view["entries"]) == (seat, [], [])
        assert table.post("move", choice=0).status_code == 409
        shown = json.dumps([table.send("sit")[key] for key in ("parts", "entries")])
        table.send("move")
        return shown

    assert "Cat" not in turn(0)
    second = turn(1)
    assert "Cat" in second
    assert "Ant" not in second
    assert "Bee" not in second
    assert "Cat" not in turn(0)
    assert "chooses show Bee" in turn(1)
    turn(0)
    assert "71" not in turn(1)
    assert turn(0).count("chooses bid 71") == 2


@pytest.fixture(scope="module", params=game_names())
def venue(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("play")
    return Venue(write(folder / "a.yaml", f"game: {request.param}\nplayers: 3"), folder / "results")


@settings(max_examples=2)
@given(deal=st.integers(0, 1000))
def test_what_a_person_is_shown_owes_nothing_to_hidden_facts(venue, deal):
    session, luck = (
        Session(venue, venue.new_game("baseline", ["random", "", "random"], deal)),
        random.Random(deal),
    )
    game, told = session.game, []
    while not game.state.over and len(told) < 400:
        real, shown = game.state, game.draw(1)
        game.state = real.sample(1, Stream(deal, "test", len(told)))
        assert game.draw(1) == shown
        game.state = real
        session.log.apply(luck.choice(real.legal_actions()))
        told.append(session.log.entries[1][-1])
    assert not game.fault
    hidden = [
        row.key
        for t in ("mayoral_cards", "vote_tiles")
        for row in game.ruleset.setup.tables.get(t, [])
    ]
    for entry in (entry for entry in told[:-1] if entry.seat != 1):
        assert not any(name in repr(entry) for name in hidden)


def test_a_game_is_played_in_the_terminal_and_taken_up_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "g.py", NOUGHTS)
    play = ["play", "g.py", "--terminal"]
    said = CliRunner().invoke(command, play, input="person\nperson\n-1\n1\n99\n3\nquit\n").output
    assert "That is not one of the legal moves." in said
    assert "Game 1 is saved." in said
    said = CliRunner().invoke(command, play, input="1\nmark 1\n1\n2\n1\n").output
    assert "The 1st seat wins, 1 to 0." in said
