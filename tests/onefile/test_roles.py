"""Secret allies, sides, factions that are chosen or come from a table, and elimination."""

import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.conformance import check_game
from evenhand.engine.play import Batch
from evenhand.engine.streams import Stream
from evenhand.errors import InputError
from evenhand.games import open_game
from tests.driving import evenhand, query, write

CELL = """
from evenhand import Factions, Game, Hidden

class Player:
    def __init__(self, role):
        self.role = role

class Cell(Game):
    player_counts, actions = [4], ["point"]
    factions = Factions("Spy", "Mole", "Guard", "Guard", secret=True, {more})
    hidden = [Hidden(hands="players.role")]

    def set_up(self):
        self.players = [Player(self.faction_of(seat)) for seat in range(4)]
        self.seat = [one.role for one in self.players].index("Spy")

    def legal_actions(self):
        return [("point", None, seat) for seat in range(4) if seat != self.seat]

    def apply(self, action):
        self.finish(winner="Ring" if self.players[action[2]].role == "Mole" else "Guard")
"""
SIDES = 'sides={"Ring": ["Spy", "Mole"]}'
DRAFT = """
from evenhand import Column, Factions, Game, Table

class Draft(Game):
    actions = ["pick"]
    tables = [Table("clans", "The clans.", [Column("points", "number", "Its points.")])]
    factions = Factions(table="clans", chosen=True)

    def legal_actions(self):
        return [("pick", x) for x in self.components("clans") if x.name != self.faction_of(0)]

    def apply(self, action):
        self.set_faction(action[1])
        self.change("score", self.faction_of().points)
        self.finish() if self.seat else self.next_seat()
"""
GREEDY = """
    from evenhand import Bot

    class Greedy(Bot):
        def choose(self, view, actions):
            return max(actions, key=lambda action: action.component.points)
"""
CHAIRS = """
from evenhand import Game

class Chairs(Game):
    player_counts, actions = [4], ["go"]

    def set_up(self):
        self.order = []

    def legal_actions(self):
        return ["go"]

    def apply(self, action):
        self.order.append(self.seat)
        self.change("score", self.seat)
        for seat in {2: [3], 5: [1, 2]}.get(len(self.order), []):
            self.eliminate(seat)
        self.next_seat()
"""


def opened(path, players):
    game = open_game(str(path))
    return game, game.ruleset(game.setup(players))


@pytest.mark.parametrize(("knows", "rate"), [("", 1 / 3), (', knows={"Spy": ["Mole"]}', 1)])
def test_allies_find_each_other_only_if_they_are_told(tmp_path, knows, rate):
    game, ruleset = opened(write(tmp_path / "g.py", CELL.format(more=SIDES + knows)), 4)
    bots = [make_bot(game, ruleset, BotSpec("search", budget=60)) for _ in range(4)]
    check_game(ruleset, bots, 0)
    ends = [Batch(ruleset).play(seed, bots) for seed in range(120)]
    wins = [end.wins()[end.factions.index("Spy")] for end in ends]
    assert wins == [end.wins()[end.factions.index("Mole")] for end in ends]
    assert 2 * sum(wins) / 120 == pytest.approx(rate, abs=0 if rate == 1 else 0.13)


def test_a_seat_may_know_two_others_and_not_which_is_which(tmp_path):
    path = write(tmp_path / "g.py", CELL.format(more='knows={"Guard": ["Spy", "Mole"]}'))
    state = opened(path, 4)[1].start(0)
    guard = state.factions.index("Guard")
    guesses = {tuple(state.sample(guard, Stream(n, "guess")).factions) for n in range(30)}
    swapped = [{"Spy": "Mole", "Mole": "Spy"}.get(name, name) for name in state.factions]
    assert guesses == {tuple(state.factions), tuple(swapped)}
    assert state.facts(guard)["factions"].count("Mole or Spy") == 2


