"""Games with a secret whose right figure is known, and the leaks that `check` refuses."""

import textwrap
from collections import Counter

import pytest

from evenhand.bots.roster import BotSpec, make_bot
from evenhand.engine.conformance import BrokenLawError, check_game
from evenhand.engine.log import SCORE
from evenhand.engine.play import Batch
from evenhand.engine.streams import Stream
from evenhand.games import open_game
from evenhand.onefile.probing import random_actions
from evenhand.workflow.leaks import check_leaks
from evenhand.workflow.open_decks import shuffled_and_open
from tests.driving import evenhand, query, write

# After the moves in `steps`, the first seat names a number.
GAME = """
from evenhand import Factions, Game, Hidden, Public

class Player:
    def __init__(self, card):
        self.hand = [card]

class G(Game):
    player_counts, actions, ledgers = [2, 3, 4], ["step", "name"], ["coins"]
    {declared}

    def set_up(self):
        self.deck, self.steps = [1, 2, 3, 4], {steps}
        self.shuffle(self.deck)
{set_up}

    def legal_actions(self):
        return {options} if self.steps else [("name", None, n) for n in range(1, 5)]

    def apply(self, action):
        if self.steps:
            self.steps -= 1
{step}
            self.seat = self.seat if self.steps else 0
        else:
            self.change("score", 10 * (action[2] == {truth}), seat=0)
            self.finish()
"""
DECK, HANDS = 'hidden = [Hidden("deck")]', 'hidden = [Hidden("deck", hands="hands")]'
DEAL = "self.hands = [[self.deck.pop()] for _ in range(self.players)]"
SCORED = f'{DEAL}\nfor n, own in enumerate(self.hands): self.change("coins", own[0], seat=n)'
RIVALS = "self.hands[1][0]"
TIERS = "self.deck = [self.deck, [11, 12], [21, 22]]\nfor own in self.deck: self.shuffle(own)"
PEOPLE = "self.players = [Player(self.deck.pop()) for _ in range(self.players)]"
STACK = "rich = [3]\nself.deck.remove(3)\nself.shuffle(rich)\nself.deck = self.deck + rich"
GRID = "self.grid = {(n, 0): self.deck.pop() for n in range(4)}"
FORTUNE_TELLER = """
    from evenhand import Bot

    class Teller(Bot):
        def choose(self, view, actions):
            gains = {a: sum(view.after(a).total("score") for _ in range(6)) for a in actions}
            return max(actions, key=lambda action: (gains[action], self.random.random()))
"""


def game_file(folder, declared, set_up="", truth="self.deck[-1]", step="", options='["step"]'):
    source = GAME.format(
        declared=declared, truth=truth, options=options, steps=5 * bool(step),
        set_up=textwrap.indent(set_up, " " * 8), step=textwrap.indent(step, " " * 12),
    )  # fmt: skip
    return write(folder / "g.py", source)


def opened(path, players=2):
    game = open_game(str(path))
    return game, game.ruleset(game.setup(players))


def checked(path, players=2):
    game, ruleset = opened(path, players)
    shuffled_and_open(ruleset)
    check_leaks(ruleset, 0)
    return game, ruleset


def once(step):
    return "if not self.steps:\n" + textwrap.indent(step, "    ")


CASES = {
    "tiers": ((DECK, TIERS, "self.deck[0][-1]"), 3, 1 / 4),
    "tiers, with fewer seats": ((DECK, TIERS, "self.deck[0][-1]"), 2, 1 / 4),
    "boxed": ((DECK, "box = self.deck.pop()", "10 - sum(self.deck)"), 2, 1 / 4),
    "boxed in play": ((DECK, "", "10 - sum(self.deck)", once("self.deck.pop()")), 2, 1 / 4),
    "grid": (('hidden = [Hidden("grid")]', GRID, "self.grid[2, 0]"), 2, 1 / 4),
    "peeked grid": (
        (
            'hidden = [Hidden("grid")]',
            f"{GRID}\nself.show_to(0, self.grid, (2, 0))",
            "self.grid[2, 0]",
        ),
        2,
        1,
    ),
    "stacked": ((DECK, STACK), 2, 1),
    "objects": (
        ('hidden = [Hidden("deck", hands="players.hand")]', PEOPLE, "self.players[1].hand[0]"),
        2,
        1 / 3,
    ),
    "two names": (
        (HANDS, f"{PEOPLE}\nself.hands = [x.hand for x in self.players]", RIVALS),
        2,
        1 / 3,
    ),
    "secret ledger": ((f'{HANDS[:-1]}, Hidden(ledgers="coins")]', SCORED, RIVALS), 2, 1 / 3),
    "passed on": (
        (HANDS, DEAL, RIVALS, once("self.hands = self.hands[-1:] + self.hands[:-1]")),
        3,
        1,
    ),
    "copied on": (
        (HANDS, DEAL, RIVALS, once("self.hands = [[*self.hands[n - 1]] for n in range(3)]")),
        3,
        1,
    ),
    "taken face up": (
        (
            HANDS,
            "self.hands, self.market = [[], []], [self.deck.pop()]",
            RIVALS,
            once("self.hands[1].append(self.market.pop())"),
        ),
        2,
        1,
    ),
    "picked by a roll": (
        (
            HANDS,
            "self.hands, self.deck = [[], []], [1, 2, 3, 4]",
            RIVALS,
            once("self.hands[1].append(self.deck.pop(self.roll(4) - 1))"),
        ),
        2,
        1 / 4,
    ),
}


