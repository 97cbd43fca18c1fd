"""The rules of Guild Party, in the order of a round."""

from mypy_extensions import i64

from evenhand.engine import (
    NO_SEAT,
    NONE,
    SCORE,
    Actions,
    Cue,
    Dispatch,
    Effect,
    Feature,
    Stream,
    bits,
    details,
    item_of,
    kind_of,
)

from . import abilities, choices, features, monsters, narration, text
from . import position as p
from . import words as w
from .components import MASTER, MEMBER
from .position import Guild, Phase, Piece, Position


class GuildPartyState(Position):
    # Set-up

    def set_up(self, seed: i64) -> None:
        box = self.box
        for rarity in range(i64(len(box.quest_decks))):
            self.decks[rarity].stock(box.quest_decks[rarity], Stream(seed, "quests", rarity))
            monsters.draw_quests(self, rarity, box.starting_quests[rarity], w.BY_SETUP, 0)
        self.decks[p.ADVENTURER_DECK].stock(box.adventurer_deck, Stream(seed, "adventurers"))
        self.decks[p.MASTER_DECK].stock(box.master_deck, Stream(seed, "guild masters"))
        for seat in range(self.players):
            master = box.masters[self.decks[p.MASTER_DECK].draw()]
            self.guilds[seat].admit(master)
            self.note(seat, w.GOT_MASTER, 1, w.BY_SETUP, master.item)
            self.change(seat, w.SILVER, box.starting_silver[seat], w.BY_SETUP)
            abilities.draw_adventurers(self, seat, box.starting_hand[seat], w.BY_SETUP)
        self.begin_round()

    # Round structure

    def carry_out(self, action: i64) -> None:
        first, second = details(action)
        if self.has_text and kind_of(action) != w.QUEST:
            self.script.announce(self, self.seat, kind_of(action), item_of(action))
        make_move(self.phase, self, kind_of(action), first, second)

    def begin_round(self) -> None:
        self.round += 1
        self.turns_taken, self.leader = 0, NONE
        for seat in range(self.players):
            abilities.trigger_abilities(self, seat, w.ROUND_START)
        self.move_on()

    def move_on(self) -> None:
        """After an action or the quests: a second Guild Master if one is due, then what is next."""
        if (self.has_text and self.attend_to_text()) or self.deal_second_masters():
            return
        if self.turns_taken < self.players * self.box.actions_per_round:
            self.phase, self.seat = Phase.CHOOSING_ACTION, self.turns_taken % self.players
        elif self.leader == NONE:
            self.pass_the_lead(0)
        else:
            self.monster_phase()

    def attend_to_text(self) -> bool:
        """Returns whether a player has a choice to make, or the game is won."""
        if self.script.run(self, self.take_effect):
            self.phase = Phase.CHOOSING
        elif not self.board.size():
            self.end_game(w.CLEARED)
        else:
            for seat in range(self.players):
                text.work_out_extras(self, seat)
            return False
        return True

    def take_effect(self, effect: Effect) -> None:
        text.take_effect(self, effect)

    def choose(self, option: i64) -> None:
        self.script.answer(self, option)
        self.move_on()

    def monster_phase(self) -> None:
        loss = monsters.spawn(self, self.box.track[self.round - 1])
        if loss:
            self.end_game(loss)
        else:
            self.end_round()

    def end_round(self) -> None:
        for seat in range(self.players):
            if self.guilds[seat].hand.size() > self.box.hand_limit:
                self.phase, self.seat = Phase.OVER_HAND_LIMIT, seat
                return
        for guild in self.guilds:
            guild.scouted, guild.extra_parties = False, 0
            for piece in guild.pieces:
                piece.exhausted = piece.used = False
                piece.extras = None
        self.begin_round()

    def discard(self, card: i64) -> None:
        self.guilds[self.seat].hand.remove(card)
        self.decks[p.ADVENTURER_DECK].discard(card)
        self.end_round()

    def end_game(self, reason: str) -> None:
        step = self.box.track[self.round - 1]
        self.note(NO_SEAT, w.ENDED, step.number, w.BY_ENDING[reason], step.item)
        self.finish(reason, won=reason == w.CLEARED)

    # Action phase. An action on any number of cards is taken a card at a time, until `done`.

    def take_action(self, kind: i64, card: i64) -> None:
        if self.phase is Phase.CHOOSING_ACTION:
            self.phase, self.action = Phase.TAKING_ACTION, kind
            self.silver_before = self.total(self.seat, w.SILVER)
        act_on_card(kind, self, self.guilds[self.seat], card)

    def set_aside(self, guild: Guild, card: i64) -> None:
        guild.hand.remove(card)
        self.handled.add(card)

    def sell(self, guild: Guild, card: i64) -> None:
        self.set_aside(guild, card)
        item = self.box.adventurers[card].item
        self.change(self.seat, w.SILVER, self.box.sell_silver, w.SELL, item)

    def scout(self, guild: Guild) -> None:
        count = self.box.repeat_scout_draw if guild.scouted else self.box.scout_draw
        guild.scouted = True
        abilities.draw_adventurers(self, self.seat, count, w.SCOUT)

    def onboard(self, guild: Guild, number: i64) -> None:
        card = self.box.adventurers[number]
        price = card.cost
        for piece in guild.pieces:
            if price > 0 and not piece.discounted and abilities.cheapens(guild, piece, card):
                price -= min(price, piece.discount())
                piece.discounted = True
        self.change(self.seat, w.SILVER, -price, w.ONBOARD, card.item)
        self.change(self.seat, w.MEMBERS, 1, w.ONBOARD, card.item)
        guild.hand.remove(number)
        member = Piece(card)
        member.handled = True
        guild.pieces.append(member)
        self.handled.add(number)

    def contract(self, member: Piece) -> None:
        member.exhausted = member.handled = True
        self.handled.add(member.card.number)
        self.change(self.seat, w.SILVER, self.box.contract_silver, w.CONTRACT, member.card.item)

    def finish_action(self, guild: Guild) -> None:
        kind, cards = self.action, self.handled.size()
        self.note(self.seat, w.TURN, cards, kind)
        if kind == w.SCOUT:
            self.scout(guild)
        elif kind == w.ONBOARD:
            for number in self.handled.items:
                guild.count_class(self.box.adventurers[number])
        elif kind == w.REGROUP:
            guild.extra_parties += self.box.regroup_parties
        elif kind == w.SELL or kind == w.TRADE:
            self.decks[p.ADVENTURER_DECK].discards.add_all(self.handled)
            if kind == w.TRADE:
                abilities.draw_adventurers(self, self.seat, cards * self.box.trade_draw, w.TRADE)
        if kind != w.DONE:
            abilities.trigger_abilities(self, self.seat, kind)
        for piece in guild.pieces:
            piece.handled = piece.discounted = False
        self.handled.clear()
        self.action = NONE
        self.turns_taken += 1
        self.move_on()

    # Quest phase. Each player in turn picks quests, which later seats may join. Then all set out.

    def pass_the_lead(self, seat: i64) -> None:
        """To the first player, from this seat on, who can form a party."""
        while seat < self.players and not choices.can_form_party(self, seat):
            seat += 1
        if seat != self.leader:
            self.leader, self.called_off = seat, 0
        if seat < self.players:
            self.phase, self.seat, self.post = Phase.CHOOSING_QUEST, seat, NONE
        else:
            self.send_parties()

    def pick_quest(self, kind: i64, post: i64) -> None:
        if kind == w.DONE:
            self.pass_the_lead(self.leader + 1)
        else:
            self.phase, self.post = Phase.FORMING_PARTY, post

    def add_to_party(self, kind: i64, piece: i64) -> None:
        if kind == w.DONE:
            self.invite_next_player()
        else:
            self.guilds[self.seat].pieces[piece].post = self.post

    def invite_next_player(self) -> None:
        for seat in range(self.seat + 1, self.players):
            if choices.can_form_party(self, seat):
                self.seat = seat
                return
        muster = choices.Muster()
        muster.add_assigned(self, self.post)
        if muster.completes(self.quest_at(self.post)):
            self.assigned |= bits.just(self.post)
        else:
            self.called_off |= bits.just(self.post)
            for guild in self.guilds:
                for piece in guild.pieces:
                    if piece.post == self.post:
                        piece.post = NONE
        self.pass_the_lead(self.leader)

    def send_parties(self) -> None:
        """Fees are paid before any reward comes in. Only parties that will succeed are sent."""
        for seat in range(self.players):
            guild, is_questing = self.guilds[seat], False
            for piece in guild.pieces:
                if piece.post != NONE:
                    is_questing = True
                    if guild.is_paid(piece):
                        self.change(seat, w.SILVER, -self.box.quest_fee, w.QUEST, piece.card.item)
            if is_questing:
                abilities.trigger_abilities(self, seat, w.QUEST)
                abilities.trigger_abilities(self, seat, w.COMPLETING)
        self.post = NONE
        self.complete_next_quest()

    def complete_next_quest(self) -> None:
        self.post += 1
        while self.post < self.board.size() and not bits.has(self.assigned, self.post):
            self.post += 1
        if self.post == self.board.size():
            self.end_quest_phase()
            return
        quest = self.quest_at(self.post)
        players: i64 = 0
        masters: i64 = 0
        for seat in range(self.players):
            leaders = self.guilds[seat].sent(self.post, MASTER)
            size = leaders + self.guilds[seat].sent(self.post, MEMBER)
            if size:
                self.note(seat, w.PARTY, size, w.BY_MASTER if leaders else w.REGROUP, quest.item)
                self.seat = self.seat if players else seat
                players += 1
                masters += leaders
                if self.has_text:
                    self.guilds[seat].allies = self.players_on(self.post) - 1
                    self.script.announce(self, seat, w.QUEST, quest.item)
                    self.script.announce(self, seat, w.COMPLETION, quest.item)
        self.note(NO_SEAT, w.COMPLETED, players, w.BY_RARITY[quest.rarity], quest.item)
        self.change(NO_SEAT, w.QUESTS, -1, w.QUEST, quest.item)
        if masters > 1:
            self.phase = Phase.GIVING_EXP
            return
        for seat in range(self.players):
            for piece in self.guilds[seat].pieces:
                if piece.post == self.post and piece.card.role == MASTER:
                    self.give_exp(seat, piece)
                    return
        self.give_exp(self.seat, None)

    def give_exp(self, seat: i64, master: Piece | None) -> None:
        """The quest is scored by the player whose Guild Master this is, or else by its leader."""
        quest = self.quest_at(self.post)
        self.change(seat, SCORE, 1, w.QUEST, quest.item)
        if master is not None:
            abilities.gain_exp(self, seat, master, quest.exp, w.QUEST, quest.item)
        for other in range(self.players):
            if quest.has_loot and other != seat and self.guilds[other].is_on(self.post):
                self.phase = Phase.GIVING_LOOT
                return
        self.give_loot(seat)

    def give_loot(self, seat: i64) -> None:
        """A quest with loot is kept. Any other is discarded."""
        quest = self.quest_at(self.post)
        if quest.has_loot:
            self.guilds[seat].admit(quest.loot)
            self.note(seat, w.LOOTED, 1, w.QUEST, quest.item)
        else:
            self.decks[quest.rarity].discard(self.board.items[self.post])
        self.board.items[self.post] = NONE
        self.complete_next_quest()

    def end_quest_phase(self) -> None:
        while self.board.remove(NONE):
            pass
        self.post, self.assigned = NONE, 0
        for guild in self.guilds:
            for piece in guild.pieces:
                piece.post = NONE
        if self.board.size():
            self.move_on()
        else:
            self.end_game(w.CLEARED)

    # The second Guild Master

    def deal_second_masters(self) -> bool:
        """Returns whether a player now has some to pick from."""
        deck = self.decks[p.MASTER_DECK]
        for seat in range(self.players):
            guild = self.guilds[seat]
            is_due = guild.pieces[0].exp >= self.box.second_master_exp
            if is_due and not guild.had_second_master and deck.available():
                for _ in range(min(self.box.masters_offered, deck.available())):
                    number = deck.draw()
                    self.masters_on_offer.add(number)
                    self.note(seat, w.OFFERED, 1, w.BY_EXPERIENCE, self.box.masters[number].item)
                self.phase, self.seat = Phase.PICKING_MASTER, seat
                return True
        return False

    def pick_second_master(self, number: i64) -> None:
        guild, master = self.guilds[self.seat], self.box.masters[number]
        guild.admit(master)
        guild.had_second_master = True
        self.note(self.seat, w.GOT_MASTER, 2, w.BY_EXPERIENCE, master.item)
        self.masters_on_offer.remove(number)
        self.decks[p.MASTER_DECK].shuffle_in(self.masters_on_offer)
        self.move_on()

    # The rest of a state's interface

    def list_actions(self, actions: Actions) -> None:
        choices.offer(self.phase, self, actions)

    def describe(self, action: i64) -> str:
        return narration.describe(self, action)

    def details_of(self, action: i64) -> object:
        return narration.details_of(self, action)

    def takes_cue(self, cue: Cue) -> bool:
        return text.takes_cue(self, cue)

    def observe(self, seen: Feature) -> None:
        features.observe(self, seen)

    def observe_action(self, action: i64, seen: Feature) -> None:
        features.observe_action(self, action, seen)

    def facts(self, seat: i64) -> dict[str, object]:
        return narration.facts(self)


