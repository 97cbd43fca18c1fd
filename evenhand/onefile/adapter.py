"""Presents a designer's game to the engine: its actions as integers, its words as numbers."""

import math
from collections.abc import Callable, Hashable
from types import MappingProxyType
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.engine.actions import FIELD, Actions, encode, item_of, kind_of
from evenhand.engine.log import NO_CAUSE, NO_SEAT, SCORE, Log
from evenhand.engine.manifest import Manifest, Setup
from evenhand.engine.script import Script
from evenhand.engine.state import ELIMINATED, LASTS, Cue, Ruleset, State
from evenhand.engine.streams import Stream
from evenhand.engine.switches import each_seat
from evenhand.engine.zones import ZoneView
from evenhand.errors import AuthorError, suggestion
from evenhand.onefile import feints, questions, sealing, views
from evenhand.onefile.authoring import Game as AuthoredGame
from evenhand.onefile.copying import Copier, is_compiled_class, is_constant
from evenhand.onefile.customs import Customs
from evenhand.onefile.guessing import MOST_GUESSES, guess_factions, guess_ledgers
from evenhand.onefile.holdings import holdings
from evenhand.onefile.knowledge import Knowledge
from evenhand.onefile.markers import Factions, Public, Sealed, marker
from evenhand.onefile.memory import shuffled
from evenhand.onefile.numbering import UNKNOWN, Numbering, number_of, numbered
from evenhand.onefile.pieces import Component
from evenhand.onefile.places import Finder, sources_of
from evenhand.onefile.probing import forgiving
from evenhand.onefile.questions import Question
from evenhand.onefile.roles import Roles
from evenhand.onefile.survey import survey
from evenhand.onefile.text import Language, Prompter
from evenhand.onefile.tracking import Tracker
from evenhand.onefile.values import name_of, sort_key

MOST_ROUNDS: Final = 30_000
MOST_CHANGE: Final = 1_000_000_000
LARGEST_SCORE: Final = 2_147_483_647
NONE_HELD: Final[list[tuple[int, int]]] = []
NO_QUESTIONS: Final[list[Question]] = []
NONE_SHOWN: Final[list[int]] = []
NO_ROLLS: Final[list[int]] = []


def is_same(one: Any, other: Any) -> bool:
    """Equal things that can change, such as two empty squares, are still two things."""
    return all([a is b or (isinstance(a, Hashable) and a == b) for a, b in zip(one, other)])  # noqa: B905


def _blank(rules: Any) -> AuthoredGame:
    """A compiled class refuses `object.__new__`, and a designer's may have its own."""
    position: AuthoredGame = (rules if is_compiled_class(rules) else object).__new__(rules)
    return position


@final
class StandIn:
    """An action that holds an object, by name. Each copy of the game has its own such object."""

    def __init__(self, parts: tuple[object, ...]) -> None:
        self.parts = parts


