"""A game's ruleset, and a game in progress."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Final, TypeVar, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from evenhand.engine.actions import FIELD, NONE, Actions, details, item_of, kind_of
from evenhand.engine.copying import Copier, Part, held_by
from evenhand.engine.effects import GAINS, Effect, Texts
from evenhand.engine.features import Feature
from evenhand.engine.log import ACTION_ROW, NO_CAUSE, NO_SEAT, SCORE, Log, Words
from evenhand.engine.pile import zeros
from evenhand.engine.streams import Stream
from evenhand.engine.zones import Deck, Pieces, SeenBy, Zone, ZoneView, redeal
from evenhand.errors import too_many

AnyZone = TypeVar("AnyZone", bound=Zone)

MOST_REDEALS: Final = 1000
LONG_GAME: Final = 10_000
STALLED: Final = "stalled"
FACTION: Final = "faction"
ELIMINATED: Final = "eliminated"
LASTS: Final = 1_000_000
NO_FACTIONS: Final[list[str]] = []
NOBODY: Final[list[int]] = []


@final
class Cue:
    """A seat's card text, with what it is logged as. `place` tells two copies of a card apart."""

    def __init__(self, seat: i64, effects: list[Effect], cause: i64, item: i64, place: i64) -> None:
        self.seat: Final = seat
        self.effects: Final = effects
        self.cause: Final = cause
        self.item: Final = item
        self.place: Final = place

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cue) and self.identity() == other.identity()

    def __hash__(self) -> int:
        return hash(self.identity())

    def identity(self) -> object:
        return self.seat, self.item, self.place, id(self.effects)


