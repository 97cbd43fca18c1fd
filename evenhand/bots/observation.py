"""What the deciding seat knows, as features: its ledgers, its zones, and each of its actions.

Seats are counted from the decider, so what is learnt in one seat serves in all.
"""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.bots.attributes import LARGEST_COUNTED, LONGEST_WORD, Walker
from evenhand.bots.recollection import Recollector
from evenhand.bots.references import References
from evenhand.engine.actions import NONE, Actions, also_kind_of, item_of, kind_of
from evenhand.engine.features import Feature, Features
from evenhand.engine.log import NO_SEAT, SCORE
from evenhand.engine.state import LASTS, Ruleset, State
from evenhand.engine.streams import Stream
from evenhand.engine.zones import Hand, Zone
from evenhand.onefile.copying import attributes
from evenhand.onefile.knowledge import Knowledge
from evenhand.onefile.numbering import number_of
from evenhand.onefile.pieces import Component
from evenhand.onefile.places import NO_PLACES
from evenhand.onefile.values import is_own, name_of

TABLE: Final = "table"
"""The feature that stands for the switches and the number of players."""
TOP_OF_PILE: Final = 12
SURVEYED_GAMES: Final = 4
SURVEYED_MOVES: Final = 300
SURVEYS_APART: Final = 3
SURVEYED_ACTIONS: Final = 6
LAST_ROUND_COUNTED: Final = 40


@final
class ZoneFeatures:
    def __init__(self, root: Feature, zone: Zone, ruleset: Ruleset) -> None:
        self.own: Final = root.of(zone.name)
        self.rivals: Final = root.of("rivals").of(zone.name)
        self.own_size: Final = self.own.of("size")
        self.rivals_size: Final = self.rivals.of("size")
        self.items: Final = vec[i64]([ruleset.items.get(name, 0) for name in zone.pieces.names])