@pytest.mark.parametrize("bot", ["search", "teller.py"])
@pytest.mark.parametrize("case", CASES)
def test_a_bot_names_a_card_as_often_as_a_person_could(tmp_path, case, bot):
    (parts, players, rate), teller = CASES[case], write(tmp_path / "teller.py", FORTUNE_TELLER)
    game, ruleset = checked(game_file(tmp_path, *parts), players)
    spec = BotSpec(bot, budget=60) if bot == "search" else BotSpec(str(teller))
    bots = [make_bot(game, ruleset, spec) for _ in range(players)]
    check_game(ruleset, bots, 0)
    hits = sum(Batch(ruleset).play(seed, bots).total(0, SCORE) for seed in range(200)) / 2000
    assert hits == pytest.approx(rate, abs=0 if rate == 1 else 0.1)


@pytest.mark.slow
@pytest.mark.parametrize("case", ["tiers", "secret ledger", "passed on", "boxed"])
def test_so_does_a_bot_that_has_learnt_the_game(tmp_path, case):
    parts, players, rate = CASES[case]
    game_file(tmp_path, *parts)
    study = f"game: g.py\nplayers: {players}\ngames: 300\nnext_steps: false\n"
    write(tmp_path / "s.yaml", study + "learn: {games: 20000}\nlineups: {all: [learned]}")
    evenhand(tmp_path, "run")
    ((hits,),) = query(tmp_path, "SELECT avg(score) / 10 FROM seats WHERE seat = 0")
    assert hits == pytest.approx(rate, abs=0.03 if rate == 1 else 0.09)


ROLES = 'factions = Factions("Spy", "Guard", "Guard", "Guard", secret=True)'
LONG_DECK = "self.deck = list(range(20))\nself.shuffle(self.deck)"
DRAW_AND_SCORE = 'self.hands[1].append(self.deck.pop())\nself.change("coins", self.hands[1][-1])'
LEAKS = {
    "a score": ((HANDS, SCORED), 'Hidden(ledgers=["coins"])', "coins"),
    "a sum": ((HANDS, f"{DEAL}\nself.sums = [sum(x) for x in self.hands]"), "`self.sums`", "sums"),
    "the top card": ((DECK, "self.top = self.deck[-1]"), "`self.top`", "top"),
    "a score in play": (
        (HANDS, f"{LONG_DECK}\n{DEAL}", "0", DRAW_AND_SCORE),
        "the ledger 'coins' changes with a piece in `hands`",
        "coins",
    ),
    "an open deck": (("", LONG_DECK, "0", "self.deck.pop()"), 'add Hidden("deck")', "deck"),
    "a deck that is read in turn": (
        ("", LONG_DECK, "0", 'self.change("coins", self.deck[5 - self.steps])'),
        'add Hidden("deck")',
        "deck",
    ),
    "open hands": ((DECK, DEAL), 'add Hidden(hands="hands")', "hands"),
    "a rolled secret": (
        ('hidden = [Hidden("deck", "code")]', "self.code = [self.roll()]"),
        "among=",
        "code",
    ),
    "a role": (
        (ROLES, "self.roles = [self.faction_of(n) for n in range(self.players)]"),
        "`self.roles` changes with a secret faction",
        "roles",
    ),
}


