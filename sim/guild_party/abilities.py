"""Abilities and loot, each of which works once a round, and the gains that they can bring."""

from mypy_extensions import i64

from evenhand.engine import NONE, Cue, amount_now

from . import words as w
from .components import MASTER, Card
from .position import ADVENTURER_DECK, Guild, Piece, Position
from .stats import points


def draw_adventurers(at: Position, seat: i64, count: i64, cause: i64) -> None:
    for _ in range(count):
        number = at.decks[ADVENTURER_DECK].draw()
        if number == NONE:
            return
        at.guilds[seat].hand.add_in_order(number)
        at.note(seat, w.DREW, 1, cause, at.box.adventurers[number].item)


def gain_exp(at: Position, seat: i64, master: Piece, amount: i64, cause: i64, item: i64) -> None:
    """A Guild Master keeps its experience when it levels up, and a used ability stays used."""
    levels_up = master.exp < at.box.level_exp <= master.exp + amount
    master.exp += amount
    at.change(seat, w.EXP, amount, cause, item)
    if levels_up:
        levelled = at.box.levelled_masters[master.card.number]
        master.used &= levelled.ability.moment == master.card.ability.moment
        master.card = levelled
        at.note(seat, w.LEVELLED, 1, w.BY_EXPERIENCE, master.card.item)


def newest_master(guild: Guild) -> Piece:
    newest = guild.pieces[0]
    for piece in guild.pieces:
        if piece.card.role == MASTER:
            newest = piece
    return newest


def ready_strongest_member(guild: Guild) -> bool:
    """Returns whether any was exhausted."""
    strongest: Piece | None = None
    for piece in guild.pieces:
        if piece.exhausted and (
            strongest is None or points(piece.card.stats) > points(strongest.card.stats)
        ):
            strongest = piece
    if strongest is not None:
        strongest.exhausted = False
    return strongest is not None


def use_ability(at: Position, seat: i64, piece: Piece) -> None:
    """A stat bonus or a free quest needs no more than the mark that the ability has been used."""
    guild, ability, item = at.guilds[seat], piece.card.ability, piece.card.item
    piece.used = True
    at.note(seat, w.USED, 1, w.BY_ABILITY, item)
    at.change(seat, w.SILVER, ability.silver, w.BY_ABILITY, item)
    draw_adventurers(at, seat, ability.cards, w.BY_ABILITY)
    for _ in range(ability.readies):
        if not ready_strongest_member(guild):
            break
    guild.extra_parties += ability.parties
    if ability.exp:
        gain_exp(at, seat, newest_master(guild), ability.exp, w.BY_ABILITY, item)
    if ability.text:
        piece.with_extras().allies = guild.allies
        at.script.queue(Cue(seat, ability.text, w.BY_ABILITY, item, guild.pieces.index(piece)))


def allies_of(at: Position, seat: i64, piece: Piece, moment: i64) -> i64:
    """The other players on the quest, or on the guild's loneliest. Off a quest, all the others."""
    if moment != w.QUEST and moment != w.COMPLETING:
        return at.players - 1
    pieces = [piece] if moment == w.QUEST else at.guilds[seat].pieces
    return min([int(at.players_on(one.post)) for one in pieces if one.post != NONE]) - 1


def would_act(at: Position, seat: i64, piece: Piece, moment: i64) -> bool:
    """An ability whose conditions all fail is not used up."""
    ability = piece.card.ability
    at.guilds[seat].allies = allies_of(at, seat, piece, moment)
    clauses = ability.standing + ability.text
    return not ability.is_all_text or any([amount_now(at, one, seat) > 0 for one in clauses])


def cheapens(guild: Guild, piece: Piece, card: Card) -> bool:
    """Whether the piece makes that card cheaper to onboard. One that has only just come cannot."""
    ability = piece.card.ability
    return (
        ability.cheapens
        and piece.discount() > 0
        and not (piece.used or piece.handled)
        and (ability.on_class == NONE or ability.on_class == card.calling)
        and guild.meets_condition(piece.card)
    )


def price_of(guild: Guild, card: Card) -> i64:
    price = card.cost
    for piece in guild.pieces:
        if price > 0 and not piece.discounted and cheapens(guild, piece, card):
            price -= piece.discount()
    return max(price, i64(0))


def is_triggered(at: Position, piece: Piece, moment: i64) -> bool:
    """Whether what has just happened is what the piece's ability waits for."""
    card = piece.card
    wanted = card.ability.on_class
    if moment == w.QUEST:
        return piece.post != NONE
    if card.ability.cheapens:
        return piece.discounted
    if wanted == NONE and moment != w.ONBOARD:
        return True
    others: i64 = 0
    for number in at.handled.items:
        if wanted == NONE or at.box.adventurers[number].calling == wanted:
            others += 1
    if piece.handled and (wanted == NONE or card.calling == wanted):
        others -= 1
    return others > 0


def trigger_abilities(at: Position, seat: i64, moment: i64) -> None:
    guild = at.guilds[seat]
    for piece in guild.pieces:
        if (
            piece.card.ability.moment == moment
            and not piece.used
            and guild.meets_condition(piece.card)
            and is_triggered(at, piece, moment)
            and (not piece.card.ability.has_text or would_act(at, seat, piece, moment))
        ):
            use_ability(at, seat, piece)
