"""What abilities and rewards do. The player may stop short in any effect that asks for a choice."""

from mypy_extensions import i64

from evenhand.engine import ABSENT, NONE, SCORE, Dispatch, Effect

from . import words as w
from .position import Phase, Position


def begin_effects(
    at: Position, effects: list[Effect], cause: i64, item: i64, next_phase: Phase
) -> None:
    at.script.begin(at.seat, effects, cause, item)
    at.phase, at.next_phase = Phase.NEXT_EFFECT, next_phase


def resolve_next_effect(at: Position) -> None:
    effect = at.script.next(at)
    if effect is not None:
        take_effect(effect.verb, at, effect)
    else:
        at.phase = at.next_phase if at.script.question is None else Phase.CHOOSING


def choose(at: Position, option: i64) -> None:
    at.script.answer(at, option)
    at.phase = Phase.NEXT_EFFECT


def begin_trigger(at: Position) -> None:
    at.paused_seat, at.paused_phase, at.next_phase = at.seat, at.phase, Phase.RESUMING
    at.give_decision(at.script.begin_waiting(at), Phase.NEXT_EFFECT)


def gain(at: Position, ledger: i64, amount: i64, is_in_play: bool = True) -> None:
    at.change(at.seat, ledger, amount if is_in_play else i64(0), at.script.cause, at.script.item)


def draw_and_keep(at: Position, effect: Effect) -> None:
    draw_mayoral_cards(at, at.seat, effect.amount)
    choose_mayoral_cards(at, cards_kept(effect))


def ask_for_targets(at: Position, effect: Effect) -> None:
    if effect.amount:
        at.phase, at.owed = Phase.TARGETING, 1 if effect.amount == ABSENT else effect.amount


take_effect = Dispatch[i64, [Position, Effect], None]({
    w.GAIN_POINTS: lambda at, effect: gain(at, SCORE, effect.amount),
    w.GAIN_COINS: lambda at, effect: gain(at, w.COINS, effect.amount, at.box.coin_tokens),
    w.GAIN_VETOES: lambda at, effect: gain(at, w.VETOES, effect.amount, at.box.veto_tokens),
    w.HIRE_PAWNS: lambda at, effect: at.hire(effect.amount),
    w.DRAW_CARDS: lambda at, effect: at.draw_cards(effect.amount),
    w.TAKE_NEUTRALS: lambda at, effect: take_neutral_pawns(at, effect.amount),
    w.DRAW_MAYORAL: draw_and_keep,
    w.MOVE_TO_SUIT: ask_for_targets,
    w.MOVE_TO_ANY_SUIT: ask_for_targets,
    w.MOVE_TO_ANY_WARD: ask_for_targets,
    w.SEND_PAWNS: ask_for_targets,
    w.SEND_MASTERS: ask_for_targets,
    w.MOVE_BEADLE: ask_for_targets,
    w.HASTEN: ask_for_targets,
}, phrases=w.EFFECTS)  # fmt: skip


def needs_targets(effect: Effect) -> bool:
    return w.MOVE_TO_SUIT <= effect.verb <= w.HASTEN


def act_on_target(at: Position, target: i64, source: i64) -> None:
    """`source` is the site that a pawn leaves, or the Beadle that moves."""
    verb = at.effect().verb
    if verb == w.MOVE_BEADLE:
        at.beadles.items[source] = target
    elif verb == w.HASTEN:
        at.hastened.add_in_order(target)
    else:
        at.move_pawn(source, target, at.script.cause)
    at.owed -= 1
    if not at.owed:
        at.phase = Phase.NEXT_EFFECT


def take_neutral_pawns(at: Position, count: i64) -> None:
    taken = min(count, at.neutral_pool)
    if taken:
        at.neutral_pool -= taken
        at.player.neutrals += taken
        at.note(at.seat, w.NEUTRAL_PAWN, taken, at.script.cause, at.script.item)


def cards_kept(effect: Effect) -> i64:
    return effect.amount if effect.other_amount == ABSENT else effect.other_amount


def draw_mayoral_cards(at: Position, seat: i64, count: i64) -> None:
    for _ in range(count):
        card = at.mayoral_deck.draw()
        if card == NONE:
            return
        at.seats[seat].offer.add_in_order(card)
        at.note(seat, w.MAYORAL_OFFER, 1, at.script.cause, at.box.mayoral_cards[card].item)


def choose_mayoral_cards(at: Position, to_keep: i64) -> None:
    """The player chooses, unless they keep all that is left on offer or none of it."""
    offer = at.player.offer
    if 0 < to_keep < offer.size():
        at.phase, at.owed = Phase.KEEPING, to_keep
        return
    while offer.size():
        if to_keep:
            keep_mayoral_card(at, offer.top())
        else:
            at.mayoral_deck.discard(offer.draw())
    at.phase = Phase.NEXT_EFFECT


def keep_mayoral_card(at: Position, card: i64) -> None:
    at.player.offer.remove(card)
    at.player.mayoral.add_in_order(card)
    at.note(at.seat, w.MAYORAL_CARD, 1, at.script.cause, at.box.mayoral_cards[card].item)
