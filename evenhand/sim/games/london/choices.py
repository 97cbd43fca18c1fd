"""The legal actions at each decision in London.

Actions that could not differ are offered once: equal cards, and face-down stacks to cover.
"""

from mypy_extensions import i64

from evenhand.sim.core.actions import NO_ITEM, Actions
from evenhand.sim.games.london import position as p
from evenhand.sim.games.london import words as w
from evenhand.sim.games.london.components import Card
from evenhand.sim.games.london.position import Position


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
    if at.deck.size():
        actions.offer(w.DRAW, NO_ITEM, p.FROM_DECK)
    for row in range(i64(2)):
        previous: i64 = p.NONE
        for card in (at.top_row if row == p.TOP_ROW else at.bottom_row).items:
            if card != previous:
                actions.offer(w.DRAW, at.box.cards[card].item, card + 1, row)
            previous = card


def offer_the_four_actions(at: Position, actions: Actions) -> None:
    cheapest: i64 = p.NONE
    for number in at.player.hand.items:
        card = at.box.cards[number]
        price = at.price_of_card(card)
        if (cheapest == p.NONE or price < cheapest) and can_play(at, card):
            cheapest = price
    if cheapest != p.NONE:
        actions.offer(w.DEVELOP)
        mark_loan(at, actions, cheapest)

    for borough in at.market.items:
        actions.offer(w.BUY_LAND, at.box.boroughs[borough].item, borough + 1)
        mark_loan(at, actions, at.price_of_borough(borough))
    if at.box.blind_boroughs and at.borough_deck.size():
        # Everyone can tell which boroughs are left, though not their order.
        dearest: i64 = 0
        for borough in at.borough_deck.items:
            dearest = max(dearest, at.price_of_borough(borough))
        actions.offer(w.BUY_LAND, NO_ITEM, p.FROM_DECK)
        mark_loan(at, actions, dearest)

    actions.offer(w.RUN)
    actions.offer(w.DRAW_THREE)


def can_play(at: Position, card: Card) -> bool:
    """Whether a card in hand can be played: a building needs another card to discard."""
    if card.is_pauper or card.is_action:
        return card.is_action
    matching: i64 = 0
    for number in at.player.hand.items:
        if at.matches(card, at.box.cards[number]):
            matching += 1
            if matching == 2:  # The card itself is one of them.
                return True
    return False


def offer_plays(at: Position, actions: Actions) -> None:
    """A building starts a stack, or covers a card that was not placed this turn."""
    faces = at.player.faces.items
    previous: i64 = p.NONE
    for number in at.player.hand.items:
        card = at.box.cards[number]
        if number != previous and can_play(at, card):
            price = at.price_of_card(card)
            actions.offer(w.BUILD, card.item, number + 1, len(faces))
            mark_loan(at, actions, price)
            covers_face_down = False
            for stack in range(i64(0 if card.is_action else len(faces))):
                if faces[stack] == p.READY or (
                    faces[stack] == p.FACE_DOWN and not covers_face_down
                ):
                    covers_face_down = covers_face_down or faces[stack] == p.FACE_DOWN
                    actions.offer(w.BUILD, card.item, number + 1, stack)
                    mark_loan(at, actions, price)
        previous = number
    if at.plays:
        actions.offer(w.DONE)


def offer_activations(at: Position, actions: Actions) -> None:
    """Each face-up top card once, in any order. Another card may offer to flip in its place."""
    faces = at.player.faces.items
    for stack in range(i64(len(faces))):
        if faces[stack] != p.READY:
            continue
        card = at.top_card(stack)
        if not card.effects or (card.needs_a_card and not at.player.hand.size()):
            continue
        actions.offer(w.ACTIVATE, card.item, stack + 1, p.NO_STAND_IN)
        mark_loan(at, actions, card.fee)
        for other in range(i64(len(faces) if card.flips else 0)):
            if faces[other] != p.FACE_DOWN and at.top_card(other).stands_in:
                actions.offer(w.ACTIVATE, card.item, stack + 1, other + 1)
                mark_loan(at, actions, card.fee)
    actions.offer(w.DONE)


def offer_discards(at: Position, actions: Actions) -> None:
    previous: i64 = p.NONE
    for number in at.player.hand.items:
        card = at.box.cards[number]
        if number != previous and may_discard(at, card):
            actions.offer(w.DISCARD, card.item, number + 1)
        previous = number
    if at.phase == p.HOUSING_PAUPERS:
        actions.offer(w.DONE)


def may_discard(at: Position, card: Card) -> bool:
    if at.phase == p.MATCHING_COLOUR:
        return at.matches(at.box.cards[at.card], card)
    return card.is_pauper or at.phase != p.HOUSING_PAUPERS
