"""A whole game, as the page that steps through it needs it."""

from __future__ import annotations

import gzip
import zlib
from collections import Counter as Tally
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from evenhand.engine import SCORE, State, seat_name
from evenhand.engine.state import LONG_GAME
from evenhand.engine.transcript import Decision, Event, ending, from_rows
from evenhand.positions.words import plainly
from evenhand.tabletop.board import Wording
from evenhand.tabletop.chances import Forecast, turning_points
from evenhand.tabletop.outcome import Outcome
from evenhand.tabletop.scene import Area, Counter, Scenes
from evenhand.tabletop.seen import counters
from evenhand.tabletop.stepwise import Stepwise, labels_of
from evenhand.words import listed

MOVES_OF_A_STALL = 300
MOST_TOLD = 3
SET_UP = "The table is set up."


class Move(Struct, frozen=True):
    round: int
    seat: int | None
    words: str
    results: Sequence[tuple[int | None, str]]
    scene: int
    """The number of the table after it."""
    scores: Sequence[int] = ()


class Heading(Struct, frozen=True):
    game_id: int
    title: str
    setting: str
    bots: Sequence[str]

    @property
    def names(self) -> list[str]:
        return [f"{seat_name(seat)}: {bot}" for seat, bot in enumerate(self.bots)]


class Story(Struct, frozen=True, kw_only=True):
    heading: Heading
    moves: Sequence[Move]
    """The first is the set-up."""
    parts: list[dict[str, Any]]
    outcome: Outcome
    ending: Sequence[str]
    """The result as text, to compare with the log's."""
    chances: Sequence[Sequence[float]] = ()
    fitted_to: int = 0
    """The games by which the chances were calibrated. Without any, they are not shown."""
    turning_points: Sequence[tuple[int, int, int]] = ()
    turns_on: Sequence[str] = ()
    """What happened at each of those."""
    sides: Sequence[int] = ()
    is_cooperative: bool = False
    warning: str = ""
    made_from: str = ""
    """A fingerprint, by which a later run knows that it need not be played again."""


def scores_in(state: State) -> list[int]:
    return [state.total(seat, SCORE) for seat in range(state.players)]


def _what_happened(
    wording: Wording, moves: Sequence[Move], rows: Sequence[list[Event]], turn: tuple[int, int, int]
) -> str:
    """The largest changes, with points and the seat's own first. A few moves are told whole."""
    first, last, seat = turn
    flows, sums = Tally[str](), Tally[tuple[int | None, str, str | None]]()
    items: dict[tuple[int | None, str, str | None], dict[str, None]] = {}
    for move, row in (
        (n, row) for n, own in enumerate(rows) for row in own if row.total is not None
    ):
        flows[row.kind] += abs(row.amount or 0)
        if first < move <= last:
            sums[key := (row.seat, row.kind, row.cause)] += row.amount or 0
            items.setdefault(key, {}).update({plainly(row.item): None} if row.item else {})
    weighed = sorted(sums, key=lambda x: (x[0] not in (seat, None), -abs(sums[x]) / flows[x[1]]))
    weighed.sort(key=lambda x: x[1] != "score")
    changes = [
        wording.change(key[0], key[1], sums[key], key[2], listed(list(items[key])[:MOST_TOLD]))
        for key in [key for key in weighed if sums[key]][:MOST_TOLD]
    ]
    told, stretch = [f"{change}." for change in changes], moves[first + 1 : last + 1]
    if len(stretch) > MOST_TOLD and any(key[1] == "score" for key in weighed):
        return " ".join(told)
    # With no points to show, it is the seat's moves that say most: the longest to tell.
    own = [move.words for move in stretch if move.seat == seat or len(stretch) <= MOST_TOLD]
    own = list(dict.fromkeys(own or (move.words for move in stretch)))
    chief = sorted(own, key=len)[-MOST_TOLD:]
    return " ".join([*(words for words in own if words in chief), *told[:2]])