@pytest.mark.parametrize("case", LEAKS)
def test_a_leak_is_refused_with_the_line_to_add_unless_it_is_meant(tmp_path, case):
    (declared, *parts), advice, name = LEAKS[case]
    with pytest.raises(BrokenLawError) as refusal:
        checked(game_file(tmp_path, declared, *parts))
    assert advice in str(refusal.value)
    assert f'public = Public("{name}")' in str(refusal.value)
    checked(game_file(tmp_path / "meant", f'{declared}\n    public = Public("{name}")', *parts))


def test_check_says_what_each_seat_sees(tmp_path):
    game_file(tmp_path, f'{HANDS[:-1]}, Hidden(ledgers="coins")]', SCORED, RIVALS)
    said = evenhand(tmp_path, "check", "g.py").stdout
    assert said.partition("What the seats can see:\n")[2].split("\n    ") == [
        "    Nobody sees into `deck`.",
        "Each seat sees only its own part of `hands`.",
        "Each seat sees only its own 'coins'.",
        "Everyone sees `steps` and 'score'.\n",
    ]


def test_a_hand_on_an_object_is_given_its_name(tmp_path):
    game_file(tmp_path, HANDS, PEOPLE)
    assert '"players.hand"' in evenhand(tmp_path, "check", "g.py", status=2).stderr


def test_a_seat_knows_how_many_of_a_hand_came_from_each_pile(tmp_path):
    deal = "self.high = [11, 12, 13, 14]\nself.shuffle(self.high)\nself.hands = [[], [], []]"
    draw = "if self.steps < 2:\n    for own in self.hands[1:]:"
    draw += "\n        own.append((self.high if self.steps else self.deck).pop())"
    path = game_file(tmp_path, 'hidden = [Hidden("deck", "high", hands="hands")]', deal, "0", draw)
    state = opened(path, 3)[1].start(0)
    for _ in range(5):
        state.carry_out(state.legal_actions()[0])
    guesses = [state.sample(0, Stream(n, "guess")).position.hands[1] for n in range(100)]
    assert {tuple(sorted(card > 10 for card in hand)) for hand in guesses} == {(False, True)}
    assert len({tuple(sorted(hand)) for hand in guesses}) > 12  # Of 16.


PICNIC = """
from evenhand import Game, Hidden, Sealed

class Picnic(Game):
    player_counts, actions, sealed = [3, 4, 5], ["pick"], Sealed("pick")
    hidden = [Hidden("deck", "spoilt", hands="hands")]

    def set_up(self):
        self.deck, self.spoilt, self.picked = list("AAAABBBCCD" * 6), [], []
        self.shuffle(self.deck)
        self.deal()

    def deal(self):
        self.hands = [[self.deck.pop() for _ in range(4)] for _ in range(self.players)]

    def legal_actions(self):
        return [("pick", card) for card in self.hands[self.seat]]

    def apply(self, action):
        self.picked.append(self.hands[self.seat].pop(self.hands[self.seat].index(action[1])))
        self.next_seat()
        if not self.seat and self.hands[0][1:]:
            self.hands = self.hands[1:] + self.hands[:1]
        elif not self.seat:
            {leftovers}
            self.finish() if self.round > 8 else self.deal()
"""


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize(
    "leftovers",
    ["pass", "self.spoilt += [x.pop() for x in self.hands]", "self.picked += self.hands[0]"],
)
def test_a_new_deal_is_unknown_though_it_has_cards_like_the_last(tmp_path, players, leftovers):
    _, ruleset = checked(write(tmp_path / "g.py", PICNIC.format(leftovers=leftovers)), players)
    for seed in range(30):
        state, luck = ruleset.start(seed), Stream(seed, "moves")
        while not state.over:
            for zone in state.zones_seen_by(0) if not state.seat else ():
                truth = sorted(state.position.hands[zone.owner or 0])
                if zone.owner and len(truth) == 4:
                    assert zone.pieces == [None] * 4
                elif zone.owner == players - 1:  # It has just been passed on.
                    assert sorted(zone.pieces) == truth
            legal = state.legal_actions()
            assert state.sample(state.seat, luck).legal_actions() == legal
            state.carry_out(legal[luck.below(len(legal))])


