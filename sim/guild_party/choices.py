"""The legal actions at each decision.

An action's first detail is a card's number, a piece's place in its guild or a quest's place on the
board. When rewards are handed out, the second detail is the seat that gets them.
"""

from typing import final

from mypy_extensions import i64

from evenhand.engine import NONE, Actions, Dispatch, bits

from . import words as w
from .abilities import price_of
from .components import LOOT, MASTER, MEMBER, Quest
from .position import Phase, Position
from .stats import meets


@final
class Muster:
    """The stats, classes and skills of some pieces, taken together."""

    def __init__(self) -> None:
        self.stats: i64 = 0
        self.tags: i64 = 0

    def completes(self, quest: Quest) -> bool:
        return meets(self.stats, quest.needs) and bits.has_all(self.tags, quest.requires)

    def add_assigned(self, at: Position, post: i64) -> None:
        for guild in at.guilds:
            for piece in guild.pieces:
                if piece.post == post:
                    self.stats += guild.stats_of(piece)
                    self.tags |= piece.card.tags
                    if piece.lone_bonus() and at.players_on(post) > 1:
                        self.stats -= piece.lone_bonus()

    def add_available(self, at: Position, first_seat: i64) -> None:
        """All that this seat and the later ones might still send. They may not afford it all."""
        for seat in range(first_seat, at.players):
            if can_form_party(at, seat):
                guild, can_pay = at.guilds[seat], at.unpromised_silver(seat) >= at.box.quest_fee
                for piece in guild.pieces:
                    is_free = piece.post == NONE and not piece.exhausted
                    if is_free and (can_pay or not guild.is_paid(piece)):
                        self.stats += guild.stats_of(piece)
                        self.tags |= piece.card.tags


def can_form_party(at: Position, seat: i64) -> bool:
    """A party needs a Guild Master, or else a Regroup and a member who can be paid."""
    guild = at.guilds[seat]
    if guild.sent(NONE, MASTER):
        return True
    if guild.spare_parties():
        can_pay = at.unpromised_silver(seat) >= at.box.quest_fee
        for piece in guild.pieces:
            is_free = piece.card.role == MEMBER and piece.post == NONE and not piece.exhausted
            if is_free and (can_pay or not guild.is_paid(piece)):
                return True
    return False


def offer_hand(at: Position, actions: Actions, kind: i64) -> None:
    guild, silver = at.guilds[at.seat], at.total(at.seat, w.SILVER)
    last: i64 = NONE
    for number in guild.hand.items:
        if number != last:
            card = at.box.adventurers[number]
            if kind != w.ONBOARD or card.cost <= silver or price_of(guild, card) <= silver:
                actions.offer(kind, card.item, number)
        last = number


def offer_cards(at: Position, actions: Actions, kind: i64) -> None:
    """Each card that the action can be taken on next."""
    if kind != w.CONTRACT:
        offer_hand(at, actions, kind)
        return
    for place, piece in enumerate(at.guilds[at.seat].pieces):
        if piece.card.role == MEMBER and not piece.exhausted:
            actions.offer(w.CONTRACT, piece.card.item, place)


def offer_quests(at: Position, actions: Actions) -> None:
    """Quests that the table cannot possibly complete are left out."""
    most = Muster()
    most.add_available(at, at.seat)
    for post in range(at.board.size()):
        quest = at.quest_at(post)
        if not bits.has(at.assigned | at.called_off, post) and most.completes(quest):
            actions.offer(w.QUEST, quest.item, post)
    actions.offer(w.DONE)


def offer_party(at: Position, actions: Actions) -> None:
    guild = at.guilds[at.seat]
    has_begun, is_led = guild.is_on(at.post), guild.sent(at.post, MASTER) > 0
    has_party = has_begun or guild.spare_parties() > 0
    can_pay = at.unpromised_silver(at.seat) >= at.box.quest_fee
    offered = actions.count
    for place, piece in enumerate(guild.pieces):
        card = piece.card
        if piece.post == NONE and card.can_go and not piece.exhausted:
            is_member_able = has_party and (can_pay or not guild.is_paid(piece))
            if card.role == MASTER or (is_led if card.role == LOOT else is_member_able):
                actions.offer(w.QUEST, card.item, place)

    # A player who has taken the quest on may not stop at a party that is sure to fail.
    may_stop = actions.count == offered or (not has_begun and at.seat != at.leader)
    if has_begun and not may_stop:
        most = Muster()
        most.add_assigned(at, at.post)
        if not most.completes(at.quest_at(at.post)):
            most.add_available(at, at.seat + 1)
        may_stop = most.completes(at.quest_at(at.post))
    if may_stop:
        actions.offer(w.DONE)


def offer_rewards(at: Position, actions: Actions) -> None:
    for seat in range(at.players):
        guild = at.guilds[seat]
        if at.phase is Phase.GIVING_EXP:
            for place in range(i64(len(guild.pieces))):
                piece = guild.pieces[place]
                if piece.post == at.post and piece.card.role == MASTER:
                    actions.offer(w.QUEST, piece.card.item, place, seat)
        elif guild.is_on(at.post):
            actions.offer(w.QUEST, at.quest_at(at.post).item, 0, seat)


def offer_actions(at: Position, actions: Actions) -> None:
    actions.offer(w.SCOUT)
    for kind in range(w.ONBOARD, w.REGROUP):
        offer_cards(at, actions, kind)
    actions.offer(w.REGROUP)
    actions.offer(w.DONE)


def offer_another_card(at: Position, actions: Actions) -> None:
    offer_cards(at, actions, at.action)
    actions.offer(w.DONE)


def offer_masters(at: Position, actions: Actions) -> None:
    for number in at.masters_on_offer.items:
        actions.offer(w.ONBOARD, at.box.masters[number].item, number)


offer = Dispatch[Phase, [Position, Actions], None]({
    Phase.CHOOSING_ACTION: offer_actions,
    Phase.TAKING_ACTION: offer_another_card,
    Phase.CHOOSING_QUEST: offer_quests,
    Phase.FORMING_PARTY: offer_party,
    Phase.GIVING_EXP: offer_rewards,
    Phase.GIVING_LOOT: offer_rewards,
    Phase.PICKING_MASTER: offer_masters,
    Phase.OVER_HAND_LIMIT: lambda at, actions: offer_hand(at, actions, w.DISCARD),
    Phase.CHOOSING: lambda at, actions: at.script.offer(at, actions, w.CHOOSE),
})  # fmt: skip