@mypyc_attr(allow_interpreted_subclasses=True)
class Ruleset:
    """Rules and components, for one number of players. It never changes once it is made."""

    def __init__(
        self,
        words: Words,
        players: i64,
        cooperative: bool,
        state: "Callable[[Ruleset], State] | None" = None,
    ) -> None:
        self.words = words
        self.players: i64 = players
        self.cooperative = cooperative
        self.state = state
        self.box: Any = None  # What the game's `unpack` gave.
        self.setup: Any = None  # The rules and tables that it was made from.
        self.perception: Any = None  # How bots see it, once one has needed to.
        self.opening: Callable[[int, Log | None], State] | None = None  # A study's own start.
        self.ledger_count: i64 = len(words.ledgers)
        self.items: dict[str, int] = {"": 0}
        self.shared: dict[int, object] = {}
        self.texts = Texts()
        self.starting_scores: list[int] = []  # By seat, unless all are 0.
        self.by_head_start: i64 = 0
        self.teams: list[int] = []  # Each seat's, if it has one.
        self.lowest_wins = False
        self.rotation: Any = None  # Of the factions, if they are dealt.
        self.faction_names: list[str] = []
        self.sides: dict[str, int] = {}  # By faction, each a number that no seat has.
        self.secret_ledgers: list[int] = []  # Those that only their own seat sees.

    def item(self, name: str) -> i64:
        """The number by which the log knows a card, tile or other named thing."""
        if name not in self.items and len(self.items) > FIELD:
            raise too_many("items", FIELD, name)
        return self.items.setdefault(name, len(self.items))

    @final
    def fair_share(self) -> float:
        """Of the wins, for one seat. Each member of a winning team has the whole win."""
        return 1.0 / (len(set(self.teams)) or int(self.players))

    def authored(self, action: i64) -> object:
        """The action as a one-file game gave it, and otherwise None."""
        return None

    def deal(
        self,
        seed: i64,
        log: Log | None,
        is_watched: bool,
        lay_out: "Callable[[State], None] | None" = None,
    ) -> "State":
        """The game's own set-up, which `lay_out` may change before anyone has seen it."""
        assert self.state is not None
        state = self.state(self)
        state.log = log
        state.take_seats(seed)
        state.set_up(seed)
        if lay_out is not None:
            lay_out(state)
        state.listens = self.texts.hears_ledgers
        return state

    def start(self, seed: i64, log: Log | None = None) -> "State":
        """Set up the deal of this seed, as round 0, and go on to the first decision."""
        return self.deal(seed, log, True) if self.opening is None else self.opening(seed, log)

    def start_unwatched(self, seed: i64, log: Log | None) -> "State":
        """The same, for bots that look at nothing, so that nobody need remember what was seen."""
        return self.deal(seed, log, False) if self.opening is None else self.opening(seed, log)

    @final
    def copier(self) -> Copier:
        self.shared = self.shared or held_by(self)
        return Copier(self.shared)


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class State(Part):
    """A game in progress. `seat` is the one to decide, until the game is `over`."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.players: i64 = ruleset.players
        self.cooperative = ruleset.cooperative
        self.log: Log | None = None
        self.zones: list[Zone] = []
        self.seat: i64 = 0
        self.round: i64 = 0
        self.over = False
        self.end_reason = ""
        self.won = False
        self.stopped = False
        self.long_game: i64 = LONG_GAME  # The decisions after which the umpire grows suspicious.
        self.ledger_count: i64 = ruleset.ledger_count
        self.totals: vec[i64] = zeros((ruleset.players + 1) * ruleset.ledger_count)
        self.factions = NO_FACTIONS  # By seat.
        self.sides = ruleset.teams  # By seat, if some win together.
        self.lasted = NOBODY  # By seat, once one is eliminated: the moves that it lasted, or LASTS.
        self.winners: list[int] | None = None  # If the rules name them, and not the scores.
        self.has_text = len(ruleset.texts.clauses) > 0  # Whether any is more than a bare phrase.
        self.listens = False  # Whether a trigger waits for a ledger to change.
        self.heard: vec[i64] = vec[i64]()

    # What each game supplies.

    def set_up(self, seed: i64) -> None:
        """Lay out the table, and go on to the first decision."""
        raise NotImplementedError("the game needs a method set_up(self, seed)")

    def list_actions(self, actions: Actions) -> None:
        """Offer every legal action. There is always one, and none depends on a hidden fact."""
        raise NotImplementedError("the game needs a method list_actions(self, actions)")

    def carry_out(self, action: i64) -> None:
        """Carry out a legal action, and all that follows from it up to the next decision."""
        raise NotImplementedError("the game needs a method carry_out(self, action)")

    # What a game may supply.

    def describe(self, action: i64) -> str:
        """A legal action in the rulebook's words, to follow the player's name."""
        kind = list(self.ruleset.words.actions)[kind_of(action)]
        return f"chooses {kind} {list(self.ruleset.items)[item_of(action)]}".strip()

    def facts(self, seat: i64) -> dict[str, object]:
        """What the seat knows beyond the ledgers and zones, as names, numbers, lists and dicts."""
        return {}

    def observe(self, seen: Feature) -> None:
        """Show `learned` what the decider knows beyond the ledgers and zones.

        Without this, it is shown `facts`, which is far slower.
        """

    def observe_action(self, action: i64, seen: Feature) -> None:
        """Show `learned` what it should know of a legal action, beyond its kind and its item."""
        first, second = details(action)
        seen.of("first").at(first).add()
        seen.of("second").at(second).add()

    def details_of(self, action: i64) -> object:
        """For a designer's bot: what a legal action concerns, beyond its kind and its item."""
        return details(action)

    def things(self, thing: i64, seat: i64) -> list[int]:
        """The item of each that the seat has, of a thing that the game's `Terms` declare."""
        return []

    def in_play(self, seat: i64) -> list[Cue]:
        """The text of the seat's cards whose triggers are in force."""
        return []

    def takes_cue(self, cue: Cue) -> bool:
        """Asked as text that has waited is about to begin."""
        return True

    def choices_held(self) -> i64:
        """How many seats have made a sealed choice, and wait for the rest to make theirs."""
        return 0

    def loose_pieces(self) -> list[str]:
        """The pieces that lie in no zone, each as `sort: name`."""
        return []

    def pieces_by_seat(self) -> list[tuple[int, str, str]]:
        """Each piece that a seat has: the seat, where it lies, and its name."""
        owned = [zone for zone in self.zones if zone.owner != NO_SEAT]
        return [(int(zone.owner), zone.name, name) for zone in owned for name in zone.names()]

    def count_held(self) -> dict[tuple[int, str, str], int]:
        """The copies of each of those."""
        return dict(Counter(self.pieces_by_seat()))

    def thing_of(self, action: i64) -> i64:
        """The item whose worth an action bears on. In most games, the one that it logs."""
        return item_of(action)

    def tiebreaks(self, seat: i64) -> list[Any]:
        """What parts equal scores, in order. More is better."""
        return []

    def standing(self, seat: i64) -> float:
        """How well the seat stands, in points, for a bot that stops looking ahead here."""
        return float(self.merit(seat))

    # Zones, and what follows from them.

    @final
    def declare(self, zone: AnyZone) -> AnyZone:
        """Make the zone a part of the game. Keep it for good: refill it, and never replace it."""
        self.zones.append(zone)
        return zone

    @final
    def declare_deck(self, name: str, discards: str, pieces: Pieces) -> Deck:
        cards = self.declare(Zone(name, pieces, SeenBy.NOBODY))
        return Deck(cards, self.declare(Zone(discards, pieces)))

    def copy_into(self, twin: Any, copier: Copier) -> None:
        super().copy_into(twin, copier)
        state: State = twin
        state.ruleset, state.players, state.cooperative = (
            self.ruleset,
            self.players,
            self.cooperative,
        )
        state.log, state.long_game, state.ledger_count = None, self.long_game, self.ledger_count
        state.zones = copier.copy(self.zones)
        state.copy_progress(self)

    @final
    def copy_progress(self, source: "State") -> None:
        self.seat, self.round, self.totals = source.seat, source.round, source.totals[:]
        self.over, self.stopped = source.over, source.stopped
        self.end_reason, self.won, self.winners = source.end_reason, source.won, source.winners
        self.has_text, self.listens, self.heard = source.has_text, source.listens, source.heard[:]
        self.factions, self.sides, self.lasted = source.factions, source.sides, source.lasted

    def clone(self) -> "State":
        """An independent copy, which logs nothing."""
        twin: State = self.ruleset.copier().copy(self)
        return twin

    def redeal(self, seat: i64, stream: Stream) -> None:
        """Draw afresh all that is hidden from the seat, the luck of later shuffles included."""
        redeal(self.zones, seat, self.seat, stream)

    def guess(self, seat: i64, stream: Stream) -> "State":
        copier = self.ruleset.copier()
        twin: State = copier.copy(self)
        twin.redeal(seat, stream)
        for luck in copier.streams:
            luck.become(stream.split())
        return twin

    @final
    def sample(self, seat: i64, stream: Stream) -> "State":
        """A clone whose hidden facts are drawn afresh, in agreement with what the seat knows."""
        twin = self.guess(seat, stream)
        # A rival in the middle of a move is known to hold what it takes to finish it.
        for _ in range(MOST_REDEALS if seat != self.seat and not self.over else 0):
            if twin.legal_actions():
                break
            twin.redeal(seat, stream)
        return twin

    def is_foregone(self) -> bool:
        """Of a `sample`: whether it is sure that any other would have come to this by its moves."""
        return False

    def forget(self) -> None:
        """Nobody will look at this copy again, so what they see in it need not be remembered."""

    def free_memory(self) -> None:
        """This game is done with, so its memory need not wait for the garbage collector."""

    def zones_seen_by(self, seat: i64) -> list[ZoneView]:
        return [zone.seen(seat, self.seat) for zone in self.zones]

    @final
    def view(self, seat: i64) -> dict[str, object]:
        """The game's zones by name, and its facts. A closed zone gives its size."""
        facts = self.facts(seat)
        derived: dict[str, Any] = {}
        for zone in self.zones:
            is_open, is_private = zone.is_open_to(seat, self.seat), zone.seen_by is SeenBy.OWNER
            if zone.name not in facts and (is_open or not is_private):
                names = zone.names()
                shown = names if is_open else len(names)
                if zone.owner == NO_SEAT or is_private:
                    derived[zone.name] = shown
                else:
                    derived.setdefault(zone.name, []).append(shown)
        return derived | facts

    @final
    def census(self) -> dict[str, int]:
        """How many there are of each piece, wherever they lie. It never changes."""
        found = self.loose_pieces()
        for zone in self.zones:
            found += [zone.pieces.labels[piece] for piece in zone.items if piece != NONE]
        return dict(Counter(found))

    # The ledger.

    @final
    def total(self, seat: i64, ledger: i64) -> i64:
        place = (seat + 1) * self.ledger_count + ledger
        return self.totals[place]

    @final
    def total_seen_by(self, viewer: i64, seat: i64, ledger: i64) -> int | None:
        is_secret = seat not in (viewer, NO_SEAT) and int(ledger) in self.ruleset.secret_ledgers
        return None if is_secret and not self.over else self.total(seat, ledger)

    @final
    def set_total(self, seat: i64, ledger: i64, total: i64) -> None:
        """Only for a guess, which logs nothing."""
        self.totals[(seat + 1) * self.ledger_count + ledger] = total

    @final
    def change(self, seat: i64, ledger: i64, amount: i64, cause: i64, item: i64 = 0) -> None:
        """The one way to change a tracked resource. A change of nothing writes no row."""
        if amount:
            place = (seat + 1) * self.ledger_count + ledger
            total = self.totals[place] + amount
            self.totals[place] = total
            log = self.log
            if log is not None:
                log.write(self.round, seat, ledger, item, cause, amount, total)
            if self.listens:
                self.hear(seat, GAINS + 2 * ledger + i64(amount < 0), item)

    @final
    def hear(self, seat: i64, event: i64, item: i64) -> None:
        self.heard = append(self.heard, (seat + 1) | (event << 8) | (item << 24))

    @final
    def take_seats(self, seed: i64) -> None:
        """Deal the factions, and give any head starts."""
        if self.ruleset.faction_names:
            self.factions = [""] * self.players
        if self.ruleset.rotation is not None:
            for seat, name in enumerate(self.ruleset.rotation.deal(seed)):
                self.give_faction(seat, name)
        for seat, score in enumerate(self.ruleset.starting_scores):
            self.change(seat, SCORE, score, self.ruleset.by_head_start)

    @final
    def give_faction(self, seat: i64, name: str) -> None:
        self.seat_factions([*self.factions[:seat], name, *self.factions[seat + 1 :]])
        dealt = self.ruleset.words.note_named(FACTION)
        self.note(seat, dealt, 1, NO_CAUSE, self.ruleset.item(name))

    @final
    def seat_factions(self, factions: list[str]) -> None:
        self.factions, sides = factions, self.ruleset.sides
        if sides:
            self.sides = [sides.get(name, seat) for seat, name in enumerate(factions)]

    @final
    def side_of(self, seat: i64) -> i64:
        return self.sides[seat] if self.sides else seat

    @final
    def note(self, seat: i64, kind: i64, amount: i64, cause: i64, item: i64 = 0) -> None:
        """Record a happening that is neither a decision nor a change to a ledger."""
        log = self.log
        if log is not None:
            log.write(self.round, seat, kind, item, cause, amount, 0)

    # What follows from the above.

    @final
    def fill(self, actions: Actions) -> None:
        """Make `actions` hold the legal actions, and no others."""
        actions.count = 0
        self.list_actions(actions)
        if actions.make_room(actions.count):
            self.list_actions(actions)

    def legal_actions(self) -> list[int]:
        actions = Actions()
        self.fill(actions)
        return actions.as_list()

    @final
    def apply(self, action: i64) -> None:
        """Log a legal action and carry it out."""
        log = self.log
        if log is not None:
            log.write(self.round, self.seat, ACTION_ROW, item_of(action), kind_of(action), 0, 0)
        self.carry_out(action)

    @final
    def finish(self, reason: str, won: bool = False) -> None:
        """End the game. `won` is for co-operative games."""
        self.over = True
        self.end_reason = reason
        self.won = won

    @final
    def stall(self) -> None:
        """Stop a game that would not end by its own rules. It counts as it stands."""
        self.finish(STALLED)
        self.stopped = True

    @final
    def merit(self, seat: i64) -> i64:
        """The score, with its sign changed if the lowest wins."""
        return -self.total(seat, SCORE) if self.ruleset.lowest_wins else self.total(seat, SCORE)

    @final
    def by_team(self, values: list[float]) -> list[float]:
        """For each seat, the average over its team."""
        teams = self.sides
        if not teams:
            return values
        return [
            sum([x for x, other in zip(values, teams) if other == team]) / teams.count(team)  # noqa: B905
            for team in teams
        ]

    def lead(self, seat: i64) -> float:
        """How far the seat's side stands ahead of its best rival. Together, how well all stand."""
        standings = [self.standing(other) for other in range(self.players)]
        if self.lasted:
            out = min(standings) - 1.0
            standings = [x if self.lasted[n] == LASTS else out for n, x in enumerate(standings)]
        standings = self.by_team(standings)
        if self.cooperative:
            return sum(standings)
        best, team = -1e18, self.side_of(seat)
        for other in range(self.players):
            if self.side_of(other) != team and standings[other] > best:
                best = standings[other]
        return standings[seat] - best

    def ranks(self) -> list[int]:
        """Each seat's place, from 1. Seats that stay tied share the better place."""
        ranks = [1] * self.players
        if self.cooperative:
            return ranks
        if self.sides or self.lasted or self.ruleset.lowest_wins or self.winners is not None:
            return self.ranks_of_sides()
        for seat in range(self.players):
            for rival in range(self.players):
                lead = self.total(rival, SCORE) - self.total(seat, SCORE)
                if lead > 0 or (
                    lead == 0 and rival != seat and self.tiebreaks(rival) > self.tiebreaks(seat)
                ):
                    ranks[seat] += 1
        return ranks

    @final
    def ranks_of_sides(self) -> list[int]:
        """Named winners come first, then who lasted. A team has the best marks of its members."""
        seats, lasted = list(range(int(self.players))), self.lasted or [LASTS] * self.players
        merits = self.by_team([float(self.merit(seat)) for seat in seats])
        named = [self.side_of(seat) for seat in self.winners or []]
        marks: dict[int, list[Any]] = {}
        for seat in seats:
            team = self.side_of(seat)
            mark = [1] if team in named else [0, lasted[seat], merits[seat], *self.tiebreaks(seat)]
            marks[team] = max(marks.get(team, mark), mark)
        own = [marks[self.side_of(seat)] for seat in seats]
        return [1 + len([other for other in marks.values() if other > mark]) for mark in own]

    def wins(self) -> list[float]:
        """Each seat's share of the win. A team wins or loses whole."""
        if self.cooperative:
            return [1.0 if self.won else 0.0] * self.players
        ranks, teams = self.ranks(), self.ruleset.teams
        firsts = len({teams[n] for n in range(len(teams)) if ranks[n] == 1}) or ranks.count(1)
        return [1.0 / firsts if rank == 1 else 0.0 for rank in ranks]
