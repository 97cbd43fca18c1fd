"""The legal actions at each decision in London.

Actions that could not differ are offered once: equal cards, and face-down stacks to cover.
"""

from mypy_extensions import i64

from evenhand.engine import NO_ITEM, NONE, Actions, Dispatch, Pile, bits

from . import position as p
from . import words as w
from .components import BOTTOM_ROW, TOP_ROW, Card
from .position import Phase, Position


def offer_at_price(
    at: Position, actions: Actions, price: i64, kind: i64, item: i64, first: i64, second: i64
) -> None:
    """An action that needs a loan counts as one."""
    if at.can_pay(price):
        actions.offer(kind, item, first, second)
        if price > at.money():
            actions.also(w.LOAN)


def offer_repayment_or_first_draw(at: Position, actions: Actions) -> None:
    if at.total(at.seat, w.LOANS) and at.money() >= at.box.loan_repayment:
        actions.offer(w.REPAY)
    if at.cards_to_draw():
        offer_draws(at, actions)
    else:
        actions.offer(w.DONE)


def offer_draws(at: Position, actions: Actions) -> None:
    actions.offer_if(len(at.deck.items) > 0, w.DRAW, NO_ITEM, NONE)
    offer_row(at, actions, at.top_row, TOP_ROW)
    offer_row(at, actions, at.bottom_row, BOTTOM_ROW)


def offer_row(at: Position, actions: Actions, cards: Pile, row: i64) -> None:
    previous: i64 = NONE
    for number in cards.items:
        actions.offer_if(number != previous, w.DRAW, at.box.cards[number].item, number, row)
        previous = number


def offer_the_four_actions(at: Position, actions: Actions) -> None:
    cards, colours = at.box.cards, buildable_colours(at)
    cheapest: i64 = NONE
    for number in at.player.hand.items:
        if can_play(cards[number], colours):
            price = at.price_of_card(cards[number])
            cheapest = price if cheapest == NONE else min(price, cheapest)
    if cheapest != NONE:
        offer_at_price(at, actions, cheapest, w.DEVELOP, NO_ITEM, NONE, NONE)

    for borough in at.market.items:
        item = at.box.boroughs[borough].item
        offer_at_price(at, actions, at.price_of_borough(borough), w.BUY_LAND, item, borough, NONE)
    if at.box.blind_boroughs and len(at.borough_deck.items):
        # Everyone can tell which boroughs are left, though not their order.
        dearest: i64 = 0
        for borough in at.borough_deck.items:
            dearest = max(dearest, at.price_of_borough(borough))
        offer_at_price(at, actions, dearest, w.BUY_LAND, NO_ITEM, NONE, NONE)

    actions.offer(w.RUN)
    actions.offer(w.DRAW_THREE)


def buildable_colours(at: Position) -> i64:
    """The colours whose buildings in hand have another card to discard for them."""
    cards, abilities = at.box.cards, at.player.abilities
    held: i64 = 0
    paired: i64 = 0
    for number in at.player.hand.items:
        colour = bits.just(cards[number].colour)
        paired |= held & colour
        held |= colour
    if abilities.pauper_labour and bits.has(held, w.GREY):
        return p.EVERY_COLOUR
    held, paired = held & p.EVERY_COLOUR, paired & p.EVERY_COLOUR
    return p.EVERY_COLOUR if abilities.any_colour and (paired or bits.has_several(held)) else paired


def can_play(card: Card, colours: i64) -> bool:
    return card.is_action or card.is_one_of(colours)


def offer_plays(at: Position, actions: Actions) -> None:
    """A building starts a stack, or covers a card that was not placed this turn."""
    cards, colours, faces = at.box.cards, buildable_colours(at), at.player.faces.items
    face_down = at.player.faces.find(p.FACE_DOWN)
    previous: i64 = NONE
    for number in at.player.hand.items:
        card = cards[number]
        if number != previous and can_play(card, colours):
            price = at.price_of_card(card)
            offer_at_price(at, actions, price, w.BUILD, card.item, number, len(faces))
            for stack in range(i64(0) if card.is_action else i64(len(faces))):
                if faces[stack] == p.READY or stack == face_down:
                    offer_at_price(at, actions, price, w.BUILD, card.item, number, stack)
        previous = number
    if at.plays or not actions.count:
        actions.offer(w.DONE)


def offer_activations(at: Position, actions: Actions) -> None:
    """Each face-up top card once, in any order. Another card may offer to flip in its place.

    The top borough may go before any of them. If it has not, it goes when the player is done.
    """
    cards, tops, faces = at.box.cards, at.player.tops.items, at.player.faces.items
    for stack in range(i64(len(faces))):
        if faces[stack] != p.READY:
            continue
        card = cards[tops[stack]]
        if not card.effects or (card.needs_a_card and not at.player.hand.size()):
            continue
        offer_at_price(at, actions, card.fee, w.ACTIVATE, card.item, stack, NONE)
        for other in range(i64(len(faces)) if card.flips else i64(0)):
            if faces[other] != p.FACE_DOWN and cards[tops[other]].stands_in:
                offer_at_price(at, actions, card.fee, w.ACTIVATE, card.item, stack, other)
    if at.borough_waits and at.player.faces.find(p.READY) != NONE:
        actions.offer(w.ACTIVATE, at.top_borough().item, NONE, NONE)
    actions.offer(w.DONE)


def offer_discards(at: Position, actions: Actions, colours: i64) -> None:
    previous: i64 = NONE
    for number in at.player.hand.items:
        card = at.box.cards[number]
        actions.offer_if(
            card.is_one_of(colours) & (number != previous), w.DISCARD, card.item, number
        )
        previous = number
    if at.phase is Phase.HOUSING_PAUPERS:
        actions.offer(w.DONE)


offer = Dispatch[Phase, [Position, Actions], None]({
    Phase.OPENING: offer_repayment_or_first_draw,
    Phase.CHOOSING_ACTION: offer_the_four_actions,
    Phase.DEVELOPING: offer_plays,
    Phase.RUNNING: offer_activations,
    Phase.DRAWING: offer_draws,
    Phase.MATCHING_COLOUR: lambda at, actions: offer_discards(
        at, actions, at.colours_that_pay(at.box.cards[at.card])
    ),
    Phase.PAYING_A_CARD: lambda at, actions: offer_discards(at, actions, p.ANY_CARD),
    Phase.HOUSING_PAUPERS: lambda at, actions: offer_discards(at, actions, p.PAUPERS),
    Phase.OVER_HAND_LIMIT: lambda at, actions: offer_discards(at, actions, p.ANY_CARD),
    Phase.CHOOSING: lambda at, actions: at.script.offer(at, actions, w.CHOOSE),
})  # fmt: skip