@final
class Observer:
    """Fills `position` for a state, and `moves` for its actions."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.players = ruleset, ruleset.players
        self.position, self.moves = Features(ruleset.items), Features(ruleset.items)
        self.root = root = Feature(self.position, "")
        self.own, self.table = root.of("game"), root.of(TABLE)
        self.round, self.seat, self.lead = root.of("round"), root.of("seat"), root.of("lead")
        self.ledgers = vec[Feature]([root.of("ledger").of(name) for name in ruleset.words.ledgers])
        self.every_move = Feature(self.moves, "")
        self.kinds = vec[Feature]([self.every_move.of(name) for name in ruleset.words.actions])
        self.things = vec[Feature]([kind.of("for") for kind in self.kinds])
        self.known_moves: list[list[Feature] | None] = []  # By a one-file action's number.
        opening = ruleset.start(0)
        self.zones = vec[ZoneFeatures]([ZoneFeatures(root, z, ruleset) for z in opening.zones])
        self.is_one_file = hasattr(ruleset, "author")
        kinds: list[Any] = [type(opening), State]
        self.walker = Walker(self.players)
        self.walker.seats = root.of("pieces")
        self.recollector = Recollector(root, self.walker)
        self.references = References(list(self.kinds), self.players)
        self.has_own_features = kinds[0].observe is not kinds[1].observe
        if not self.has_own_features:
            self.survey()

    def survey(self) -> None:
        stream, actions, picks_by_place = Stream(0, "survey"), Actions(), False
        for seed in range(SURVEYED_GAMES):
            state = self.ruleset.start(seed)
            for move in range(SURVEYED_MOVES):
                if state.over:
                    break
                state.fill(actions)
                if not actions.count:
                    break
                if move < LARGEST_COUNTED or move % SURVEYS_APART == 0:
                    self.look(state, state.seat)
                    self.survey_actions(state, actions, stream)
                action = actions.at(stream.below(actions.count))
                parts = self.ruleset.authored(action)
                if isinstance(parts, tuple):
                    picks_by_place |= any([type(part) is int for part in parts])
                state.carry_out(action)
        self.walker.end_survey(picks_by_place)
        self.references.end_survey()

    def survey_actions(self, state: State, actions: Actions, stream: Stream) -> None:
        game: Any = state
        if self.is_one_file:
            self.references.find_paths(game.position, state.seat)
            knowledge = self.begin_actions(state)
            for _ in range(min(actions.count, i64(SURVEYED_ACTIONS))):
                action = actions.at(stream.below(actions.count))
                if isinstance(parts := self.ruleset.authored(action), tuple):
                    self.references.survey(kind_of(action), parts)
            self.end_actions(knowledge)

    def begin_actions(self, state: State) -> Knowledge | None:
        """What the decider may not see is covered, until `end_actions` is given the result."""
        self.moves.clear()
        if not self.references.paths:
            return None
        game: Any = state
        knowledge: Knowledge | None = game.knowledge()
        closed = NO_PLACES if knowledge is None else knowledge.cover(state.seat)
        self.references.look(game.position, state.seat, closed)
        return knowledge

    def end_actions(self, knowledge: Knowledge | None) -> None:
        if knowledge is not None:
            knowledge.uncover()

    def look(self, state: State, seat: i64, is_seat_blind: bool = False) -> None:
        """Only in a one-file game may the seat be another than the decider."""
        self.position.clear()
        self.table.add()
        self.round.add(state.round)
        self.round.at(min(state.round, i64(LAST_ROUND_COUNTED))).add()
        self.walker.label = i64(0) if is_seat_blind else seat
        self.seat.at(self.walker.label).add()
        self.look_at_ledgers(state, seat)
        for number in range(min(i64(len(self.zones)), i64(len(state.zones)))):
            self.look_at_zone(state.zones[number], self.zones[number], seat)
        self.walker.seat, self.walker.digest = seat, 0
        if seat != state.seat:
            self.root.of("to move").at(self.walker.turned(state.seat)).add()
        for one in range(i64(0) if self.is_one_file else i64(len(state.factions))):
            self.root.of("faction").at(self.walker.turned(one)).of(state.factions[one]).add()
        for one in range(i64(len(state.lasted))):
            self.root.of("out").at(self.walker.turned(one)).add(i64(state.lasted[one] != LASTS))
        if self.has_own_features:
            state.observe(self.own)
        elif self.is_one_file:
            self.look_at_attributes(state, seat)
        else:
            self.walker.see(self.own, state.facts(seat), None, 0)

    def look_at_ledgers(self, state: State, seat: i64) -> None:
        players = self.players
        for ledger in range(i64(len(self.ledgers))):
            seen, own = self.ledgers[ledger], state.total(seat, ledger)
            seen.at(NO_SEAT).add(state.total(NO_SEAT, ledger))
            seen.at(0).add(own)
            if 0 <= own <= LARGEST_COUNTED:
                seen.at(0).at(own).add()
            if self.ruleset.secret_ledgers and int(ledger) in self.ruleset.secret_ledgers:
                continue
            best, other = own, seat
            for place in range(i64(1), players):
                other = other + 1 if other + 1 < players else i64(0)
                total = state.total(other, ledger)
                seen.at(place).add(total)
                best = total if place == 1 or total > best else best
            if ledger == SCORE:
                self.lead.add(own - best)
                self.lead.at(min(max(own - best, i64(-8)), i64(8)) + 8).add()

    def look_at_zone(self, zone: Zone, features: ZoneFeatures, seat: i64) -> None:
        is_rivals = zone.owner != seat and zone.owner != NO_SEAT
        seen, known = features.rivals if is_rivals else features.own, zone.items
        (features.rivals_size if is_rivals else features.own_size).add(len(known))
        if not zone.is_open_to(seat, seat):
            if not isinstance(zone, Hand):
                return
            known = zone.shown.items
        size: i64 = len(known)
        first = i64(0) if isinstance(zone, Hand) else max(size - TOP_OF_PILE, i64(0))
        for place in range(first, size):
            if known[place] != NONE:
                seen.item(features.items[known[place]]).add()

    def look_at_attributes(self, state: State, seat: i64) -> None:
        walker = self.walker
        game: Any = state  # A compiled game has its own class for it.
        knowledge: Knowledge | None = game.knowledge()
        if knowledge is not None:
            self.recollector.look(knowledge, seat)
            walker.closed = knowledge.cover(seat)
        for name, value in attributes(game.position).items():
            if is_own(name, value):
                walker.see(self.own.of(name), value, None, 0)
        if knowledge is not None:
            walker.closed = NO_PLACES
            knowledge.uncover()
        if state.factions:
            for owner, faction in enumerate(game.factions_known_to(seat)):
                self.root.of("faction").at(walker.turned(owner)).of(faction or "").add()

    def look_at_action(self, state: State, action: i64) -> Feature:
        """Adds a row to `moves`, and gives the feature of the action's kind."""
        self.moves.next_row()
        kind, item = self.kinds[kind_of(action)], item_of(action)
        kind.add()
        if self.is_one_file:
            number = number_of(action)
            while len(self.known_moves) <= number:
                self.known_moves.append(None)
            features = self.known_moves[number]
            if features is None:
                features = self.known_moves[number] = _parts(kind, self.ruleset.authored(action))
            for feature in features:
                feature.add()
            if self.references.by_kind[kind_of(action)]:
                parts = self.ruleset.authored(action)
                self.references.add(kind_of(action), parts if isinstance(parts, tuple) else ())
            return kind
        if also_kind_of(action) != kind_of(action):
            self.kinds[also_kind_of(action)].add()
        if item:
            kind.item(item).add()
        thing = state.thing_of(action)
        if thing != item:
            self.things[kind_of(action)].item(thing).add()
        state.observe_action(action, kind)
        return kind


def _parts(kind: Feature, action: object) -> list[Feature]:
    """Each part of a one-file game's action, and all of them together."""
    parts = list(action[1:]) if isinstance(action, tuple) else []
    features = [kind.of(name_of(action)[:LONGEST_WORD])] * (len(parts) > 1)
    for place, part in enumerate(parts):
        for one in part if isinstance(part, tuple | frozenset) else [part]:
            is_named = isinstance(one, Component | str)
            features.append(kind.at(place).of(one if is_named else name_of(one)[:LONGEST_WORD]))
            if type(one) is int and 0 < one <= LARGEST_COUNTED:
                features += [kind.at(place)] * one
        if isinstance(part, tuple):
            features.append(kind.at(place).of(name_of(part)[:LONGEST_WORD]))
    return features
