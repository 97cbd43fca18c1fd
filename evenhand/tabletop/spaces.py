"""Draws a board that a game has declared, with its pieces on it."""

from __future__ import annotations

from collections.abc import Iterator

from evenhand.engine import seat_name
from evenhand.positions.words import NOTHING, plainly, singular, spaced
from evenhand.tabletop.maps import Map, MapView
from evenhand.tabletop.scene import Area, Counter, Part, Piece, Token
from evenhand.tabletop.seen import Seen, titled

NEUTRAL = "#33373d"


def _label(name: str) -> str:
    return spaced(name.rpartition(".")[2])


def _tokens(at: MapView, players: int) -> Iterator[tuple[str, Token]]:
    board = at.board
    for seat in range(players):
        whose = f"of the {seat_name(seat)}"
        for name in board.pawns:
            for space, count in at.pawns(name, seat).items():
                label = "\N{BLACK CHESS PAWN}\N{VARIATION SELECTOR-15}" + f"{count}" * (count > 1)
                what = f"{count} {_label(name)}" if count > 1 else singular(_label(name))
                yield space, Token(label, seat, meaning=f"{what} {whose}")
        for name in board.counts:
            for space, count in at.counted(name, seat).items():
                yield space, Token(count, seat, meaning=f"{count} {_label(name)} {whose}")
    for name in board.markers:
        for space in at.standing(board.read(at.facts, name, at.owner)):
            yield space, Token(_label(name), colour=NEUTRAL)


def _printed(at: MapView) -> dict[str, list[str]]:
    """An object gives a line for each of its plain parts, but for those that are drawn."""
    found: dict[str, list[str]] = {}
    for name in at.board.shows:
        for space, held in at.by_space(name).items():
            parts = held if isinstance(held, dict) else {_label(name): held}
            is_labelled = len(at.board.shows) > 1 or len(parts) > 1 or at.board.shape == "area"
            found.setdefault(space, []).extend(
                f"{spaced(key)} {plainly(x)}" if is_labelled and key != "name" else plainly(x)
                for key, x in parts.items()
                if x not in (None, "", [], {})
                and not (parts is held and isinstance(x, list | dict))
                and f"{name}.{key}" not in at.board.names
            )
    for name in at.board.owners:  # A game may mark its pieces with letters, and not with seats.
        for space, held in at.by_space(name).items():
            found.setdefault(space, []).extend([held] if isinstance(held, str) and held else [])
    return found


def outline(at: MapView, title: str) -> Area:
    """The spaces with nothing on them."""
    board, points = at.board, at.points
    left, top = (min((point[axis] for point in points.values()), default=0) for axis in (0, 1))
    spaces = [
        Piece(key=name, spot=(round(x - left, 3), round(y - top, 3)))
        for name, (x, y) in points.items()
    ]
    places = {name: place for place, name in enumerate(points)}
    links = [(places[one], places[other]) for one, other in board.links(at.spaces)]
    return Area(title, spaces, shape=board.shape, links=links)


def drawn(seen: Seen, name: str, board: Map, owner: int | None) -> list[Part]:
    """The board, and word of any piece that stands off it."""
    at = board.on(seen.facts, owner)
    area, printed = outline(at, titled(name)), _printed(at)
    spaces = {piece.key: piece for piece in area.parts if isinstance(piece, Piece)}
    for key, piece in spaces.items():
        lines = printed.get(key, [])
        if board.shape == "area":
            piece.name, piece.text = key, lines
        else:
            piece.corner, piece.name, piece.text = key, "".join(lines[:1]), lines[1:]
    for seat in range(seen.players):
        for key in (key for one in board.owners for key in at.owned(one, seat) if key in spaces):
            spaces[key].seat = seat
    off: list[tuple[str, str]] = []
    for key, token in _tokens(at, seen.players):
        if key in spaces:
            spaces[key].tokens = [*spaces[key].tokens, token]
        else:
            off.append((token.meaning or str(token.label), "" if key == NOTHING else f"at {key}"))
    return [area, *(Counter(f"{what}, off the board", where) for what, where in off)]
