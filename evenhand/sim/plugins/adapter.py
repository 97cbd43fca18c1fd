"""Presents a designer's game to the engine: its actions as integers, its words as numbers."""

from types import MappingProxyType
from typing import Any, final

from mypy_extensions import i64

from evenhand.sim.core.actions import FIELD, Actions, encode
from evenhand.sim.core.box import Setup
from evenhand.sim.core.errors import AuthorError, suggestion
from evenhand.sim.core.game import Game, State
from evenhand.sim.core.log import NO_CAUSE, NO_SEAT, Log, Words
from evenhand.sim.core.streams import Stream
from evenhand.sim.plugins import authoring, secrets
from evenhand.sim.plugins.authoring import Component
from evenhand.sim.plugins.copying import copy_value

MOST_ROUNDS = 30_000


@final
class PluginGame(Game):
    def __init__(self, rules: type[authoring.Game], words: Words, setup: Setup) -> None:
        super().__init__(words, setup.players, rules.cooperative)
        self.authored = rules
        self.rules = MappingProxyType(dict(setup.rules))
        self.ledgers = {name: number for number, name in enumerate(words.ledgers)}
        self.kinds = {name: number for number, name in enumerate(words.actions)}
        self.causes = {"": NO_CAUSE, **self.kinds}
        self.codes: dict[object, int] = {}
        self.authored_actions: dict[int, object] = {}
        self.estimates = rules.estimate is not authoring.Game.estimate
        self.pieces: dict[str, list[Component]] = {}
        for name in setup.tables:
            self.pieces[name] = []
            for number, row in enumerate(setup.rows(name)):
                self.pieces[name] += [Component(number, row.cells)] * row.copies

    def start(self, seed: i64, log: Log | None = None) -> "PluginState":
        position = self.authored()
        state = PluginState(self, position, seed, log)
        position.seat = position.round = 0
        position.set_up()
        position.round = max(position.round, 1)
        state.follow()
        return state

    def components(self, table: str) -> list[Component]:
        if table not in self.pieces:
            raise AuthorError(f"`tables` has no '{table}'. {suggestion(table, self.pieces)}")
        return list(self.pieces[table])

    def ledger(self, name: str) -> i64:
        number = self.ledgers.get(name)
        if number is None:
            raise AuthorError(f"`ledgers` has no '{name}'. {suggestion(name, self.ledgers)}")
        return number

    def cause(self, name: str) -> i64:
        if name not in self.causes:
            self.causes[name] = self.words.cause(name)
        return self.causes[name]

    def code(self, action: Any) -> i64:
        try:
            known = self.codes.get(action)
        except TypeError:
            raise AuthorError(f"the action {action!r} holds a list or dict. Use tuples.") from None
        if known is not None:
            return known
        parts = action if isinstance(action, tuple) and action else (action,)
        if parts[0] not in self.kinds:
            raise AuthorError(
                f"the action {action!r} does not start with a kind that `actions` declares. "
                f"{suggestion(parts[0], self.kinds)}"
            )
        item = self.item(str(parts[1])) if len(parts) > 1 and parts[1] is not None else i64(0)
        number: i64 = len(self.codes)
        code = encode(self.kinds[parts[0]], item, number & FIELD, number >> 16)
        self.codes[action], self.authored_actions[code] = code, action
        return code


