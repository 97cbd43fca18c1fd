"""London's final scoring and tiebreaks."""

from mypy_extensions import i64

from evenhand.engine import SCORE, Pile

from . import words as w
from .position import FACE_DOWN, Position


def score_game(at: Position) -> None:
    box = at.box
    for seat in range(at.players):
        at.change(
            seat, w.POVERTY, at.cities[seat].hand.size() * box.final_hand_poverty, w.BY_FINAL_HAND
        )
        for number in scoring_cards(at, seat).items:
            card = box.cards[number]
            at.change(seat, SCORE, card.prestige, w.BY_BUILDINGS, card.item)
        settle_loans(at, seat)
        if box.pounds_per_prestige:
            at.change(seat, SCORE, at.total(seat, w.MONEY) // box.pounds_per_prestige, w.BY_MONEY)
    if box.relative_poverty:
        shed_the_least_poverty(at)
    for seat in range(at.players):
        at.change(seat, SCORE, -box.poverty_penalty(at.total(seat, w.POVERTY)), w.BY_POVERTY)


def scoring_cards(at: Position, seat: i64) -> Pile:
    city = at.cities[seat]
    cards = city.covered.copy() if at.box.score_hidden_cards else Pile()
    for stack in range(city.tops.size()):
        if at.box.score_hidden_cards or city.faces.items[stack] != FACE_DOWN:
            cards.add(city.tops.items[stack])
    return cards


def settle_loans(at: Position, seat: i64) -> None:
    """Loans are repaid as far as money allows, and the rest cost prestige."""
    repaid = min(at.total(seat, w.LOANS), at.total(seat, w.MONEY) // at.box.loan_repayment)
    at.change(seat, w.MONEY, -repaid * at.box.loan_repayment, w.BY_FINAL_REPAYMENT)
    at.change(seat, w.LOANS, -repaid, w.BY_FINAL_REPAYMENT)
    at.change(seat, SCORE, -at.total(seat, w.LOANS) * at.box.unpaid_loan_penalty, w.BY_UNPAID_LOANS)


def shed_the_least_poverty(at: Position) -> None:
    least = at.total(0, w.POVERTY)
    for seat in range(at.players):
        least = min(least, at.total(seat, w.POVERTY))
    for seat in range(at.players):
        at.change(seat, w.POVERTY, -least, w.BY_RELATIVE)


def tiebreaks(at: Position, seat: i64) -> list[int]:
    if at.box.money_breaks_ties:
        return [at.total(seat, w.MONEY)]
    prestige = [int(at.box.cards[number].prestige) for number in scoring_cards(at, seat).items]
    return [-at.total(seat, w.POVERTY), at.cities[seat].boroughs.size(), max(prestige, default=0)]
