"""The laws that every game and bot must obey, checked by playing."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable

from evenhand.engine.actions import Actions
from evenhand.engine.bot import Bot
from evenhand.engine.log import NO_SEAT, Log
from evenhand.engine.play import decide, seat_bots
from evenhand.engine.state import Ruleset, State
from evenhand.engine.streams import Stream
from evenhand.engine.transcript import events
from evenhand.engine.umpire import MOST_DECISIONS, Umpire

PROBES_APART = 23
LAST_PROBE = 10_000
PROBE_DEPTH = 60
REPEATS = 20
MOVES_SHADOWED = 300

ADDRESS = re.compile(r" at 0x[0-9a-f]+")
NO_ACTION = "seat {} has no legal action in round {}. Offer a pass, or finish the game"

Picture = dict[str, object]


class BrokenLawError(Exception):
    """A game or a bot does not behave as the engine needs it to."""


class UnrepeatableError(BrokenLawError):
    """The same moves from the same position came out differently. It does not say why."""


def _require(holds: object, complaint: str, error: type[Exception] = BrokenLawError) -> None:
    if not holds:
        raise error(complaint)


def _require_same(
    first: Picture, second: Picture, complaint: str, error: type[Exception] = BrokenLawError
) -> None:
    differences = [key for key in first | second if first.get(key) != second.get(key)]
    _require(not differences, complaint.format(f"`{'`, `'.join(differences[:3])}`"), error)


def _known_to(state: State, seat: int) -> Picture:
    progress = {"seat": state.seat, "round": state.round, "over": state.over}
    seats, ledgers = range(NO_SEAT, state.players), range(state.ledger_count)
    totals = [state.total_seen_by(seat, owner, ledger) for owner in seats for ledger in ledgers]
    return {**progress, "ledgers": totals, **state.view(seat)}


def _picture(state: State) -> Picture:
    views = [_known_to(state, seat) for seat in range(state.players)]
    shown = {key: repr([view.get(key) for view in views]) for known in views for key in known}
    return {key: ADDRESS.sub("", text) for key, text in shown.items()}


def _wander(state: State, seed: int) -> Picture:
    """Play on at random for a while, and picture where that leads."""
    stream = Stream(seed, "wander")
    for _ in range(PROBE_DEPTH):
        if state.over:
            break
        legal = state.legal_actions()
        _require(legal, NO_ACTION.format(state.seat, state.round))
        state.apply(legal[stream.below(len(legal))])
    return _picture(state)


def _check_clone(state: State, log: Log, seed: int) -> None:
    before, rows = _picture(state), log.rows()
    clone = state.clone()
    _require_same(before, _picture(clone), "a clone differs from the original in {}")
    future = _wander(clone, seed)
    after, known = _picture(state), _known_to(state, state.seat)
    for name in (name for name in before if before[name] != after.get(name)):
        raise BrokenLawError(
            f"a clone shares its `{name}` {type(known.get(name)).__name__} with the original. "
            "All that changes must be made afresh for each game, not kept on the class or module"
        )
    _require(log.rows() == rows, "a clone wrote to the log")
    again = _wander(state.clone(), seed)
    _require_same(future, again, "two clones played alike differ in {}", UnrepeatableError)


def _check_secrets(state: State, seat: int, seed: int) -> None:
    """Hidden facts are blamed only if all else can be done again and again with one result."""
    try:
        _check_sample(state, seat, seed)
    except BrokenLawError:
        for luck in (None, "sample"):
            ends = set()
            for _ in range(REPEATS):
                twin = state.clone().sample(seat, Stream(seed, luck)) if luck else state.clone()
                ends.add(repr((twin.legal_actions(), _wander(twin, seed))))
            _require(len(ends) == 1, "two clones played alike differ", UnrepeatableError)
        raise


def _check_sample(state: State, seat: int, seed: int) -> None:
    # Copied as often as `other` below, since copying may change the order of a set.
    sample = state.clone().sample(seat, Stream(seed, "sample"))
    _require_same(
        _known_to(state, seat),
        _known_to(sample, seat),
        f"a sample changed {{}}, which seat {seat} knows",
    )
    _require_same({**state.census()}, {**sample.census()}, "a sample changed the number of {}")
    if seat == state.seat:
        same = sorted(sample.legal_actions()) == sorted(state.legal_actions())
        _require(same, "the legal actions depend on facts hidden from the player")
    other = state.sample(seat, Stream(seed, "other")).sample(seat, Stream(seed, "sample"))
    _require_same(_wander(sample, seed), _wander(other, seed), "a sample gives away the true {}")


def _check_log(ruleset: Ruleset, state: State, log: Log, decisions: int) -> None:
    rows = list(events(ruleset, log))
    sums: Counter[tuple[int | None, str]] = Counter()
    for row in rows:
        if row.total is not None:
            sums[row.seat, row.kind] += row.amount or 0
            _require(sums[row.seat, row.kind] == row.total, f"the {row.kind} rows do not add up")
    for ledger, name in enumerate(ruleset.words.ledgers):
        for seat in range(NO_SEAT, ruleset.players):
            logged = sums[None if seat == NO_SEAT else seat, name]
            _require(logged == state.total(seat, ledger), f"{name} changed outside the ledger")
    _require(sum(row.kind == "action" for row in rows) == decisions, "a decision was not logged")
    rounds = [row.round for row in rows]
    _require(rounds == sorted(rounds), "the round went backwards")
    declared = ruleset.words.endings or [state.end_reason]
    _require(
        state.stopped or state.end_reason in declared, f"'{state.end_reason}' is no declared ending"
    )


def _play(
    ruleset: Ruleset, bots: list[Bot], seed: int, inspect: Callable[[State, Log, int], None]
) -> tuple[State, Log]:
    log, actions, umpire = Log(), Actions(), Umpire()
    seat_bots(bots, seed)
    state = ruleset.start(seed, log)
    inspect(state, log, 0)
    while not state.over:
        action = decide(state, bots[state.seat], actions)
        _require(actions.has(action), f"the bot in seat {state.seat} chose an illegal action")
        state.apply(action)
        umpire.count(state)
        inspect(state, log, umpire.decisions)
    _check_log(ruleset, state, log, umpire.decisions)
    return state, log


def check_game(ruleset: Ruleset, bots: list[Bot], seed: int) -> State:
    """Play one deal twice, and raise BrokenLawError at the first law that fails. Gives its end."""
    pieces: Picture = {**ruleset.start(seed).census()}

    def inspect(state: State, log: Log, decision: int) -> None:
        _require_same(pieces, {**state.census()}, "pieces appeared or vanished: {}")
        if state.over:
            return
        legal = state.legal_actions()
        _require(legal, NO_ACTION.format(state.seat, state.round))
        _require(len(set(legal)) == len(legal), "an action is offered twice")
        if (decision + seed) % PROBES_APART == 0 and decision < LAST_PROBE:
            _require(all(map(state.describe, legal)), "an action has no description")
            _require(not math.isnan(state.lead(state.seat)), "`estimate` gave no number")
            _check_clone(state, log, seed + decision)
            for seat in {state.seat, decision % ruleset.players}:
                _check_secrets(state, seat, seed + decision)

    end, probed = _play(ruleset, bots, seed, inspect)
    _, plain = _play(ruleset, bots, seed, lambda *_: None)
    same = list(events(ruleset, probed)) == list(events(ruleset, plain))
    _require(same, "the same seed gave two different games", UnrepeatableError)
    _require(
        not end.stopped
        or {**_picture(end), "over": ""} != {**_picture(ruleset.start(seed)), "over": ""},
        f"the game had not ended after {MOST_DECISIONS:,} decisions, and no action had changed "
        "anything, not even whose turn it is",
    )
    return end


def check_copies(ruleset: Ruleset, seed: int, hazard: Callable[[State], str]) -> None:
    """Raise BrokenLawError if a move goes otherwise in a copy, and `hazard` can say why.

    With no hazard the cause is the order of a set, which is all one to a bot.
    """
    state, stream = ruleset.start(seed), Stream(seed, "copies")
    for _ in range(MOVES_SHADOWED):
        if state.over or not (legal := state.legal_actions()):
            return
        twin, action = state.clone(), legal[stream.below(len(legal))]
        is_alike = sorted(twin.legal_actions()) == sorted(legal)
        if is_alike:
            twin.apply(action)
        state.apply(action)
        if not (is_alike and _picture(twin) == _picture(state)):
            why = hazard(state) or hazard(ruleset.start(seed))
            _require(not why, f"a copy of the game does not play as the game does. {why}")
            return


def check_fair_play(ruleset: Ruleset, make_bot: Callable[[], Bot], seed: int) -> None:
    """Raise BrokenLawError if the bot's choice ever changes when only hidden facts do."""
    bots, twins = ([make_bot() for _ in range(ruleset.players)] for _ in range(2))
    seat_bots(bots, seed)
    seat_bots(twins, seed)
    state, stream, actions = ruleset.start(seed), Stream(seed, "fair play"), Actions()
    while not state.over:
        blind = decide(state.sample(state.seat, stream), twins[state.seat], actions)
        action = decide(state, bots[state.seat], actions)
        _require(action == blind, f"a choice in round {state.round} depends on hidden facts")
        state.apply(action)