@final
class PluginGame(Ruleset):
    def __init__(self, rules: type[AuthoredGame], manifest: Manifest, setup: Setup) -> None:
        words = manifest.words
        super().__init__(words, setup.players, rules.cooperative)
        self.author, self.setup = rules, setup
        self.long_game: i64 = rules.long_game
        by_seat = [switch.name for switch in manifest.switches if switch.by_seat]
        self.rules = MappingProxyType({
            name: tuple(each_seat(value, setup.players)) if name in by_seat else value
            for name, value in setup.rules.items()
        })  # fmt: skip
        self.ledgers = numbered(list(words.ledgers))
        self.kinds = {name: number for number, name in enumerate(words.actions)}
        self.causes = numbered(list(words.actions))
        self.causes.numbers[""] = NO_CAUSE
        self.codes = Numbering()
        self.stand_ins: dict[tuple[object, int], int] = {}
        self.authored_actions: list[object] = []
        # For each of those, the last listing that had it.
        self.last_listed: vec[i64] = vec[i64]()
        self.listings: i64 = 0
        self.estimates = rules.estimate is not AuthoredGame.estimate
        self.pieces: dict[str, list[Component]] = {}
        for name in setup.tables:
            self.pieces[name] = []
            for number, row in enumerate(setup.rows(name)):
                self.pieces[name] += [Component(number, row.cells)] * row.copies
        sealed, factions = marker(rules, "sealed", Sealed), marker(rules, "factions", Factions)
        self.sealed = [self.kinds[kind] for kind in sealed.kinds] if sealed else []
        self.has_sealed = bool(self.sealed)
        self.roles = Roles(factions or Factions(), manifest.factions.get(setup.players, ()), setup)
        self.faction_names, self.hides_factions = self.roles.names, self.roles.is_secret
        self.public = (marker(rules, "public", Public) or Public()).names
        self.secret_ledgers = [int(self.ledger(x)) for one in rules.hidden for x in one.ledgers]
        finder = Finder(sources_of(list(rules.hidden), setup.players), setup.players)
        aloud = [self.kinds[name] for name in self.public if name in self.kinds]
        self.customs = Customs(finder, aloud, self.roles.names * self.hides_factions)
        self.has_places = bool(finder.sources)
        self.is_surveyed = not (self.has_places or self.secret_ledgers or self.hides_factions)
        self.is_open = self.is_surveyed and not self.has_sealed
        self.blank, self.seats = _blank(rules), list(range(int(setup.players)))
        self.meddler: Any = None  # The test for leaks changes shuffles and rolls through it.
        self.prompter: Prompter | None = None
        for column in [column for table in manifest.tables for column in table.columns]:
            if isinstance(column.vocabulary, Language) and self.prompter is None:
                self.prompter = Prompter(column.vocabulary, setup, self.pieces)

    def deal(
        self,
        seed: i64,
        log: Log | None,
        is_watched: bool,
        lay_out: Callable[[State], None] | None = None,
    ) -> "PluginState":
        if is_watched and not self.is_surveyed:
            self.is_surveyed = True
            survey(self, self.customs)
        position = self.author()
        state = PluginState(self, position, seed, log)
        position.seat = position.round = 0
        position.players = int(self.players)
        if is_watched and self.has_places:
            state.tracker = Tracker(self.customs, Knowledge(self.players))
        state.take_seats(seed)
        position.set_up()
        if lay_out is not None:
            lay_out(state)
        state.listens = self.texts.hears_ledgers
        position.round = max(position.round, 1)
        state.follow()
        return state

    def components(self, table: str) -> list[Component]:
        if table not in self.pieces:
            raise AuthorError(f"`tables` has no '{table}'. {suggestion(table, self.pieces)}")
        return list(self.pieces[table])

    def ledger(self, name: object) -> i64:
        number = self.ledgers.scan(name)
        return number if number != UNKNOWN else self.find_ledger(name)

    def find_ledger(self, name: object) -> i64:
        number = self.ledgers.look_up(name)
        if number == UNKNOWN:
            raise AuthorError(f"`ledgers` has no '{name}'. {suggestion(name, self.words.ledgers)}")
        return number

    def cause(self, cause: object) -> i64:
        number = self.causes.scan(cause)
        return number if number != UNKNOWN else self.find_cause(name_of(cause or ""))

    def find_cause(self, name: str) -> i64:
        number = self.causes.look_up(name)
        if number == UNKNOWN:
            self.causes.numbers[name] = number = self.words.cause(name)
        return number

    def authored(self, action: i64) -> object:
        authored = self.authored_actions[number_of(action)]
        return authored.parts if isinstance(authored, StandIn) else authored

    def code(self, action: object) -> i64:
        """UNKNOWN for an action that holds an object."""
        known = self.codes.scan(action)
        return known if known != UNKNOWN else self.find_code(action)

    def find_code(self, action: Any) -> i64:
        try:
            known = self.codes.look_up(action)
        except TypeError:
            return UNKNOWN
        if known == UNKNOWN and is_constant(action):
            self.codes.numbers[action] = known = self.new_code(action, action)
        return known

    def stand_in(self, parts: tuple[object, ...], earlier: int) -> i64:
        """`earlier` counts the actions of this listing that went by the same names."""
        if (parts, earlier) not in self.stand_ins:
            self.stand_ins[parts, earlier] = self.new_code(parts, StandIn(parts))
        return self.stand_ins[parts, earlier]

    def new_code(self, action: Any, kept: object) -> i64:
        parts = action if isinstance(action, tuple) and action else (action,)
        if parts[0] not in self.kinds:
            raise AuthorError(
                f"the action {action!r} does not start with a kind that `actions` declares. "
                f"{suggestion(parts[0], self.kinds)}"
            )
        item = self.item(str(parts[1])) if len(parts) > 1 and parts[1] is not None else i64(0)
        number: i64 = len(self.authored_actions)
        self.authored_actions.append(kept)
        self.last_listed = append(self.last_listed, 0)
        return encode(self.kinds[parts[0]], item, number & FIELD, number >> 16)

    def is_new_to_listing(self, code: i64) -> bool:
        number, listed = number_of(code), self.last_listed
        is_new = listed[number] != self.listings
        listed[number] = self.listings
        return is_new


