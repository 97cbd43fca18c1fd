"""Final scoring: adjacent Masters and Mayoral cards."""

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import SCORE, Dispatch, Effect, amount_now, zeros

from . import words as w
from .components import GUILDHALL, Card
from .position import Position


def score_game(at: Position) -> None:
    for seat in range(at.players):
        pairs = at.board.adjacent_pairs(seat)
        at.change(seat, SCORE, pairs * at.box.adjacent_master_points, w.BY_ADJACENCY)
        score_mayoral_cards(at, seat)


def score_mayoral_cards(at: Position, seat: i64) -> None:
    """First the cards that count pieces, then those that count idle cards, and last the score."""
    for_idle_cards: list[Card] = []
    for_points: list[Card] = []
    idle: i64 = 0
    for number in at.seats[seat].mayoral.items:
        card = at.box.mayoral_cards[number]
        rule = card.effects[0]
        if rule.verb == w.SCORE_IDLE_CARDS:
            for_idle_cards.append(card)
        elif rule.verb == w.SCORE_POINTS:
            for_points.append(card)
        else:
            points = points_each(at, seat, card) * times_scored(rule.verb, at, seat, rule)
            at.change(seat, SCORE, points, w.BY_MAYORAL, card.item)
            if not points:
                idle += 1

    # A card that counts points is idle only if it stays so once the idle cards have been paid.
    most = at.total(seat, SCORE)
    for card in for_idle_cards:
        most += points_each(at, seat, card) * (idle + len(for_points))
    for card in for_points:
        if most < card.effects[0].other_amount:
            idle += 1
    for card in for_idle_cards:
        at.change(seat, SCORE, points_each(at, seat, card) * idle, w.BY_MAYORAL, card.item)

    total = at.total(seat, SCORE)
    for card in for_points:
        points = points_each(at, seat, card) * (total // card.effects[0].other_amount)
        at.change(seat, SCORE, points, w.BY_MAYORAL, card.item)


def points_each(at: Position, seat: i64, card: Card) -> i64:
    rule = card.effects[0]
    return rule.amount if rule.is_plain else amount_now(at, rule, seat)


# How many the seat has of what a card counts.
times_scored = Dispatch[i64, [Position, i64, Effect], i64]({
    w.SCORE_SUIT: lambda at, seat, rule: masters_by_suit(at, seat)[rule.what],
    w.SCORE_SETS: lambda at, seat, rule: sets_of_suits(
        masters_by_suit(at, seat), rule.other_amount
    ),
    w.SCORE_THINGS: lambda at, seat, rule: count_things(at, seat, rule.what),
    w.SCORE_IDLE_CARDS: lambda at, seat, rule: 0,  # These two wait for the others.
    w.SCORE_POINTS: lambda at, seat, rule: 0,
    w.SCORE_FLAT: lambda at, seat, rule: 1,
}, phrases=w.SCORING)  # fmt: skip


def masters_by_suit(at: Position, seat: i64) -> vec[i64]:
    counts = zeros(w.SUIT_COUNT)
    for tile in at.board.laid.items:
        if at.board.master[tile] == seat:
            counts[at.board.suit[tile]] += 1
    return counts


def sets_of_suits(counts: vec[i64], size: i64) -> i64:
    """The most sets of `size` different suits. A suit gives each set one Master at most."""
    sets: i64 = 0
    while True:
        usable: i64 = 0
        for count in counts:
            usable += min(count, sets + 1)
        if usable < (sets + 1) * size:
            return sets
        sets += 1


def count_things(at: Position, seat: i64, thing: i64) -> i64:
    if thing == w.PER_PAIR:
        return at.board.adjacent_pairs(seat)
    if thing == w.PER_GUILDHALL_PAWN:
        return at.pawns_on(GUILDHALL, seat)
    if thing == w.PER_PLANTATION_WIN:
        return at.seats[seat].plantation_wins
    if thing == w.PER_COIN or thing == w.PER_VETO:
        return at.total(seat, w.COINS if thing == w.PER_COIN else w.VETOES)
    found: i64 = 0
    for tile in at.board.laid.items:
        if at.board.master[tile] == seat and counts_as(at, tile, thing):
            found += 1
    return found


def things(at: Position, thing: i64, seat: i64) -> list[int]:
    """What card text counts, as `TERMS` numbers it."""
    board, sites, player = at.board, at.box.sites, at.seats[seat]
    if thing == w.NEUTRALS_HELD or thing == w.PAWNS_IN_SUPPLY:
        return [0] * (player.neutrals if thing == w.NEUTRALS_HELD else player.supply)
    if thing == w.PAWNS_ON_TILES or thing == w.FACE_UP_TILES:
        return [
            sites[tile].item
            for tile in board.face_up.items
            for _ in range(i64(1) if thing == w.FACE_UP_TILES else at.pawns_on(tile, seat))
        ]
    other = thing - w.SUIT_COUNT
    if other > w.PER_SPECIAL:
        return [0] * count_things(at, seat, other)
    return [
        sites[tile].item
        for tile in board.laid.items
        if board.master[tile] == seat and (board.suit[tile] == thing or counts_as(at, tile, other))
    ]


def counts_as(at: Position, tile: i64, thing: i64) -> bool:
    """Whether a Master on this tile is one of the things counted."""
    site = at.box.sites[tile]
    return (
        thing == w.PER_MASTER
        or (thing == w.PER_WARD_TILE and site.is_ward)
        or (thing == w.PER_SPECIAL and site.is_special)
    )
