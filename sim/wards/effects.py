"""What abilities and rewards do. The player may stop short in any effect that asks for a choice."""

from mypy_extensions import i64

from evenhand.engine import ABSENT, NO_CARD, SCORE, Effect

from . import position as p
from . import words as w
from .position import Position


def begin_effects(
    at: Position, effects: list[Effect], cause: i64, item: i64, next_phase: i64
) -> None:
    at.effects, at.effects_done = effects, 0
    at.cause, at.item, at.next_phase = cause, item, next_phase
    at.phase = p.NEXT_EFFECT


def resolve_next_effect(at: Position) -> None:
    if at.effects_done == len(at.effects):
        at.phase = at.next_phase
        return
    at.effects_done += 1
    effect = at.effect()
    verb, amount = effect.verb, effect.amount
    if verb == w.GAIN_POINTS:
        at.change(at.seat, SCORE, amount, at.cause, at.item)
    elif verb == w.GAIN_COINS:
        at.change(at.seat, w.COINS, amount if at.box.coin_tokens else 0, at.cause, at.item)
    elif verb == w.GAIN_VETOES:
        at.change(at.seat, w.VETOES, amount if at.box.veto_tokens else 0, at.cause, at.item)
    elif verb == w.HIRE_PAWNS:
        at.hire(amount)
    elif verb == w.DRAW_CARDS:
        at.draw_cards(amount)
    elif verb == w.TAKE_NEUTRALS:
        take_neutral_pawns(at, amount)
    elif verb == w.DRAW_MAYORAL:
        draw_mayoral_cards(at, at.seat, amount)
        choose_mayoral_cards(at, cards_kept(effect))
    elif amount:
        at.phase, at.owed = p.TARGETING, 1 if amount == ABSENT else amount


def needs_targets(effect: Effect) -> bool:
    return effect.verb >= w.MOVE_TO_SUIT


def act_on_target(at: Position, target: i64, source: i64) -> None:
    """`source` is the site that a pawn leaves, or the Beadle that moves."""
    verb = at.effect().verb
    if verb == w.MOVE_BEADLE:
        at.beadles.items[source] = target
    elif verb == w.HASTEN:
        at.hastened.add_in_order(target)
    else:
        at.move_pawn(source, target, at.cause)
    at.owed -= 1
    if not at.owed:
        at.phase = p.NEXT_EFFECT


def take_neutral_pawns(at: Position, count: i64) -> None:
    taken = min(count, at.neutral_pool)
    if taken:
        at.neutral_pool -= taken
        at.player.neutrals += taken
        at.note(at.seat, w.NEUTRAL_PAWN, taken, at.cause, at.item)


def cards_kept(effect: Effect) -> i64:
    return effect.amount if effect.other_amount == ABSENT else effect.other_amount


def draw_mayoral_cards(at: Position, seat: i64, count: i64) -> None:
    for _ in range(count):
        card = at.mayoral_deck.draw()
        if card == NO_CARD:
            return
        at.seats[seat].offer.add_in_order(card)
        at.note(seat, w.MAYORAL_OFFER, 1, at.cause, at.box.mayoral_cards[card].item)


def choose_mayoral_cards(at: Position, to_keep: i64) -> None:
    """The player chooses, unless they keep all that is left on offer or none of it."""
    offer = at.player.offer
    if 0 < to_keep < offer.size():
        at.phase, at.owed = p.KEEPING, to_keep
        return
    while offer.size():
        if to_keep:
            keep_mayoral_card(at, offer.top())
        else:
            at.mayoral_deck.discard(offer.draw())
    at.phase = p.NEXT_EFFECT


def keep_mayoral_card(at: Position, card: i64) -> None:
    at.player.offer.remove(card)
    at.player.mayoral.add_in_order(card)
    at.note(at.seat, w.MAYORAL_CARD, 1, at.cause, at.box.mayoral_cards[card].item)
