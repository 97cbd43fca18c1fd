"""Says who won a game, and why."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from evenhand.engine import SCORE, State
from evenhand.engine.seats import ordinal
from evenhand.engine.transcript import Event
from evenhand.positions.words import plainly, spaced
from evenhand.tabletop.board import Wording
from evenhand.words import capital, listed

MOST_REASONS = 2


class Outcome(Struct, frozen=True):
    headline: str
    reasons: Sequence[str] = ()
    sources: Sequence[tuple[str, list[int]]] = ()
    """Each source of points, with each seat's. The last is the total."""


def _seats(seats: Sequence[int]) -> str:
    return f"the {listed(ordinal(seat + 1) for seat in seats)} seat{'s' if seats[1:] else ''}"


def points_by_source(
    wording: Wording, events: Sequence[Event], players: int
) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for event in events:
        if event.kind == "score" and event.seat is not None:
            source = wording.source(event.cause) or "play"
            found.setdefault(source, [0] * players)[event.seat] += event.amount or 0
    return dict(sorted(found.items(), key=lambda entry: -sum(entry[1])))


def _tiebreak(state: State, winner: int, rival: int, names: Sequence[str]) -> str:
    marks = zip(state.tiebreaks(winner), state.tiebreaks(rival), strict=False)
    for place, (own, other) in enumerate(marks):
        if own != other:
            if place < len(names):  # A tiebreak in which less is better has its sign turned.
                return f"The tie goes to {names[place]}: {abs(own)} against {abs(other)}."
            figures = f"{plainly(own)} against {plainly(other)}"
            return f"The game's {ordinal(place + 1)} tiebreak decides it: {figures}."
    return "The rules name the winner."


def _edge(state: State, sources: dict[str, list[int]], winner: int, rival: int) -> str:
    """Where the winner gained on the runner-up, and where it lost."""
    sign = -1 if state.ruleset.lowest_wins else 1
    gaps = sorted((sign * (own[rival] - own[winner]), name) for name, own in sources.items())
    gains = [f"{-gap} on {name}" for gap, name in gaps if gap < 0][:MOST_REASONS]
    losses = [f", and gave up {gap} on {name}" for gap, name in gaps if gap > 0][-1:]
    chiefly = "chiefly " if len(gains + losses) < sum(gap != 0 for gap, _ in gaps) else ""
    return f"Against {_seats([rival])}, it {chiefly}gained {' and '.join(gains)}{''.join(losses)}."


def outcome_as_stored(scores: list[int], wins: list[float], why: str, is_shared: bool) -> Outcome:
    """For a game of which only the result can be told. `is_shared` is for co-operation."""
    winners = [seat for seat, win in enumerate(wins) if win]
    who = "it was a draw" if len(winners) == len(wins) else f"{_seats(winners)} won"
    if is_shared or not winners:
        who = "the players won" if winners else "the players lost"
    return Outcome(f"{capital(who)}.", [f"The scores were {listed(map(str, scores))}.", why])


def outcome_of(
    state: State, wording: Wording, events: Sequence[Event], tiebreaks: Sequence[str]
) -> Outcome:
    seats, ruleset = range(state.players), state.ruleset
    scores, ranks = [state.total(seat, SCORE) for seat in seats], state.ranks()
    sources = points_by_source(wording, events, state.players)
    table = [*((capital(name), own) for name, own in sources.items()), ("Total", scores)]
    meaning = ruleset.words.endings.get(state.end_reason) or f"{spaced(state.end_reason)}."
    why = "." if meaning == "finished." else f": {meaning[:1].lower()}{meaning[1:]}"
    reasons = [f"The game ended in round {state.round}{why}"]
    if state.cooperative:
        return Outcome(f"The players {'win' if state.won else 'lose'}.", reasons, table)
    winners = [seat for seat in seats if ranks[seat] == 1]
    if len(winners) == state.players:
        return Outcome("The game is a draw.", reasons, table)
    winner, rival = winners[0], min((s for s in seats if s not in winners), key=ranks.__getitem__)
    is_shared = len({state.side_of(seat) for seat in winners}) > 1
    verb = "share the win" if is_shared else "win" if winners[1:] else "wins"
    headline = capital(f"{_seats(winners)} {verb}")
    if state.winners is not None:
        return Outcome(
            f"{headline}.", [*reasons, "The rules name the winner, whatever the scores."], table
        )
    if state.lasted and max(state.lasted[seat] for seat in winners) > state.lasted[rival]:
        return Outcome(f"{headline}.", [*reasons, "Places go by who lasted."], table)
    own, other = (
        sum(scores[s] for s in seats if state.side_of(s) == state.side_of(side))
        for side in (winner, rival)
    )
    if own == other and not state.sides:
        reasons.insert(0, _tiebreak(state, winner, rival, tiebreaks))
    elif len(winners) == 1 and len(sources) > 1 and not state.sides:
        reasons.insert(0, _edge(state, sources, winner, rival))
    reasons += ["The lowest score wins."] * ruleset.lowest_wins
    return Outcome(f"{headline}, {own} to {other}.", reasons, table)