def test_a_faction_that_is_shown_is_remembered(tmp_path):
    state = opened(write(tmp_path / "g.py", CELL.format(more=SIDES)), 4)[1].start(0)
    state.position.show_faction(3, 1)
    of_the_second = [
        {state.sample(seat, Stream(n, "guess")).position.players[1].role for n in range(30)}
        for seat in (3, 2)
    ]
    assert of_the_second[0] == {state.factions[1]} != of_the_second[1]


def test_a_misspelt_ally_is_named(tmp_path):
    with pytest.raises(InputError, match=r"'Moll', which is no faction\. Did you mean 'Mole'"):
        open_game(str(write(tmp_path / "g.py", CELL.format(more='knows={"Spy": "Moll"}'))))


def test_the_report_names_the_sides_as_the_game_does(tmp_path):
    write(tmp_path / "g.py", CELL.format(more=SIDES))
    write(
        tmp_path / "s.yaml", "game: g.py\ngames: 600\nlineups: {all: [random]}\nnext_steps: false"
    )
    evenhand(tmp_path, "run")
    sql = "SELECT subject, estimate FROM findings WHERE metric = 'side_win_share'"
    assert dict(query(tmp_path, sql)) == pytest.approx({"Ring": 1 / 3, "Guard": 2 / 3}, abs=0.06)


def test_factions_from_a_table_are_drafted_and_their_pick_rates_reported(tmp_path):
    write(tmp_path / "g.py", DRAFT)
    write(tmp_path / "greedy.py", GREEDY)
    write(tmp_path / "clans.csv", "name,points\nElves,3\nOrcs,2\nGnomes,1")
    study = "game: g.py\ngames: 40\nlineups: {all: [greedy.py]}\nnext_steps: false\nimpact: false"
    write(tmp_path / "s.yaml", study)
    assert "Games with the least picked faction" in evenhand(tmp_path, "run").stdout
    sql = "SELECT DISTINCT seat, faction, score FROM seats JOIN seat_roles USING (game_id, seat)"
    assert sorted(query(tmp_path, sql)) == [(0, "Elves", 3), (1, "Orcs", 2)]
    sql = "SELECT subject, estimate FROM findings WHERE metric = 'faction_pick_rate'"
    assert dict(query(tmp_path, sql)) == {"Elves": 1, "Orcs": 1, "Gnomes": 0}


def test_places_go_by_who_lasted_and_then_by_score(tmp_path):
    game, ruleset = opened(write(tmp_path / "g.py", CHAIRS), 4)
    end = check_game(ruleset, [make_bot(game, ruleset, BotSpec("random"))] * 4, 0)
    assert end.position.order == [0, 1, 2, 0, 1]
    assert (end.ranks(), end.round, end.end_reason) == ([1, 2, 2, 4], 2, "last one left")


VILLAGE = """
from evenhand import Factions, Game, Hidden

class Village(Game):
    player_counts, actions = [6], ["kill", "heal", "hang"]
    factions = Factions(
        "Wolf", "Wolf", "Doctor", *["Farmer"] * 3, secret=True, knows={"Wolf": "Wolf"},
        sides={"Town": ["Doctor", "Farmer"]},
    )
    hidden = [Hidden("victim", among=[None, *range(7)])]

    def living(self, role):
        return [seat for seat in self.seats_left() if self.faction_of(seat) == role]

    def set_up(self):
        self.victim, self.phase, self.seat = None, "kill", self.living("Wolf")[0]

    def legal_actions(self):
        return [(self.phase, None, seat) for seat in self.seats_left()]

    def apply(self, action):
        self.victim = self.victim if self.phase == "heal" else action[2]
        if self.phase == "kill" and self.living("Doctor"):
            self.phase, self.seat = "heal", self.living("Doctor")[0]
            return
        if action != ("heal", None, self.victim):
            self.eliminate(self.victim)
        if not self.living("Wolf") or len(self.living("Wolf")) == len(self.seats_left()):
            return
        if self.phase == "hang":
            return self.set_up()
        self.phase, self.seat = "hang", self.seats_left()[0]
"""


