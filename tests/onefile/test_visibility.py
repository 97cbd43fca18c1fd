"""Moves that may be only pretended, and what `check` says of them, of peeks, notes and roles."""

import math

import pytest

from evenhand.engine.conformance import BrokenLawError
from evenhand.engine.streams import Stream
from evenhand.games import open_game
from evenhand.workflow.leaks import check_leaks
from evenhand.workflow.visibility import who_sees_what
from tests.driving import write

MASKS = """
from evenhand import Game, Hidden

class G(Game):
    player_counts, actions = [3], ["swap", "stay", "peek", "mark", "reveal"]
    hidden = [Hidden("masks"), Hidden("marked", among=[None, 0, 1, 2])]

    def set_up(self):
        self.masks, self.marked, self.last_marked = ["King", "Thief", "Judge"], None, None
        self.shuffle(self.masks)
        for seat in range(3):
            self.show_to(seat, self.masks, seat)

    def legal_actions(self):
        if self.marked is not None and self.round % 2 == 0:
            return ["reveal"]
        return [*{swaps}, "peek", *[("mark", n) for n in range(3) if self.round % 2]]

    def apply(self, action):
        masks, rival = self.masks, (self.seat + 1) % 3
        if action in ("swap", ("swap", None, True)):
            masks[self.seat], masks[rival] = masks[rival], masks[self.seat]
        elif action == "peek":
            self.show_to(self.seat, masks, self.seat)
        elif action == "reveal":
            self.last_marked, self.marked = self.marked, None
        elif action[0] == "mark":
            self.marked = action[1]
        self.finish() if self.round == 8 else self.next_seat()
"""
ONE_KIND, TWO_KINDS = '[("swap", None, True), ("swap", None, False)]', '["swap", "stay"]'


def masks(folder, swaps):
    game = open_game(str(write(folder / "g.py", MASKS.replace("{swaps}", swaps))))
    return game.ruleset(game.setup(3))


@pytest.mark.parametrize("choice", [0, 1])
@pytest.mark.parametrize(("swaps", "possible"), [(ONE_KIND, 3), (TWO_KINDS, 0)])
def test_a_swap_is_a_secret_only_if_it_is_of_one_kind_with_its_pretence(
    tmp_path, swaps, possible, choice
):
    state = masks(tmp_path, swaps).start(0)
    state.carry_out(state.legal_actions()[choice])
    guesses = [state.sample(1, Stream(n, "guess")).position.masks for n in range(60)]
    assert len({own[1] for own in guesses}) == (possible or 2 - choice)


def test_check_tells_of_peeks_notes_and_pretended_moves(tmp_path):
    assert {
        "In the set-up, only some seats are shown something of `masks`.",
        "In 'peek', only some seats are shown something of `masks`.",
        "What `marked` held comes out in `last_marked`, which all see.",
        "The others cannot tell whether 'swap' is real or only pretended.",
    } <= set(who_sees_what(masks(tmp_path, ONE_KIND), []))


def test_check_says_how_to_hide_which_of_two_kinds_was_chosen(tmp_path):
    said = [x for x in who_sees_what(masks(tmp_path, TWO_KINDS), []) if x.startswith("All see")]
    assert said == [
        "All see whether a seat chooses 'swap' or 'stay'. If they should not, make it one kind of "
        "action with True or False, as in ('swap', ..., False)."
    ]


MANOR = """
from evenhand import Factions, Game, Hidden, Public

class Player:
    def __init__(self, role):
        self.role, self.alive, self.coins = role, True, 0

class G(Game):
    player_counts, actions = [5], ["shoot", "inspect"]
    factions = Factions("Ghost", "Ghost", "Guest", "Guest", "Guest", secret=True)
    hidden, public = [Hidden(hands="players.role")], Public("shoot")

    def set_up(self):
        self.players = [Player(self.faction_of(seat)) for seat in range(5)]

    def legal_actions(self):
        return [(x, None, n) for x in self.actions for n in self.seats_left() if n != self.seat]

    def apply(self, action):
        rival = self.players[action[2]]
        if action[0] == "inspect":
            self.show_faction(self.seat, action[2])
            {more}
        elif rival.role != "Ghost":
            rival.alive = False
            self.eliminate(action[2])
        self.finish() if self.round == 3 else self.next_seat()
"""


def manor(folder, more=""):
    game = open_game(str(write(folder / "g.py", MANOR.replace("{more}", more))))
    return game.ruleset(game.setup(5))


def test_a_mark_of_who_is_out_is_no_leak_though_a_role_decides_it(tmp_path):
    check_leaks(ruleset := manor(tmp_path), math.inf)
    assert {
        "In 'inspect', only some seats are shown a seat's faction.",
        "Everyone sees `players.alive`, `players.coins` and 'score'.",
    } <= set(who_sees_what(ruleset, []))


def test_a_leak_is_still_found_in_a_game_with_elimination(tmp_path):
    with pytest.raises(BrokenLawError, match=r"players\.coins"):
        check_leaks(manor(tmp_path, 'rival.coins += rival.role == "Ghost"'), math.inf)
