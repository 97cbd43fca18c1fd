"""Counts where the seats put their pieces on a declared board, and where the winners do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np

from evenhand.footer import HeatMap, HeatSpace
from evenhand.onefile.values import own_attributes, plain
from evenhand.tabletop.maps import Map, MapView, Point
from evenhand.tabletop.scene import Piece
from evenhand.tabletop.seen import titled
from evenhand.tabletop.spaces import outline

FALSE_ALARMS = 0.05  # For a whole board.
FEWEST_DECIDED = 30


class Heat:
    def __init__(self, name: str, board: Map) -> None:
        self.name, self.board = name, board
        self.attributes = {one.partition(".")[0] for one in board.names}
        self.games: list[tuple[list[Counter[str]], Sequence[float]]] = []
        self.points: dict[str, Point] = {}
        self.work = 0

    def _facts(self, state: Any) -> dict[str, object]:
        own = vars(type(state.position)) | own_attributes(state.position)
        return {name: plain(own[name]) for name in self.attributes if name in own}

    def _position(self, facts: dict[str, object], seat: int) -> MapView:
        return self.board.on(facts, seat if self.board.per_seat else None)

    def begin(self, state: Any) -> None:
        self.facts, self.placed = self._facts(state), [Counter[str]() for _ in range(state.players)]

    def follow(self, seat: int, state: Any) -> None:
        """After a move of that seat."""
        before, self.facts = self.facts, self._facts(state)
        self.work += 1
        if before != self.facts:
            now = self._position(self.facts, seat)
            self.placed[seat].update(now.arrivals(self._position(before, seat), seat))
            self.work += len(now.points)

    def end(self, state: Any) -> None:
        self.games.append((self.placed, state.wins()))
        self.last = self._position(self.facts, 0)
        self.points |= self.last.points

    def heat_map(self, variant: str, cell: str, rotations: int) -> HeatMap:
        """A space is marked if winners give it a clearly different share of their moves than the
        others in the same games do."""
        self.last.points = self.points  # A board may grow, and differently in each game.
        area, names = outline(self.last, ""), list(self.points)
        counts = np.array([[[own[x] for x in names] for own in seats] for seats, _ in self.games])
        wins = np.array([wins for _, wins in self.games])
        have_won = (wins > 0) & ((wins.min(axis=1) == 0) | (wins.min(axis=1) == 1))[:, None]
        winners, others = ((counts * who[..., None]).sum(axis=1) for who in (have_won, ~have_won))
        deals = np.arange(0, len(counts), rotations)
        winners, others = (np.add.reduceat(own, deals) for own in (winners, others))
        shares = [own.sum(axis=0) / max(own.sum(), 1) for own in (winners, others)]
        first, second = (
            (own - share * own.sum(axis=1, keepdims=True)) / max(own.sum(), 1)
            for own, share in zip((winners, others), shares, strict=True)
        )
        error, gap = np.sqrt(((first - second) ** 2).sum(axis=0)), shares[0] - shares[1]
        is_clear = abs(gap) > error * NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / len(names))
        is_clear &= min(winners.any(axis=1).sum(), others.any(axis=1).sum()) >= FEWEST_DECIDED
        figures = zip(winners.sum(axis=0), others.sum(axis=0), np.sign(gap) * is_clear, strict=True)
        spaces = [
            HeatSpace(piece.key, *piece.spot, int(won + lost), int(won), int(side))
            for piece, (won, lost, side) in zip(area.parts, figures, strict=True)
            if isinstance(piece, Piece) and piece.spot
        ]
        title, shape = titled(self.name), self.board.shape
        return HeatMap(title, variant, cell, len(counts), shape, spaces, list(area.links))