# fmt: off
# Each phase, with the kind of action and the two details that `choices` offers it with.
make_move = Dispatch[Phase, [GuildPartyState, i64, i64, i64], None]({
    Phase.CHOOSING_ACTION: lambda at, kind, card, _: at.take_action(kind, card),
    Phase.TAKING_ACTION: lambda at, kind, card, _: at.take_action(kind, card),
    Phase.CHOOSING_QUEST: lambda at, kind, post, _: at.pick_quest(kind, post),
    Phase.FORMING_PARTY: lambda at, kind, piece, _: at.add_to_party(kind, piece),
    Phase.GIVING_EXP: lambda at, _, piece, seat: at.give_exp(seat, at.guilds[seat].pieces[piece]),
    Phase.GIVING_LOOT: lambda at, _, __, seat: at.give_loot(seat),
    Phase.PICKING_MASTER: lambda at, _, master, __: at.pick_second_master(master),
    Phase.OVER_HAND_LIMIT: lambda at, _, card, __: at.discard(card),
    Phase.CHOOSING: lambda at, _, option, __: at.choose(option),
})

act_on_card = Dispatch[i64, [GuildPartyState, Guild, i64], None]({
    w.ONBOARD: lambda at, guild, card: at.onboard(guild, card),
    w.CONTRACT: lambda at, guild, piece: at.contract(guild.pieces[piece]),
    w.SELL: lambda at, guild, card: at.sell(guild, card),
    w.TRADE: lambda at, guild, card: at.set_aside(guild, card),
    w.SCOUT: lambda at, guild, _: at.finish_action(guild),
    w.REGROUP: lambda at, guild, _: at.finish_action(guild),
    w.DONE: lambda at, guild, _: at.finish_action(guild),
})
# fmt: on