BUILDER = """
from evenhand import Game, Hidden

class Player:
    def __init__(self):
        self.deck, self.hand, self.discards = [], [], list("CCCCCEEE")

class Builder(Game):
    actions = ["play", "buy"]
    hidden = [Hidden("players.deck", hands="players.hand")]

    def set_up(self):
        self.players, self.played = [Player(), Player()], []
        for own in self.players:
            self.draw(own, 4)

    def draw(self, own, count):
        for _ in range(count):
            if not own.deck and own.discards:
                {refill}
            own.hand += [{pick}] if own.deck else []

    def legal_actions(self):
        return [("buy", x) for x in "CSV"] + [("play", "V")] * ("V" in self.players[self.seat].hand)

    def apply(self, action):
        own = self.players[self.seat]
        if action[0] == "play":
            own.hand.remove("V")
            self.played.append("V")
            return self.draw(own, 1)
        own.discards += [action[1], *self.played, *own.hand]
        own.hand, self.played = [], []
        self.draw(own, 4)
        self.finish() if self.round > 12 else self.next_seat()
"""
REFILLS = {
    "swapped": (
        "own.deck, own.discards = own.discards, []; self.shuffle(own.deck)",
        "own.deck.pop()",
    ),
    "poured": (
        "own.deck += own.discards; own.discards.clear(); self.shuffle(own.deck)",
        "own.deck.pop(0)",
    ),
    "shuffled first": (
        "self.shuffle(own.discards); own.deck, own.discards = own.discards[:], []",
        "own.deck.pop()",
    ),
    "rolled": (
        "own.deck += sorted(own.discards); own.discards.clear()",
        "own.deck.pop(self.roll(len(own.deck)) - 1)",
    ),
}


@pytest.mark.parametrize("way", REFILLS)
def test_in_a_deck_builder_all_know_what_a_rival_owns_but_not_what_it_drew(tmp_path, way):
    refill, pick = REFILLS[way]
    _, ruleset = checked(write(tmp_path / "g.py", BUILDER.format(refill=refill, pick=pick)))
    for seed in range(12):
        state, luck = ruleset.start(seed), Stream(seed, "moves")
        while not state.over:
            true = state.position.players[1]
            guesses = [state.sample(0, luck).position.players[1] for _ in range(3)]
            owned = [sorted(own.hand + own.deck) for own in guesses]
            assert owned == [sorted(true.hand + true.deck)] * 3
            had, mover = true.deck[:], state.seat
            state.carry_out((legal := state.legal_actions())[luck.below(len(legal))])
            named = Counter(filter(None, state.zones_seen_by(0)[-1].pieces))
            # Of a new hand, only what was left of a deck that ran out can be worked out.
            assert (mover, state.seat) != (1, 0) or named <= Counter(had if len(had) <= 4 else [])


HELD = {
    "a stored function": "self.waiting = lambda card=self.deck.pop(): card",
    "a question": 'card = self.deck.pop()\nself.ask(lambda: ["step"], lambda _: card)',
}


@pytest.mark.parametrize("holder", HELD)
def test_a_piece_that_only_a_function_holds_is_refused_unless_all_see_it(tmp_path, holder):
    parts = (LONG_DECK, "0", HELD[holder])
    with pytest.raises(BrokenLawError, match=r"'step' takes a piece from `deck`.*Public..step"):
        checked(game_file(tmp_path, DECK, *parts))
    checked(game_file(tmp_path / "meant", f'{DECK}\n    public = Public("step")', *parts))


@pytest.mark.parametrize(
    ("written", "is_secret"), [("action[2] or None", True), ("action[2]", False)]
)
def test_a_blank_note_is_a_secret_if_it_could_have_been_chosen(tmp_path, written, is_secret):
    options = '[("step", None, n) for n in range(3)]'
    note = ('hidden = [Hidden("deck"), Hidden("note", among=range(3))]', "self.note = None", "0")
    ruleset = checked(game_file(tmp_path, *note, f"self.note = {written}", options))[1]
    notes = []
    for choice in range(3):
        state = ruleset.start(0)
        assert (state.facts(1)["note"] is None) != is_secret
        state.carry_out(state.legal_actions()[choice])
        notes.append(state.facts(1)["note"])
    assert notes == ["?"] * 3


def test_a_seat_remembers_a_hand_that_it_passed_after_one_card_is_put_away(tmp_path):
    deal = "self.hands, self.vaults = [self.deck[:2], self.deck[2:]], [[], []]\nself.deck = []"
    step = "self.hands.reverse() if self.steps == 4 else self.vaults[1].append(self.hands[1].pop())"
    declared = 'hidden = [Hidden("deck", hands=["hands", "vaults"])]'
    state = opened(game_file(tmp_path, declared, deal, "0", step))[1].start(0)
    passed = sorted(map(str, state.position.hands[0]))
    for _ in range(2):
        state.carry_out(state.legal_actions()[0])
    assert state.facts(0)["shown"] == [
        {"list": "hands or vaults", "owner": 1, "place": None, "piece": card} for card in passed
    ]


