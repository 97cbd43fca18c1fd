"""The final score of Oranges and Lemons."""

from mypy_extensions import i64

from evenhand.engine import SCORE

from . import words as w
from .position import Position


def score_game(at: Position) -> None:
    box = at.box
    for seat in range(at.players):
        player, shares = at.holdings[seat], at.total(seat, w.SHARES_HELD)
        at.change(seat, w.SHARES_HELD, -shares, w.BY_FINAL_SALE)
        at.change(seat, w.GOLD, shares * at.share_price, w.BY_FINAL_SALE)
        for level in range(player.bells):
            at.change(seat, SCORE, box.bell_points[level], w.BY_BELLS, box.bell_items[level])
        for level in range(player.loans):
            at.change(seat, SCORE, box.loan_points[level], w.BY_LOANS, box.loan_items[level])
        at.change(seat, SCORE, player.transactions * box.transaction_points, w.BY_TRANSACTIONS)
        at.change(seat, SCORE, election_points(at, seat), w.BY_ELECTION)
        if box.gold_per_point:
            at.change(seat, SCORE, at.total(seat, w.GOLD) // box.gold_per_point, w.BY_GOLD)


def election_points(at: Position, seat: i64) -> i64:
    """Tied players split the points of the places that they fill, rounded down."""
    votes = at.votes(seat)
    if not votes:
        return 0
    ahead: i64 = 0
    tied: i64 = 0
    for other in range(at.players):
        if at.votes(other) > votes:
            ahead += 1
        elif at.votes(other) == votes:
            tied += 1
    points: i64 = 0
    for place in range(ahead, ahead + tied):
        points += at.box.election_prize(place)
    return points // tied
