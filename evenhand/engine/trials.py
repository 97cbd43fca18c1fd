"""Plays the games that measure what things are worth. docs/methods.md gives the design."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine.actions import FIELD, Actions
from evenhand.engine.allocation import Key, allocate
from evenhand.engine.bot import Bot
from evenhand.engine.log import ROW_WORDS, Log
from evenhand.engine.manifest import Measured, Setup
from evenhand.engine.nudges import BANNED, BROKEN, FIELDS, FREE, GROUPS, Nudges
from evenhand.engine.play import Batch, play_out, start_for
from evenhand.engine.state import State
from evenhand.engine.streams import Stream

# What is nudged. It may also be GROUPS, with a column's name.
PIECES: Final = "pieces"
NOTHING: Final = "nothing"
PAIRS: Final = "pairs"
ACTIONS: Final = "actions"
LEDGERS: Final = "ledgers"

# Where pieces are few, each counts for much, so that a rival's nudge would change the game too.
PIECES_FOR_A_SIDE: Final = 20
PILOT_GAMES: Final = 4
PEAK_IN_GIFTS: Final = 6


@final
class Trials:
    def __init__(
        self, batch: Batch, measured: list[Measured], setup: Setup, bots: list[Bot],
        nudging: str, focus: list[str], pairs: list[list[str]], pilot_games: int,
    ) -> None:  # fmt: skip
        """The pieces in `focus` are nudged more often, which measures them more closely."""
        self.batch, self.ruleset, self.bots = batch, batch.ruleset, bots
        self.nudging, self.pairs = nudging, pairs
        self.dealt = {things.dealt: things.name for things in measured if things.dealt}
        self.nudges = Nudges(self.ruleset, measured, setup)
        self.leads: list[float] = []
        """For each seat of each game."""
        self.gifts = self.size_gifts() if nudging == LEDGERS else {}
        if nudging in (PIECES, PAIRS) or nudging.startswith(GROUPS):
            self.size_nudges(Nudges(self.ruleset, measured, setup), focus, pilot_games)

    def start(self, seed: i64, log: Log | None = None) -> State:
        return start_for(self.ruleset, self.bots, seed, log)

    def size_nudges(self, pilot: Nudges, focus: list[str], games: int) -> None:
        """From a few games that are always the same, so that no batch differs from another."""
        nudges, is_grouped = self.nudges, self.nudging.startswith(GROUPS)
        nudges.column = pilot.column = self.nudging.removeprefix(GROUPS) * is_grouped
        for seed in range(max(games, PILOT_GAMES)):
            pilot.begin(seed, seed)
            pilot.play_out(self.start(seed), self.bots)
        keys, rows = list(pilot.things), list(pilot.rows)
        sides: dict[tuple[int, int], dict[Key, bool]] = {}
        for place in range(0, len(rows), FIELDS):
            number, side, thing, _, taken, _ = [int(x) for x in rows[place : place + FIELDS]]
            if not is_grouped or keys[thing][0] == self.nudging:
                sides.setdefault((number, side), {})[keys[thing]] = taken > 0
        met = {key for own in sides.values() for key in own}
        nudges.in_trial = min(len(met) // PIECES_FOR_A_SIDE + 1, int(nudges.sides))
        if self.nudging != PAIRS:
            named = [(table, name) for table, own in nudges.named.items() for name in own]
            wanted = [key for key in dict.fromkeys([*keys, *named]) if key[1] in focus]
            nudges.chances, nudges.usual = allocate(list(sides.values()), wanted, not is_grouped)

    def size_gifts(self) -> dict[int, int]:
        """For each ledger that seats hold: a part of the most that they usually do."""
        peaks: dict[int, dict[tuple[int, int], int]] = {}
        for seed in range(PILOT_GAMES):
            log = Log()
            play_out(self.start(seed, log), self.bots, Actions())
            for row in range(log.rows()):
                labels, total = int(log.words[row * ROW_WORDS]), int(log.words[row * ROW_WORDS + 2])
                ledger, holder = labels & 0xFF, (seed, (labels >> 8) & 0xFF)
                if ledger < self.ruleset.ledger_count and holder[1]:
                    own = peaks.setdefault(ledger, {})
                    own[holder] = max(own.get(holder, 0), abs(total))
        means = {ledger: sum(own.values()) / len(own) for ledger, own in sorted(peaks.items())}
        return {ledger: max(round(mean / PEAK_IN_GIFTS), 1) for ledger, mean in means.items()}

    def note_what_was_dealt(self, log: Log) -> None:
        """It is random already, so the sides that were not dealt it stand for those banned."""
        nudges, kinds, names = (
            self.nudges,
            self.ruleset.words.kind_names(),
            list(self.ruleset.items),
        )
        had = set[tuple[str, int, str]]()
        for row in range(log.rows()):
            labels = int(log.words[row * ROW_WORDS])
            kind, seat = str(kinds[labels & 0xFF]), ((labels >> 8) & 0xFF) - 1
            if labels >> 48:
                break
            if kind in self.dealt and (seat >= 0 or self.ruleset.cooperative):
                had.add((self.dealt[kind], seat % int(nudges.sides), names[(labels >> 32) & FIELD]))
        for table in self.dealt.values():
            for name in nudges.named.get(table, {}):
                for side in range(int(nudges.sides)):
                    has = (table, side, name) in had
                    if has or self.nudging == PIECES:
                        nudges.write(side, nudges.thing(table, name), FREE if has else BANNED, has)

    def with_pieces(self, seed: i64) -> tuple[State, i64]:
        log = Log() if self.dealt and self.nudging in (PIECES, NOTHING) else None
        state = self.start(seed, log)
        decisions = self.nudges.play_out(state, self.bots)
        if log is not None:
            self.note_what_was_dealt(log)
        return state, decisions

    def with_bans(self, seed: i64) -> tuple[State, i64]:
        """A side in four goes without one kind of action, and is set against those with no ban."""
        nudges, words, usual = self.nudges, self.ruleset.words, [bot.banned for bot in self.bots]
        kinds = [(n, name) for n, name in enumerate(words.actions) if name != words.choosing]
        luck = Stream(seed, ACTIONS)
        for side in range(int(nudges.sides)):
            drawn = int(luck.below(4 * len(kinds)))
            for kind, name in kinds[drawn : drawn + 1]:
                nudges.write(side, nudges.thing(ACTIONS, name), BANNED, 0)
                for bot in self.bots[side :: int(nudges.sides)]:
                    bot.banned |= 1 << kind
            for _, name in kinds if drawn >= len(kinds) else []:
                nudges.write(side, nudges.thing(ACTIONS, name), FREE, 1)
        state = self.start(seed)
        decisions = play_out(state, self.bots, nudges.scratch)
        for seat, bot in enumerate(self.bots):
            bot.banned = usual[seat]
        return state, decisions

    def given(self, seed: i64, gifts: list[tuple[int, int]]) -> tuple[State, i64]:
        """Each gift is a seat and a ledger."""
        state = self.start(seed)
        for seat, ledger in gifts:
            state.totals[(seat + 1) * state.ledger_count + ledger] += self.gifts[ledger]
        return state, play_out(state, self.bots, self.nudges.scratch)

    def breaks(self, seed: i64, gifts: list[tuple[int, int]]) -> bool:
        try:
            self.given(seed, gifts)
        except Exception:
            return True
        return False

    def with_gifts(self, seed: i64) -> tuple[State, i64]:
        """The rules may count on a ledger's start, so a crash is no fault of theirs."""
        nudges, names = self.nudges, list(self.ruleset.words.ledgers)
        things = {ledger: nudges.thing(LEDGERS, names[ledger]) for ledger in self.gifts}
        every = [(side, ledger) for ledger in things for side in range(int(nudges.sides))]
        chance = min(2 / max(len(things), 1), 1 / 3)
        gifts = [(side, x) for side, x in every if nudges.luck(things[x], side) < chance]
        try:
            played = self.given(seed, gifts)
        except Exception:
            for side, ledger in [gift for gift in gifts if self.breaks(seed, [gift])] or gifts:
                nudges.write(side, things[ledger], BROKEN, 0)
            return self.given(seed, [])
        for side, ledger in every:
            has = (side, ledger) in gifts
            nudges.write(side, things[ledger], FREE if has else BANNED, self.gifts[ledger] * has)
        return played

    def play(self, number: i64, seed: i64) -> None:
        if self.pairs:
            self.nudges.pair = self.pairs[Stream(seed, "pair").below(len(self.pairs))]
        self.nudges.begin(number, seed)
        if self.nudging == ACTIONS:
            state, decisions = self.with_bans(seed)
        elif self.nudging == LEDGERS:
            state, decisions = self.with_gifts(seed)
        else:
            state, decisions = self.with_pieces(seed)
        self.batch.keep(state, decisions)
        self.leads += [state.lead(seat) for seat in range(state.players)]