@final
class PluginState(State):
    def __init__(
        self, plugin: PluginGame, position: AuthoredGame, seed: i64, log: Log | None
    ) -> None:
        super().__init__(plugin)
        self.log = log
        self.plugin = plugin
        self.position = position
        self.seed = seed
        self.long_game = plugin.long_game
        # Each stream is made when it is first drawn from. The table has the first of the dice.
        self.decks: dict[str, Stream] = {}
        self.dice: list[Stream | None] = [None] * (plugin.players + 1)
        self.rolls = NO_ROLLS  # Those that a position has fixed, and are still to come.
        # The legal actions that hold objects, by their codes, once they have been listed.
        self.with_objects: dict[int, object] | None = None
        self.tracker: Tracker | None = None  # Only if a bot or a person is looking.
        self.shown = NONE_SHOWN  # By seat, a bit for each seat whose faction it has been shown.
        self.questions = NO_QUESTIONS
        self.turn: i64 = NO_SEAT  # Whose it is, while questions are being answered.
        self.moves: i64 = 0
        self.playing = plugin.seats  # For each seat, the first from it on that is still in.
        self.may_be_impossible = False  # A guess at roles, or `among`, may be no real position.
        self.held = NONE_HELD  # The sealed choices so far, each with its seat.
        self.script = None if plugin.prompter is None else Script()
        self.is_in_a_verb = self.has_heard_the_end = False
        self.ending: tuple[str, bool] | None = None  # It waits for card text to be carried out.
        position._engine = self

    def is_ending(self) -> bool:
        return self.over or self.ending is not None

    def follow(self) -> None:
        """Finish any card text, and take the seat and the round from the author's position."""
        prompter, script = self.plugin.prompter, self.script
        if prompter is not None:
            prompter.settle(self)
        if self.turn != NO_SEAT or self.questions:
            self.go_on_asking()
        if self.lasted and not self.is_ending():
            self.pass_over_the_eliminated()
        if self.tracker is not None:
            self.tracker.end(self.position)
        try:
            seat, number = self.position.seat, self.position.round
        except TypeError:
            raise AuthorError("`self.seat` and `self.round` must be whole numbers.") from None
        if not 0 <= seat < int(self.players):
            raise AuthorError(f"`self.seat` is {seat!r}. Seats run from 0 to {self.players - 1}.")
        if self.over:
            self.check_scores()
        elif number > MOST_ROUNDS >= number // 2:
            self.stall()
        elif not 0 <= number <= MOST_ROUNDS:
            raise AuthorError(f"`self.round` is {number!r}. Rounds run from 1 to {MOST_ROUNDS:,}.")
        self.seat = seat if script is None or script.question is None else script.seat
        # Passing the turn after the last move does not begin another round.
        if not (self.is_ending() and self.round):
            self.round = number

    def go_on_asking(self) -> None:
        """Card text comes first."""
        prompter = self.plugin.prompter
        if self.options() is None:
            questions.bring_up(self)
            if prompter is not None:
                prompter.settle(self)

    def pass_over_the_eliminated(self) -> None:
        """The game ends by itself once one side is left, or none."""
        left = self.seats_left()
        if len({self.side_of(seat) for seat in left}) < (1 if self.cooperative else 2):
            self.end("last one left" if left else "all eliminated", False, None, False)
            if self.plugin.prompter is not None:
                self.plugin.prompter.settle(self)
        elif self.is_out(self.holder(...)):
            self.position.next_seat()

    def check_scores(self) -> None:
        for seat in range(self.players):
            if not -LARGEST_SCORE <= self.total(seat, SCORE) <= LARGEST_SCORE:
                raise AuthorError(
                    f"a score of {self.total(seat, SCORE):,} is past the limit of "
                    f"{LARGEST_SCORE:,}. Count the score in larger units, such as thousands."
                )

    # What the author's game calls.

    def named_seat(self, seat: object) -> i64:
        if seat is ...:
            seat = getattr(self.position, "seat")  # noqa: B009 (so that mypyc demands no int)
        if seat is None:
            return NO_SEAT
        if not isinstance(seat, int) or not 0 <= seat < int(self.players):
            raise AuthorError(f"there is no seat {seat!r}. They run from 0 to {self.players - 1}.")
        return seat

    def holder(self, seat: object) -> i64:
        """`...` is the seat that the author's position has now, which may be None."""
        if seat is ...:
            try:
                current: i64 = self.position.seat
            except TypeError:
                current = NO_SEAT
            if 0 <= current < self.players:
                return current
        return self.named_seat(seat)

    def total_of(self, ledger: object, seat: object) -> i64:
        return self.total(self.holder(seat), self.plugin.ledger(ledger))

    def add_to(
        self, ledger: object, amount: object, cause: object, item: object, seat: object, round: i64
    ) -> None:
        if not isinstance(amount, int) or not -MOST_CHANGE < amount < MOST_CHANGE:
            raise AuthorError(f"a ledger changes by a whole number below a billion, not {amount!r}")
        plugin, why, what = self.plugin, i64(NO_CAUSE), i64(0)
        if self.log is not None:
            why, what = (
                plugin.cause(cause),
                i64(0) if item is None else plugin.item(name_of(item)),
            )
        self.round = self.round if self.is_ending() else round
        self.change(self.holder(seat), plugin.ledger(ledger), amount, why, what)

    def luck(self, seat: i64) -> Stream:
        stream = self.dice[seat + 1]
        if stream is None:
            stream = self.dice[seat + 1] = Stream(self.seed, "dice", seat)
        return stream

    def roll(self, sides: int) -> int:
        if not 1 <= sides <= 1_000_000:
            raise AuthorError(f"a die has from 1 to 1,000,000 sides, not {sides}")
        rolled: int = self.luck(self.holder(...)).below(sides) + 1
        if self.rolls:
            rolled, self.rolls = self.rolls[0], self.rolls[1:]
            if rolled > sides:
                raise AuthorError(f"`next_rolls` has a {rolled}, but this die has {sides} sides")
        if self.tracker is not None:
            self.tracker.roll(self.position, sides)
            if self.plugin.meddler is not None:
                rolled = self.plugin.meddler.rolled(rolled, sides)
        return rolled

    def deck_stream(self, deck: str) -> Stream:
        if deck not in self.decks:
            self.decks[deck] = Stream(self.seed, deck)
        return self.decks[deck]

    def shuffle(self, pile: Any, deck: str) -> None:
        order, things = shuffled(len(pile), self.deck_stream(deck)), list(pile)
        if self.plugin.meddler is not None:
            self.plugin.meddler.shuffled(self.position, pile, order)
        if self.tracker is not None:
            self.tracker.shuffle(self.position, pile, order, deck)
        if isinstance(pile, list):
            pile[:] = [things[place] for place in order]
        else:
            for place in range(len(order)):
                pile[place] = things[order[place]]

    def named_seats(self, seats: Any) -> list[int]:
        """One seat or several, or all of them for None."""
        if seats is None:
            return list(range(int(self.players)))
        several = seats if isinstance(seats, list | tuple | set | range) else [seats]
        return sorted([int(self.named_seat(seat)) for seat in several])

    def show_to(self, seats: object, pieces: object, place: object) -> None:
        if not self.plugin.has_places:
            raise AuthorError("`show_to` takes a list that `hidden` names, and it names none")
        if self.tracker is not None:
            self.tracker.show(self.position, self.named_seats(seats), pieces, place)

    def faction_of(self, seat: object) -> str:
        if not self.factions:
            self.plugin.roles.require()
        return self.factions[self.holder(seat)]

    def set_faction(self, name: object, seat: object) -> None:
        self.give_faction(self.holder(seat), self.plugin.roles.named(name_of(name)))

    def show_faction(self, seats: object, whose: object) -> None:
        self.plugin.roles.require()
        self.shown, bit = self.shown[:] or [0] * self.players, 1 << int(self.holder(whose))
        for seat in self.named_seats(seats):
            self.shown[seat] |= bit

    def is_out(self, seat: i64) -> bool:
        return bool(self.lasted) and self.lasted[seat] != LASTS

    def seats_left(self) -> list[int]:
        return [seat for seat in range(int(self.players)) if not self.is_out(seat)]

    def eliminate(self, seat: object, round: i64) -> None:
        """Those who go out in the same move have lasted equally long."""
        out = self.holder(seat)
        if not self.is_out(out):
            self.lasted = self.lasted[:] or [LASTS] * self.players
            self.lasted[out] = self.moves
            left = self.seats_left() or [int(out)]
            self.playing = [min([x for x in left if x >= n] or left) for n in self.plugin.seats]
            self.round = self.round if self.is_ending() else round
            self.note(out, self.plugin.words.note_named(ELIMINATED), 1, NO_CAUSE)

    def ask(self, seat: object, options: object, then: object) -> None:
        self.questions = [*self.questions, questions.question(self.holder(seat), options, then)]

    def later(self, then: object) -> None:
        self.questions = [*self.questions, questions.question(NO_SEAT, None, then)]

    def play_text(self, piece: object, column: str, seat: object, round: i64) -> None:
        if self.plugin.prompter is None:
            raise AuthorError('no table has a column of the kind "effects", so there is no text')
        self.round = self.round if self.is_ending() else round
        self.plugin.prompter.play(self, piece, column, self.holder(seat))

    def end(self, reason: str, won: bool, winner: object, draw: bool) -> None:
        if winner is not None or draw:
            if self.cooperative:
                raise AuthorError("a co-operative game has no winner and no draw. Give won=True")
            if isinstance(winner, str):
                winner = self.plugin.roles.seats_of(winner, self.factions)
            self.winners = self.named_seats(None if draw else winner) or self.named_seats(None)
        if self.script is None:
            self.finish(reason, won)
        else:
            self.ending = (reason, won)

    # What the engine calls.

    def options(self) -> dict[object, int] | None:
        """If card text is waiting for a choice."""
        prompter, script = self.plugin.prompter, self.script
        if prompter is None or script is None or script.question is None:
            return None
        return prompter.options(self)

    def offers(self) -> list[object]:
        offered: Any
        if self.script is not None and (options := self.options()) is not None:
            offered = options
        elif self.questions and self.questions[0].options is not None:
            offered = self.questions[0].options()
        else:
            offered = self.position.legal_actions()
        return offered if isinstance(offered, list) else self.as_list(offered)

    def as_list(self, offered: Any) -> list[object]:
        if offered is None or isinstance(offered, str):
            raise AuthorError(f"`legal_actions` must return a list, not {offered!r}")
        # A set has no order that holds from one run to the next.
        return (
            sorted(offered, key=sort_key) if isinstance(offered, set | frozenset) else list(offered)
        )

    def list_actions(self, actions: Actions) -> None:
        offered, plugin = self.offers(), self.plugin
        actions.make_room(len(offered))
        plugin.listings += 1
        namesakes: dict[object, list[object]] | None = None
        for action in offered:
            code = plugin.code(action)
            if code == UNKNOWN:
                if namesakes is None:
                    namesakes, self.with_objects = {}, {}
                code = self.code_here(action, namesakes)
            actions.add_if(plugin.is_new_to_listing(code), code)

    def code_here(self, action: object, namesakes: dict[object, list[object]]) -> i64:
        """For an action that holds an object. `namesakes` has those listed before it."""
        given: Any = action if isinstance(action, tuple) else (action,)
        if any([isinstance(part, list | dict | set) for part in given]):
            raise AuthorError(f"the action {action!r} holds a list or dict. Use tuples.")
        parts = tuple([part if is_constant(part) else name_of(part) for part in given])
        others, place = namesakes.setdefault(parts, []), 0
        while place < len(others) and not is_same(others[place], given):
            place += 1
        code = self.plugin.stand_in(parts, place)
        if place == len(others) and self.with_objects is not None:
            others.append(given)
            self.with_objects[code] = action
        return code

    def own_action(self, code: i64) -> object:
        """The action with this position's own objects in it."""
        if self.with_objects is None:
            self.fill(Actions())
        if self.with_objects is None or code not in self.with_objects:
            raise AuthorError(
                f"a copy of the game does not offer the action {self.plugin.authored(code)!r}. "
                "An object in an action must print alike in each copy, and show nothing hidden."
            )
        return self.with_objects[code]

    def as_authored(self, action: i64) -> object:
        authored = self.plugin.authored_actions[number_of(action)]
        return self.own_action(action) if isinstance(authored, StandIn) else authored

    def tell_game(self, action: i64, authored: object) -> None:
        self.with_objects = None
        if self.script is not None:
            self.script.announce(self, self.seat, kind_of(action), item_of(action))
        tracker = self.tracker
        if tracker is not None:
            if self.plugin.has_sealed:  # Each of the choices that are opened is a move of its own.
                tracker.end(self.position, False)
            tracker.begin(self.seat, kind_of(action), authored)
            if self.plugin.hides_factions:
                tracker.fellows = self.plugin.roles.fellows(self.factions, self.seat)
        if self.turn != NO_SEAT:
            questions.carry_on(self, authored)
        else:
            self.position.apply(authored)

    def carry_out(self, action: i64) -> None:
        """If the rules fail in a position that may be impossible, that future simply stops."""
        if not self.may_be_impossible:
            self.make_move(action)
            return
        has_a_future = False
        with forgiving():
            self.make_move(action)
            has_a_future = self.can_go_on()
        if not has_a_future:
            self.tracker = None
            self.stall()

    def can_go_on(self) -> bool:
        with forgiving():
            return self.over or bool(self.legal_actions())
        return False

    def begin_to_track(self, tracker: Tracker, action: i64) -> None:
        kind, parts = int(kind_of(action)), tracker.customs.feints
        if parts and kind in parts:
            tracker.at_stake = feints.at_stake(self, action, parts[kind])
        if tracker.flows:
            tracker.flows = []
        tracker.begin(self.seat, kind, None)

    def make_move(self, action: i64) -> None:
        script, began = self.script, self.round
        options = None if script is None else self.options()
        self.moves += 1
        if self.tracker is not None:
            self.begin_to_track(self.tracker, action)
        if script is not None and options is not None:
            script.answer(self, options[self.as_authored(action)])
        elif self.plugin.has_sealed and sealing.is_sealed(self):
            sealing.hold(self, action)
        else:
            self.tell_game(action, self.as_authored(action))
        self.follow()
        if self.tracker is not None and self.tracker.at_stake:
            feints.hide_whether(self.tracker)
        # Nor does final scoring after the turn has passed.
        if began and self.round == began + 1 and self.is_ending():
            self.round = began
            if self.log is not None:
                self.log.redate(began)

    def choices_held(self) -> i64:
        return len(self.held)

    def things(self, thing: i64, seat: i64) -> list[int]:
        prompter = self.plugin.prompter
        return [] if prompter is None else prompter.things(self, thing, seat)

    def in_play(self, seat: i64) -> list[Cue]:
        prompter = self.plugin.prompter
        return [] if prompter is None else prompter.in_play(self, seat)

    def details_of(self, action: i64) -> object:
        authored = self.plugin.authored(action)
        return authored[2:] if isinstance(authored, tuple) else ()

    def clone(self) -> State:
        source, position = self.position, _blank(self.plugin.author)
        twin = PluginState(self.plugin, position, self.seed, None)
        twin.copy_progress(self)
        twin.shown, twin.held, twin.turn, twin.moves = self.shown, self.held, self.turn, self.moves
        twin.may_be_impossible, twin.playing = self.may_be_impossible, self.playing
        twin.ending, twin.has_heard_the_end = self.ending, self.has_heard_the_end
        if twin.script is not None and self.script is not None:
            twin.script.become(self.script)
        twin.decks = {name: stream.copy() for name, stream in self.decks.items()}
        twin.rolls = self.rolls
        twin.dice = [None if luck is None else luck.copy() for luck in self.dice]
        copier = Copier()
        copier.memo[id(self.plugin.rules)] = self.plugin.rules
        copier.copy_position(source, position)
        if self.questions:
            twin.questions = copier.whole(self.questions)
        if self.tracker is not None:
            twin.tracker = self.tracker.twin(copier)
        return twin

    def guess(self, seat: i64, stream: Stream) -> State:
        twin = self.clone()
        twin.redeal(seat, stream)
        return twin

    def begin_luck(self, seed: i64) -> None:
        self.seed, self.decks, self.dice = seed, {}, [None] * len(self.dice)

    def redeal(self, seat: i64, stream: Stream) -> None:
        self.with_objects, self.rolls = None, NO_ROLLS
        self.begin_luck(stream.new_seed())
        knowledge = self.knowledge()
        self.may_be_impossible = self.plugin.hides_factions or bool(knowledge and knowledge.wild)
        if self.plugin.hides_factions:
            for _ in range(MOST_GUESSES):  # A rival whose turn it is has a role that can move.
                self.seat_factions(guess_factions(self, knowledge, seat, stream))
                if seat == self.seat or self.can_go_on():
                    break
        elif knowledge is not None:
            knowledge.redeal(seat, stream, self.plugin.customs)
        if self.plugin.secret_ledgers:
            guess_ledgers(self, seat, stream)
        if self.held:
            sealing.guess_choices(self, seat, stream)

    def is_foregone(self) -> bool:
        for luck in self.dice:
            if luck is not None:
                return False
        return self.plugin.is_open and len(self.decks) == 0

    def forget(self) -> None:
        self.tracker = None

    def free_memory(self) -> None:
        self.tracker, self.position = None, self.plugin.blank

    def knowledge(self) -> Knowledge | None:
        """If nobody has been looking, all that is hidden counts as just dealt by rolls."""
        if self.tracker is None and self.plugin.has_places:
            self.tracker = Tracker(self.plugin.customs, Knowledge(self.players))
            self.tracker.sides = 1
            self.tracker.end(self.position, False)
        return None if self.tracker is None else self.tracker.knowledge

    def factions_known_to(self, seat: i64) -> list[str | None]:
        if self.over or not self.plugin.hides_factions:
            return [name or None for name in self.factions]
        shown = self.shown[seat] if self.shown else 0
        return self.plugin.roles.known_to(self.factions, seat, shown)

    def describe(self, action: i64) -> str:
        authored = self.plugin.authored(action)
        parts = authored if isinstance(authored, tuple) else (authored,)
        if parts[0] == self.plugin.words.choosing:
            return f"chooses, for {parts[1]}, to {parts[2]}"
        return "chooses " + " ".join([str(part) for part in parts if part is not None])

    def zones_seen_by(self, seat: i64) -> list[ZoneView]:
        knowledge = self.knowledge()
        return [] if knowledge is None else views.zones_of(knowledge, seat)

    def facts(self, seat: i64) -> dict[str, object]:
        facts = views.facts_of(self.position, self.knowledge(), seat)
        if self.factions:
            facts.setdefault("factions", self.factions_known_to(seat))
        if self.lasted:
            facts.setdefault("eliminated", [self.is_out(n) for n in range(self.players)])
        return facts

    def count_held(self) -> dict[tuple[int, str, str], int]:
        return holdings(self.position, self.players)

    def tiebreaks(self, seat: i64) -> list[Any]:
        position: Any = self.position
        given = position.tiebreaks(seat)
        try:
            values = [value if isinstance(value, int) else float(value) for value in given]
        except (TypeError, ValueError):
            values = [math.nan]
        if any([math.isnan(value) for value in values if isinstance(value, float)]):
            raise AuthorError(f"`tiebreaks` must return a list of numbers, not {given!r}")
        return values

    def standing(self, seat: i64) -> float:
        if self.plugin.estimates and not self.over:
            return float(self.position.estimate(seat))
        return super().standing(seat)
