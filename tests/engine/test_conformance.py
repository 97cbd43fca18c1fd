"""The conformance suite passes a sound game, and catches each way of breaking it."""

import itertools

import pytest

from evenhand.bots.uniform import RandomBot
from evenhand.engine import Pieces, Ruleset, SeenBy, Zone, details, pile_of
from evenhand.engine.bot import Bot
from evenhand.engine.conformance import BrokenLawError, check_fair_play, check_game
from evenhand.engine.log import SCORE, Words
from evenhand.engine.state import State
from evenhand.engine.streams import Stream

WORDS = Words("Points.")
GUESS = WORDS.action("guess", "Guess whether the top card is odd.")
EMPTY = WORDS.ending("empty", "The deck ran out.")
CARDS = 80


PIECES = Pieces("card", [str(card) for card in range(CARDS)])


def guessing(state):
    ruleset = Ruleset(WORDS, 2, False, state)
    ruleset.box = PIECES
    return ruleset


class Sound(State):
    """Players take turns to guess at the top card, for a point."""

    def set_up(self, seed):
        self.deck, self.shown = self.declare(Zone("deck", PIECES, SeenBy.NOBODY)), []
        self.deck.refill(pile_of([1] * CARDS))
        self.deck.shuffle(Stream(seed, "deck"))

    def list_actions(self, actions):
        actions.offer(GUESS, 0, 0)
        actions.offer(GUESS, 0, 1)

    def carry_out(self, action):
        self.shown.append(self.deck.draw())
        self.change(self.seat, SCORE, int(self.shown[-1] % 2 == details(action)[0]), GUESS)
        self.seat, self.round = 1 - self.seat, self.round + 1
        if not self.deck.size():
            self.finish(EMPTY)

    def facts(self, seat):
        return {"shown": self.shown.copy()}

    def loose_pieces(self):
        return [f"card: {card}" for card in self.shown]


def then(method, fault):
    """The sound game, but `fault(state, result)` follows each call of the method."""

    def broken(self, *arguments):
        result = getattr(Sound, method)(self, *arguments)
        fault(self, arguments[0] if method == "list_actions" else result)
        return result

    return type("Broken", (Sound,), {method: broken})


def instead(**methods):
    return type("Broken", (Sound,), methods)


def score_off_the_books(state, _):
    totals = state.totals
    totals[len(totals) - 1] += state.over


def peek(state, actions):
    for card in list(state.deck.items)[-5:]:
        actions.offer(GUESS, 0, card + 2)


def forge_a_row(state, _):
    if state.log is not None:
        state.log.write(state.round, 0, SCORE, 0, GUESS, 1, -5)


COUNTER = itertools.count(1)
FAULTS = {
    "had not ended": instead(carry_out=lambda state, action: None),
    "has no legal action": instead(list_actions=lambda state, actions: None),
    "offered twice": then("list_actions", lambda state, actions: actions.offer(GUESS, 0, 1)),
    "no description": instead(describe=lambda state, action: ""),
    "appeared or vanished": then("carry_out", lambda state, _: state.shown.pop()),
    "clone differs": then("clone", lambda state, twin: twin.shown.reverse()),
    "clone shares": then("clone", lambda state, twin: setattr(twin, "shown", state.shown)),
    "clone wrote to the log": then("clone", lambda state, twin: setattr(twin, "log", state.log)),
    "clones played alike": then(
        "clone", lambda _, twin: twin.deck.shuffle(Stream(next(COUNTER), ""))
    ),
    "sample changed `shown`, which seat": then("redeal", lambda state, _: state.shown.reverse()),
    "sample changed the number": then(
        "redeal", lambda state, _: state.deck.refill(pile_of([state.deck.size()]))
    ),
    "legal actions depend on facts hidden": then("list_actions", peek),
    "sample gives away": instead(redeal=lambda state, seat, stream: state.deck.shuffle(stream)),
    "outside the ledger": then("carry_out", score_off_the_books),
    "rows do not add up": then("carry_out", forge_a_row),
    "not logged": instead(apply=Sound.carry_out),
    "round went backwards": then("carry_out", lambda state, _: setattr(state, "round", state.seat)),
    "no declared ending": then("carry_out", lambda state, _: setattr(state, "end_reason", "?")),
}


class Scripted(Bot):
    def __init__(self, pick):
        super().__init__()
        self.pick = pick

    def choose(self, state, actions):
        return self.pick(state, actions)


@pytest.mark.parametrize("seed", range(3))
def test_a_sound_game_and_an_honest_bot_pass(seed):
    check_game(guessing(Sound), [RandomBot(), RandomBot()], seed)
    check_fair_play(guessing(Sound), RandomBot, seed)


@pytest.mark.parametrize("complaint", FAULTS)
def test_a_broken_game_is_caught(complaint):
    with pytest.raises(BrokenLawError, match=complaint):
        check_game(guessing(FAULTS[complaint]), [RandomBot(), RandomBot()], 1)


def test_an_illegal_choice_is_caught():
    with pytest.raises(BrokenLawError, match="chose an illegal action"):
        check_game(guessing(Sound), [Scripted(lambda *_: 63)] * 2, 1)


def test_a_bot_that_remembers_the_last_game_is_caught():
    moves = itertools.count()
    bot = Scripted(lambda state, actions: actions.at(int(next(moves) >= CARDS)))
    with pytest.raises(BrokenLawError, match="two different games"):
        check_game(guessing(Sound), [bot, bot], 1)


def test_a_bot_that_peeks_is_caught():
    def cheat():
        return Scripted(lambda state, actions: actions.at(state.deck.top() % 2))

    with pytest.raises(BrokenLawError, match="depends on hidden facts"):
        check_fair_play(guessing(Sound), cheat, 1)