SPYGLASS = """
from evenhand import Game, Hidden

class G(Game):
    player_counts, actions = [3], ["play"]
    hidden = [Hidden(hands=["hands", "stashes"])]

    def set_up(self):
        deck, self.played = [*"AAAABBBBCCCCDEFGHI"], []
        self.shuffle(deck)
        self.hands = [[deck.pop() for _ in range(4)] for _ in range(3)]
        self.stashes = [[deck.pop() for _ in range(2)] for _ in range(3)]

    def legal_actions(self):
        return [("play", card) for card in sorted(set(self.hands[self.seat]))]

    def apply(self, action):
        self.hands[self.seat].remove(action[1])
        self.played.append(action[1])
        self.show_to(self.seat, self.stashes[self.seat - 1])
        if self.seat == 2:
            self.hands = self.hands[1:] + self.hands[:1]
        self.next_seat() if self.hands[self.seat - 2] else self.finish()
"""


def test_a_seat_knows_its_hand_though_it_was_passed_on_after_a_look(tmp_path):
    ruleset = checked(write(tmp_path / "g.py", SPYGLASS), 3)[1]
    for seed in range(60):
        state, luck = ruleset.start(seed), Stream(seed, "moves")
        for action in random_actions(state, luck, 20):
            guessed = state.sample(state.seat, luck).position.hands[state.seat]
            assert guessed == state.position.hands[state.seat]
            state.carry_out(action)


def test_a_seat_remembers_where_it_put_a_secret_mark(tmp_path):
    declared = 'hidden = [Hidden("deck"), Hidden("marks", among=[False, True])]'
    step, options = "self.marks[action[2]] = True", '[("step", None, n) for n in range(40)]'
    path = game_file(tmp_path, declared, "self.marks = [False] * 40", "0", step, options)
    state = checked(path)[1].start(0)
    state.carry_out(state.legal_actions()[7])
    assert state.facts(0)["shown"] == [
        {"list": "marks", "owner": None, "place": 7, "piece": "True"}
    ]
    assert "shown" not in state.facts(1)


SEALED_POINTS = """
from evenhand import Game, Sealed

class G(Game):
    player_counts, actions, sealed = [3], ["take"], Sealed("take")

    def legal_actions(self):
        return [("take", None, n) for n in range(6)]

    def apply(self, action):
        self.change("score", 3 * action[2] + self.roll({sides}))
        self.finish() if (self.round, self.seat) == (3, 2) else self.next_seat()
"""


@pytest.mark.parametrize("sides", [1, 2])
def test_a_search_chooses_as_well_when_the_next_seat_cannot_see_its_choice(tmp_path, sides):
    game, ruleset = opened(write(tmp_path / "g.py", SEALED_POINTS.format(sides=sides)), 3)
    bots = [make_bot(game, ruleset, BotSpec("search")) for _ in range(3)]
    ends = [Batch(ruleset).play(seed, bots) for seed in range(12)]
    for seat in range(3):  # The best play averages 48 or more, and play at random 27 or less.
        assert sum(end.total(seat, SCORE) for end in ends) / len(ends) > 42


# The first seat passes a note to the second, who only waits. The third never sees it.
NOTE_PASSED = """
from evenhand import Game, Hidden

class G(Game):
    player_counts, actions = [3], ["take", "wait"]
    hidden = [Hidden(hands="notes", among=range(6))]

    def set_up(self):
        self.notes = [[0], [0], [0]]

    def legal_actions(self):
        return [("wait" if self.seat else "take", None, n) for n in range(2 if self.seat else 6)]

    def apply(self, action):
        if self.seat == 0:
            self.notes[0], self.notes[1] = [action[2]], [action[2]]
        elif self.seat == 2:
            self.change("score", 3 * self.notes[0][0] + self.roll(2), seat=0)
            self.change("score", 12)
            self.finish()
        self.next_seat()
"""


def test_a_search_chooses_as_well_when_only_a_later_seat_cannot_see_its_choice(tmp_path):
    game, ruleset = opened(write(tmp_path / "g.py", NOTE_PASSED), 3)
    bots = [make_bot(game, ruleset, BotSpec("search")) for _ in range(3)]
    ends = [Batch(ruleset).play(seed, bots) for seed in range(30)]
    assert all(end.wins()[0] == 1 for end in ends)  # A note of 4 or 5 always wins.
