"""Tells a bot whether the table is as it was when a plan was made."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from . import words as w
from .position import Piece, Position

END_OF_LIST: Final = -2


def is_newcomer(at: Position, piece: Piece) -> bool:
    return piece.handled and at.action == w.ONBOARD


def was_exhausted(piece: Piece) -> bool:
    """Before the action under way."""
    return piece.exhausted and not piece.handled


def silver_before(at: Position, seat: i64) -> i64:
    """Before the action under way."""
    return at.silver_before if seat == at.seat and at.handled.size() else at.total(seat, w.SILVER)


def hand_size_before(at: Position, seat: i64) -> i64:
    """Before the action under way."""
    has_left = seat == at.seat and at.action != w.CONTRACT
    return at.guilds[seat].hand.size() + (at.handled.size() if has_left else i64(0))


@final
class Memo:
    """Holds every fact that a plan was made from, so a plan kept is the one a fresh bot makes.

    The facts are those from before the action under way, and from before any party was assigned.
    """

    def __init__(self) -> None:
        self.facts: vec[i64] = vec[i64]()
        self.place: i64 = 0
        self.changed = False

    def begin(self) -> None:
        self.place, self.changed = 0, False

    def see(self, fact: i64) -> None:
        if self.place == len(self.facts):
            self.facts = append(self.facts, fact)
            self.changed = True
        elif self.facts[self.place] != fact:
            self.facts[self.place] = fact
            self.changed = True
        self.place += 1

    def see_board(self, at: Position) -> None:
        self.see(at.round | (at.board.size() << 8))
        for number in at.board.items:
            self.see(number)

    def see_table(self, at: Position) -> None:
        self.see_board(at)
        self.see(at.turns_taken)
        for seat in range(at.players):
            guild = at.guilds[seat]
            self.see(silver_before(at, seat))
            self.see(hand_size_before(at, seat) | (guild.extra_parties << 16))
            self.see(i64(guild.scouted))
            for piece in guild.pieces:
                if not is_newcomer(at, piece):
                    marks = i64(was_exhausted(piece)) | (i64(piece.used) << 1)
                    self.see(marks | (piece.card.item << 2) | (piece.exp << 18))
                    if at.has_text:
                        self.see(guild.stats_of(piece))
                        self.see(piece.lone_bonus())
                        self.see(i64(guild.is_paid(piece)) | (piece.discount() << 1))
            self.see(END_OF_LIST)