def played(
    heading: Heading,
    game: Stepwise,
    choose: Callable[[State], int],
    forecast: Forecast | None = None,
) -> Story:
    """Plays the game to its end."""
    state, scenes, moves, count = game.state, Scenes(), list[Move](), 0
    rows: list[list[Event]] = []
    if forecast:
        forecast.judge.begin(heading.bots)

    def add(round_: int, seat: int | None, words: str, events: list[Event]) -> None:
        if forecast:
            forecast.judge.look(len(moves), state)
        rows.append(events)
        scene = scenes.add(game.draw(None))
        moves.append(Move(round_, seat, words, game.tell(events), scene, scores_in(state)))

    add(0, None, SET_UP, game.opening)
    while not state.over:
        action, round_, seat, count = choose(state), state.round, state.seat, count + 1
        words = f"The {seat_name(seat)} {game.words(action)}."
        events = game.apply(action)
        if count <= LONG_GAME:
            add(round_, seat, words, events)
    shown = moves[: MOVES_OF_A_STALL + 1] if state.stopped else moves
    warning = "The game did not end, and was stopped. " * state.stopped
    warning += f"These are the first {len(shown) - 1:,} of its {count:,} moves."
    chances = forecast.line(len(moves), state)[: len(shown)] if forecast else []
    turns = turning_points(chances, state.cooperative)
    return Story(
        heading=heading,
        moves=shown,
        parts=scenes.parts()[: max(move.scene for move in shown) + 1],
        outcome=game.outcome(),
        ending=list(ending(state)),
        chances=chances,
        fitted_to=forecast.calibration.games if forecast and chances else 0,
        turning_points=turns,
        turns_on=[_what_happened(game.board, moves, rows, turn) for turn in turns],
        sides=list(state.sides),
        is_cooperative=state.cooperative,
        warning=f"{warning * (len(shown) <= count)} {game.fault}".strip(),
    )


def _without_a_board(
    heading: Heading, moves: list[Move], scenes: Scenes, end: Sequence[str], warning: str
) -> Story:
    outcome = Outcome("".join(end[:1]), [line.strip() for line in end[1:]])
    parts = scenes.parts()
    return Story(
        heading=heading, moves=moves, parts=parts, outcome=outcome, ending=end, warning=warning
    )


def logged(
    heading: Heading, ledgers: list[str], events: Iterable[Event], end: list[str], warning: str
) -> Story:
    """The game as its rows of `events` tell it. They hold the ledgers, but not the board."""
    turns: list[tuple[Decision | None, list[Event]]] = [(None, [])]
    for happening in from_rows(events):
        if isinstance(happening, Decision):
            turns.append((happening, []))
        else:
            turns[-1][1].append(happening)
    wording, scenes, moves = Wording(), Scenes(), []
    totals: dict[tuple[int | None, str], int] = {}
    labels, places = labels_of(wording, ledgers), [(None, "The table"), *enumerate(heading.names)]
    for decision, rows in turns:
        totals |= {(row.seat, row.kind): row.total for row in rows if row.total is not None}
        areas = [Area(name, counters(totals, labels, seat), seat) for seat, name in places]
        round_, seat, words = (*decision[:2], f"The {decision}.") if decision else (0, None, SET_UP)
        results = [(row.seat, wording.tell(row)) for row in rows]
        scores = [totals.get((seat, "score"), 0) for seat in range(len(heading.bots))]
        moves.append(Move(round_, seat, words, results, scenes.add(Area("", areas)), scores))
    return _without_a_board(heading, moves, scenes, end, warning)


def _from_lines(old: dict[str, Any]) -> Story:
    """The first release stored each position as labelled lines of text."""
    heading, scenes, moves, lines = msgspec.convert(old, Heading), Scenes(), [], {}
    for move in old["moves"]:
        for seat, label, value in (*move["totals"], *move["facts"]):
            lines[seat, label] = ", ".join(value) if isinstance(value, list) else value
        areas = [
            Area(name, [Counter(key, x) for (at, key), x in lines.items() if at == seat], seat)
            for seat, name in [(None, "The table"), *enumerate(heading.names)]
        ]
        results, scene = (
            [(None, line) for line in move["consequences"]],
            scenes.add(Area("", areas)),
        )
        moves.append(Move(move["round"], move["seat"], move["words"], results, scene))
    return _without_a_board(heading, moves, scenes, old["ending"], old.get("warning", ""))


def write_stories(stories: Sequence[Story], file: Path) -> None:
    file.write_bytes(gzip.compress(msgspec.json.encode(stories), compresslevel=1, mtime=0))


def read_stories(file: Path) -> list[Story]:
    """There are none if the file is missing or damaged."""
    try:
        stored = msgspec.json.decode(gzip.decompress(file.read_bytes()), type=list[dict[str, Any]])
        return [msgspec.convert(x, Story) if "heading" in x else _from_lines(x) for x in stored]
    except (OSError, EOFError, zlib.error, msgspec.DecodeError):
        return []