def test_a_night_keeps_its_secrets_and_no_guess_is_of_a_game_that_would_be_over(tmp_path):
    path = write(tmp_path / "g.py", VILLAGE)
    assert "OK" in evenhand(tmp_path, "check", "g.py").stdout
    game, ruleset = opened(path, 6)
    for seed in range(20):
        state, luck = ruleset.start(seed), Stream(seed, "moves")
        state.carry_out(state.legal_actions()[3])
        knows = [state.facts(seat)["victim"] == 3 for seat in range(6)]
        assert knows == [name == "Wolf" for name in state.factions]
        while not state.over:
            assert state.sample(state.seat, luck).position.living("Wolf")
            state.carry_out((legal := state.legal_actions())[luck.below(len(legal))])
    bots = [make_bot(game, ruleset, BotSpec("search", budget=40)) for _ in range(6)]
    assert Batch(ruleset).play(0, bots).end_reason == "last one left"


NIGHT = """
from evenhand import Factions, Game, Hidden

class Player:
    def __init__(self):
        self.notes = {notes}

class Night(Game):
    player_counts, actions = [4], ["guard", "look", "sleep"]
    factions = Factions("Guard", "Seer", "Farmer", "Farmer", secret=True)
    hidden = [
        Hidden("guarded", among=[None, *range(4)]), Hidden(hands="players.notes", among=range(4))
    ]

    def set_up(self):
        self.players, self.guarded = [Player() for _ in range(4)], None

    def legal_actions(self):
        kind = {{"Guard": "guard", "Seer": "look"}}.get(self.faction_of(), "sleep")
        return [(kind, None, seat) for seat in range(4)]

    def apply(self, action):
        kind, _, seat = action
        if kind == "guard":
            self.guarded = seat
        if kind == "look":
            {note}
        if self.seat == 3:
            self.guarded = None
        self.finish() if self.round > 3 else self.next_seat()
"""


def test_a_hidden_list_that_grows_for_one_role_is_refused(tmp_path):
    source = NIGHT.format(notes="[]", note="self.players[self.seat].notes.append(seat)")
    write(tmp_path / "g.py", source)
    said = evenhand(tmp_path, "check", "g.py", status=2).stderr
    assert "`self.players.notes` changes with" in said
    assert "keep its length the same" in said


def test_the_seat_whose_move_clears_a_secret_note_cannot_tell_who_writes_it_next(tmp_path):
    source = NIGHT.format(notes="[0]", note="self.players[self.seat].notes[0] = seat")
    ruleset = opened(write(tmp_path / "g.py", source), 4)[1]
    for seed in range(12):
        state = ruleset.start(seed)
        while not state.over:
            assert state.facts(3)["guarded"] == "?" or state.factions[3] == "Guard"
            state.carry_out(state.legal_actions()[1])


def test_check_does_not_blame_the_rules_for_a_turn_that_no_such_role_would_have(tmp_path):
    offer = "        return [(self.phase, None, seat)"
    never = '        if self.phase != "hang" and self.faction_of() == "Farmer":\n'
    write(tmp_path / "g.py", VILLAGE.replace(offer, f'{never}            return ["nap"]\n{offer}'))
    assert "OK" in evenhand(tmp_path, "check", "g.py").stdout


@pytest.mark.parametrize(
    ("hidden", "first", "step", "said"),
    [
        ("", "[0] * 6", "self.notes[self.seat] += 1", "`self.notes` changes with a secret faction"),
        (
            ', Hidden(hands="notes", among=[True])',
            "[{} for _ in range(6)]",
            "self.notes[self.seat][action[2]] = True",
            "a move adds a key to `notes`",
        ),
    ],
)
def test_a_mark_that_the_last_to_wake_leaves_is_refused(tmp_path, hidden, first, step, said):
    source = VILLAGE.replace("range(7)])]", f"range(7)]){hidden}]")
    source = source.replace("set_up(self):", f"set_up(self):\n        self.notes = {first}")
    healing = f'apply(self, action):\n        if self.phase == "heal": {step}'
    write(tmp_path / "g.py", source.replace("apply(self, action):", healing))
    assert said in evenhand(tmp_path, "check", "g.py", status=2).stderr
