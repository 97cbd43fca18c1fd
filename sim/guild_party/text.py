"""Abilities that are more than a bare phrase. They act once an action, or the quests, are over."""

from typing import Final

from mypy_extensions import i64

from evenhand.engine import Cue, Dispatch, Effect, amount_now

from . import abilities, monsters
from . import words as w
from .position import Extras, Guild, Piece, Position
from .stats import FIELDS, field

LARGEST_BONUS: Final = 99


def with_more(stats: i64, stat: i64, amount: i64) -> i64:
    """Armor and healing share a field."""
    index = min(stat, i64(FIELDS - 1))
    return stats + (min(amount, LARGEST_BONUS - field(stats, index)) << (15 * index))


def bonus_now(at: Position, seat: i64, piece: Piece, allies: i64) -> i64:
    at.guilds[seat].allies, bonus = allies, i64(0)
    for effect in piece.card.ability.standing:
        if effect.verb == w.GAIN_STAT:
            bonus = with_more(bonus, effect.what, amount_now(at, effect, seat))
    return bonus


def work_out_extras(at: Position, seat: i64) -> None:
    """Bonuses and discounts are fixed as an action begins, and as the quests do."""
    guild = at.guilds[seat]
    allies = guild.allies
    for piece in guild.pieces:
        if piece.card.ability.standing or piece.extras is not None:
            extras = piece.with_extras()
            extras.bonus = extras.lone_bonus = extras.discount = 0
            extras.free = False
            if not guild.meets_condition(piece.card):
                continue
            lone = bonus_now(at, seat, piece, 0)
            extras.bonus = bonus_now(at, seat, piece, at.players - 1)
            extras.lone_bonus = lone - extras.bonus
            for effect in piece.card.ability.standing:
                if effect.verb == w.PAY_LESS:
                    extras.discount += amount_now(at, effect, seat)
                elif effect.verb == w.QUEST_FREE:
                    extras.free |= amount_now(at, effect, seat) > 0
    guild.allies = allies


def takes_cue(at: Position, cue: Cue) -> bool:
    """A card's triggers work once a round between them."""
    guild = at.guilds[cue.seat]
    extras = guild.pieces[cue.place].with_extras()
    if cue.cause != w.BY_TRIGGER:
        guild.allies = extras.allies
        return True
    guild.allies = at.players - 1
    if extras.triggered:
        return False
    extras.triggered = True
    at.note(cue.seat, w.USED, 1, w.BY_ABILITY, cue.item)
    return True


def gain_stat(extras: Extras, effect: Effect) -> None:
    extras.gained = with_more(extras.gained, effect.what, effect.amount)


def set_free(extras: Extras) -> None:
    extras.freed = True


def ready_members(guild: Guild, count: i64) -> None:
    while count and abilities.ready_strongest_member(guild):
        count -= 1


def add_parties(guild: Guild, count: i64) -> None:
    guild.extra_parties += count


def take_effect(at: Position, effect: Effect) -> None:
    guild = at.guilds[at.seat]
    act(effect.verb, at, guild, guild.pieces[at.script.place].with_extras(), effect)


act = Dispatch[i64, [Position, Guild, Extras, Effect], None]({
    w.GAIN_SILVER: lambda at, _, __, effect: at.change(
        at.seat, w.SILVER, effect.amount, at.script.cause, at.script.item
    ),
    w.DRAW_CARDS: lambda at, _, __, effect: abilities.draw_adventurers(
        at, at.seat, effect.amount, at.script.cause
    ),
    w.GAIN_STAT: lambda _, __, extras, effect: gain_stat(extras, effect),
    w.QUEST_FREE: lambda _, __, extras, ___: set_free(extras),
    w.PAY_LESS: lambda _, __, ___, ____: None,  # It is worked out beforehand.
    w.READY_MEMBERS: lambda _, guild, __, effect: ready_members(guild, effect.amount),
    w.EXTRA_PARTY: lambda _, guild, __, effect: add_parties(guild, effect.amount),
    w.GAIN_EXP: lambda at, guild, _, effect: abilities.gain_exp(
        at, at.seat, abilities.newest_master(guild), effect.amount, at.script.cause, at.script.item
    ),
    w.DISCARD_QUESTS: lambda at, _, __, effect: monsters.discard_quests(
        at, effect.what, effect.amount, 0, at.script.cause
    ),
}, phrases=w.ABILITIES)  # fmt: skip