@final
class PluginState(State):
    def __init__(
        self, plugin: PluginGame, position: authoring.Game, seed: i64, log: Log | None
    ) -> None:
        super().__init__(plugin, log)
        self.plugin = plugin
        self.position = position
        self.seed = seed
        self.streams: dict[object, Stream] = {}
        position._engine = self

    def follow(self) -> None:
        """Take the seat and the round from the author's position."""
        seat: object = self.position.seat
        number: object = self.position.round
        if not isinstance(seat, int) or not 0 <= seat < self.players:
            raise AuthorError(f"`self.seat` is {seat!r}. Seats run from 0 to {self.players - 1}.")
        if not isinstance(number, int) or not 0 <= number <= MOST_ROUNDS:
            raise AuthorError(f"`self.round` is {number!r}. Does the game ever call self.finish?")
        self.seat = seat
        # Passing the turn after the last move does not begin another round.
        self.round = self.round if self.over and self.round else number

    # What the author's game calls.

    def holder(self, seat: object) -> i64:
        if seat is None:
            return NO_SEAT
        if not isinstance(seat, int) or not 0 <= seat < self.players:
            raise AuthorError(f"there is no seat {seat!r}. They run from 0 to {self.players - 1}.")
        return seat

    def total_of(self, ledger: str, seat: object) -> int:
        return self.total(self.holder(seat), self.plugin.ledger(ledger))

    def add_to(
        self, ledger: str, amount: object, cause: object, item: object, seat: object, round: int
    ) -> None:
        if not isinstance(amount, int) or not -(10**9) < amount < 10**9:
            raise AuthorError(f"a ledger changes by a whole number below a billion, not {amount!r}")
        plugin, why, what = self.plugin, i64(NO_CAUSE), i64(0)
        if self.log is not None:
            why, what = (
                plugin.cause(str(cause or "")),
                plugin.item("" if item is None else str(item)),
            )
            self.round = self.round if self.over else round
        self.change(self.holder(seat), plugin.ledger(ledger), amount, why, what)

    def stream(self, key: object) -> Stream:
        stream = self.streams.get(key)
        if stream is None:
            stream = (
                Stream(self.seed, key)
                if isinstance(key, str)
                else Stream(self.seed, "dice", self.holder(key))
            )
            self.streams[key] = stream
        return stream

    def roll(self, seat: object, sides: int) -> int:
        if not 1 <= sides <= 1_000_000:
            raise AuthorError(f"a die has from 1 to 1,000,000 sides, not {sides}")
        return self.stream(seat).below(sides) + 1

    def shuffle(self, pile: object, deck: str) -> None:
        secrets.shuffle(pile, self.stream(deck))

    # What the engine calls.

    def list_actions(self, actions: Actions) -> None:
        offered: Any = self.position.legal_actions()
        if offered is None or isinstance(offered, str):
            raise AuthorError(f"`legal_actions` must return a list, not {offered!r}")
        # A set has no order that holds from one run to the next.
        for action in sorted(offered, key=repr) if isinstance(offered, set) else offered:
            code = self.plugin.code(action)
            if not actions.has(code):
                actions.add(code)

    def carry_out(self, action: i64) -> None:
        self.position.apply(self.plugin.authored_actions[action])
        self.follow()

    def clone(self) -> State:
        source = self.position
        position = object.__new__(type(source))
        twin = PluginState(self.plugin, position, self.seed, None)
        twin.copy_progress(self)
        for key, stream in self.streams.items():
            twin.streams[key] = stream.copy()
        memo: dict[int, Any] = {id(source): position, id(self.plugin.rules): self.plugin.rules}
        attributes = position.__dict__
        for name, value in source.__dict__.items():
            if name != "_engine":
                attributes[name] = copy_value(value, memo)
        return twin

    def redeal(self, seat: i64, stream: Stream) -> None:
        self.seed, self.streams = stream.new_seed(), {}
        for secret in self.position.hidden:
            secrets.redeal(self.position, secret, seat, stream)

    def describe(self, action: i64) -> str:
        authored = self.plugin.authored_actions[action]
        parts = authored if isinstance(authored, tuple) else (authored,)
        return "chooses " + " ".join([str(part) for part in parts])

    def view(self, seat: i64) -> dict[str, object]:
        return secrets.view(self.position, seat)

    def census(self) -> dict[str, int]:
        return {}

    def tiebreaks(self, seat: i64) -> list[int]:
        return [int(value) for value in self.position.tiebreaks(seat)]

    def standing(self, seat: i64) -> float:
        if self.plugin.estimates and not self.over:
            return float(self.position.estimate(seat))
        return super().standing(seat)
