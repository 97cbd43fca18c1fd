"""The legal actions at each decision in London.

Actions that could not differ are offered once: equal cards, and face-down stacks to cover.
"""

from mypy_extensions import i64

from evenhand.engine import NO_ITEM, Actions, counting_as, with_second

from . import position as p
from . import words as w
from .components import Card
from .position import Position


def list_actions(at: Position, actions: Actions) -> None:
    if at.phase == p.OPENING:
        offer_repayment_or_first_draw(at, actions)
    elif at.phase == p.CHOOSING_ACTION:
        offer_the_four_actions(at, actions)
    elif at.phase == p.DEVELOPING:
        offer_plays(at, actions)
    elif at.phase == p.RUNNING:
        offer_activations(at, actions)
    elif at.phase == p.DRAWING:
        offer_draws(at, actions)
    else:
        offer_discards(at, actions)


def mark_loan(at: Position, actions: Actions, price: i64) -> None:
    if price > at.total(at.seat, w.MONEY):
        actions.also(w.LOAN)


def offer_repayment_or_first_draw(at: Position, actions: Actions) -> None:
    if at.total(at.seat, w.LOANS) and at.total(at.seat, w.MONEY) >= at.box.loan_repayment:
        actions.offer(w.REPAY)
    if at.cards_to_draw():
        offer_draws(at, actions)
    else:
        actions.offer(w.DONE)


def offer_draws(at: Position, actions: Actions) -> None:
    if len(at.deck.items):
        actions.offer(w.DRAW, NO_ITEM, p.FROM_DECK)
    cards = at.box.cards
    previous: i64 = p.NONE
    for number in at.top_row.items:
        actions.add_if(number != previous, cards[number].from_top_row)
        previous = number
    previous = p.NONE
    for number in at.bottom_row.items:
        actions.add_if(number != previous, cards[number].from_bottom_row)
        previous = number


def offer_the_four_actions(at: Position, actions: Actions) -> None:
    cards, colours, money = at.box.cards, buildable_colours(at), at.total(at.seat, w.MONEY)
    playable = affordable = False
    for number in at.player.hand.items:
        if can_play(cards[number], colours):
            playable, affordable = True, at.price_of_card(cards[number]) <= money
            if affordable:
                break
    if playable:
        actions.offer(w.DEVELOP)
        if not affordable:
            actions.also(w.LOAN)

    for borough in at.market.items:
        actions.offer(w.BUY_LAND, at.box.boroughs[borough].item, borough + 1)
        if at.price_of_borough(borough) > money:
            actions.also(w.LOAN)
    if at.box.blind_boroughs and len(at.borough_deck.items):
        actions.offer(w.BUY_LAND, NO_ITEM, p.FROM_DECK)
        # Everyone can tell which boroughs are left, though not their order.
        for borough in at.borough_deck.items:
            if at.price_of_borough(borough) > money:
                actions.also(w.LOAN)
                break

    actions.offer(w.RUN)
    actions.offer(w.DRAW_THREE)


def buildable_colours(at: Position) -> i64:
    """A bit for each colour whose buildings in hand have another card to discard for them."""
    cards, abilities = at.box.cards, at.player.abilities
    held: i64 = 0
    paired: i64 = 0
    for number in at.player.hand.items:
        colour = 1 << cards[number].colour
        paired |= held & colour
        held |= colour
    if abilities.pauper_labour and held & p.PAUPERS:
        return p.EVERY_COLOUR
    held, paired = held & p.EVERY_COLOUR, paired & p.EVERY_COLOUR
    holds_two_colours = held & (held - 1)
    return p.EVERY_COLOUR if abilities.any_colour and (paired or holds_two_colours) else paired


def can_play(card: Card, colours: i64) -> bool:
    return card.is_action | card.is_one_of(colours)


def offer_plays(at: Position, actions: Actions) -> None:
    """A building starts a stack, or covers a card that was not placed this turn."""
    cards, colours = at.box.cards, buildable_colours(at)
    faces, money = at.player.faces.items, at.total(at.seat, w.MONEY)
    face_down = at.player.faces.find(p.FACE_DOWN)
    previous: i64 = p.NONE
    for number in at.player.hand.items:
        card = cards[number]
        if can_play(card, colours) & (number != previous):
            also = w.LOAN if at.price_of_card(card) > money else w.BUILD
            play = counting_as(card.building, also)
            actions.add(with_second(play, len(faces)))
            for stack in range(i64(0) if card.is_action else i64(len(faces))):
                can_cover = (faces[stack] == p.READY) | (stack == face_down)
                actions.add_if(can_cover, with_second(play, stack))
        previous = number
    if at.plays:
        actions.offer(w.DONE)


def offer_activations(at: Position, actions: Actions) -> None:
    """Each face-up top card once, in any order. Another card may offer to flip in its place."""
    cards, tops, faces = at.box.cards, at.player.tops.items, at.player.faces.items
    for stack in range(i64(len(faces))):
        if faces[stack] != p.READY:
            continue
        card = cards[tops[stack]]
        if not card.effects or (card.needs_a_card and not at.player.hand.size()):
            continue
        actions.offer(w.ACTIVATE, card.item, stack + 1, p.NO_STAND_IN)
        mark_loan(at, actions, card.fee)
        for other in range(i64(len(faces)) if card.flips else i64(0)):
            if faces[other] != p.FACE_DOWN and cards[tops[other]].stands_in:
                actions.offer(w.ACTIVATE, card.item, stack + 1, other + 1)
                mark_loan(at, actions, card.fee)
    actions.offer(w.DONE)


def offer_discards(at: Position, actions: Actions) -> None:
    cards, phase = at.box.cards, at.phase
    colours = p.PAUPERS if phase == p.HOUSING_PAUPERS else p.EVERY_COLOUR | p.PAUPERS
    if phase == p.MATCHING_COLOUR:
        colours = at.colours_that_pay(cards[at.card])
    previous: i64 = p.NONE
    for number in at.player.hand.items:
        card = cards[number]
        actions.add_if(card.is_one_of(colours) & (number != previous), card.discarding)
        previous = number
    if phase == p.HOUSING_PAUPERS:
        actions.offer(w.DONE)
