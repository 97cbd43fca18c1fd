"""The board: where the tiles lie, which touch, who can reach them, and who is Master of each.

Wards are numbered round the table. A player's is twice their seat, and the neutral ward between
them and the next player is the odd number that follows. A tile in a grid is in no ward.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from evenhand.engine import NONE, Part, Pile, State, Zone, bits, zeros

from . import words as w
from .components import Components, Site

EDGES: Final = 4


@final
class Reach(Part):
    """The face-up tiles that a seat can move to."""

    def __init__(self, board: "Board", seat: i64, box: Components) -> None:
        self.by_suit = vec[Pile]([Pile() for _ in w.SUITS])
        self.by_coin = Pile()
        for tile in board.face_up.items:
            if board.reaches(seat, tile):
                site = box.sites[tile]
                for suit in site.suit_list:
                    self.by_suit[suit].add(tile)
                if site.is_guild:
                    self.by_coin.add(tile)

    def lose(self, tile: i64, site: Site) -> None:
        for suit in site.suit_list:
            self.by_suit[suit].remove(tile)
        self.by_coin.remove(tile)


@final
class Board(Part):
    """Each list has an entry for every site."""

    def __init__(self, at: State, box: Components) -> None:
        blank = vec[i64]([NONE] * len(box.sites))
        self.laid = at.declare(Zone("tiles", box.tile_pieces))
        self.face_up = Pile()  # In order of number.
        self.plantations = Pile()
        self.grid_rows: i64 = 0
        self.has_neutral_wards = False
        self.ward: vec[i64] = blank[:]
        self.row: vec[i64] = blank[:]
        self.column: vec[i64] = blank[:]
        self.reach: vec[i64] = blank[:]  # The set of seats that may move there. NONE is all.
        self.tokens = at.declare(Zone("tokens", box.token_pieces))
        self.tokens.items = blank[:]
        self.master: vec[i64] = blank[:]
        self.suit: vec[i64] = blank[:]  # That of the Master's slot.
        self.neighbours = vec[i64]([NONE] * (len(box.sites) * EDGES))  # One for each edge.
        self.changes: i64 = 0
        self.reaches_known = vec[Reach | None]()  # By seat, once asked for.

    def lay(self, tile: i64, ward: i64, row: i64, column: i64) -> None:
        """Put a tile face up. It is adjacent to those of its ward with which it shares an edge."""
        laid = self.laid.items
        for place in range(i64(len(laid))):
            other = laid[-1 - place]
            if self.ward[other] != ward:
                break  # A ward is laid all at once.
            down, across = self.row[other] - row, self.column[other] - column
            if down * down + across * across == 1:
                edge: i64 = 1 + down if down else 2 + across
                self.neighbours[tile * EDGES + edge] = other
                self.neighbours[other * EDGES + (edge + 2) % EDGES] = tile
        self.ward[tile], self.row[tile], self.column[tile] = ward, row, column
        self.laid.add(tile)
        self.face_up.add_in_order(tile)
        self.reaches_known = vec[Reach | None]()

    def flip(self, tile: i64, site: Site, master: i64, suit: i64) -> None:
        self.face_up.remove(tile)
        self.master[tile], self.suit[tile] = master, suit
        for seat in range(i64(len(self.reaches_known))):
            known = self.reaches_known[seat]
            if known is not None and self.reaches(seat, tile):
                known.lose(tile, site)

    def limit_reach(self, players: i64) -> None:
        """Each player reaches their own ward, and the nearest ward on either side of it."""
        step = i64(1) if self.has_neutral_wards else i64(2)
        self.reaches_known = vec[Reach | None]()
        by_ward = zeros(2 * players)
        for seat in range(players):
            for apart in range(-step, step + 1):
                by_ward[(2 * seat + apart) % (2 * players)] |= bits.just(seat)
        for tile in self.laid.items:
            self.reach[tile] = by_ward[self.ward[tile]]

    def reaches(self, seat: i64, tile: i64) -> bool:
        return bits.has(self.reach[tile], seat)

    def reach_of(self, seat: i64, box: Components) -> Reach:
        while len(self.reaches_known) <= seat:
            self.reaches_known = append(self.reaches_known, None)
        known = self.reaches_known[seat]
        if known is None:
            known = self.reaches_known[seat] = Reach(self, seat, box)
        return known

    def owner(self, site: i64) -> i64:
        """The seat in whose ward the site lies, or NONE."""
        ward = self.ward[site]
        return i64(NONE) if ward % 2 else ward // 2

    def masters_beside(self, site: i64, seat: i64) -> i64:
        found: i64 = 0
        for edge in range(i64(EDGES)):
            other = self.neighbours[site * EDGES + edge]
            if other != NONE and self.master[other] == seat:
                found += 1
        return found

    def face_up_beside(self, site: i64) -> i64:
        found: i64 = 0
        for edge in range(i64(EDGES)):
            other = self.neighbours[site * EDGES + edge]
            if other != NONE and self.suit[other] == NONE:
                found += 1
        return found

    def adjacent_pairs(self, seat: i64) -> i64:
        """The edges that have one of the seat's Masters on either side."""
        ends: i64 = 0
        for tile in self.laid.items:
            if self.master[tile] == seat:
                ends += self.masters_beside(tile, seat)
        return ends // 2
