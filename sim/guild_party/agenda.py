"""One player's plan for the actions that they have left this round.

Each number of forecast quests is tried with each choice among Sell, Contract and Onboard. Those
quests fix the Regroups and the members kept ready. Actions left over go on Scout or Trade.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from evenhand.engine import NONE, zero_floats, zeros

from . import words as w
from .appraisal import Appraisal
from .forces import count_bits
from .forecast import Forecast
from .memo import Memo, is_newcomer, silver_before
from .position import Position
from .waitlist import Waitlist

KINDS: Final = 6
SELLS: Final = 1 << 3
CONTRACTS: Final = 1 << 2
ONBOARDS: Final = 1 << 1
UNPLANNED: Final = -1000.0
VICTORY: Final = 50.0
ENOUGH_SILVER: Final = 8
SURPLUS_SILVER: Final = 0.4
# Within a plan, the actions that bring news come first, and those that commit members last.
DELAYS: Final = [0.0, 0.03, 0.05, 0.02, 0.01, 0.04]


@final
class Agenda:
    def __init__(self, at: Position, value: Appraisal, weights: dict[str, float]) -> None:
        self.box, self.value = at.box, value
        self.forecast = Forecast(at.players, at.box, value, weights)
        self.waitlist = Waitlist(at.box, value, weights)
        self.memo = Memo()
        # For each kind of action: the best plan that can start with it, and the cards it takes.
        self.rating: vec[float] = zero_floats(KINDS)
        self.cards: vec[i64] = zeros(KINDS)
        self.passing = 0.0
        # What abilities add to each kind of action.
        self.extra_silver: vec[i64] = zeros(KINDS)
        self.extra_value: vec[float] = zero_floats(KINDS)
        self.banned: i64 = 0
        self.silver: i64 = 0
        self.scouted = False

    def survey(self, at: Position, banned: i64) -> None:
        """Plan as from before the action under way, so that an action follows one plan."""
        memo = self.memo
        memo.begin()
        memo.see(banned)
        memo.see_table(at)
        self.waitlist.read_hand(at, memo)
        if memo.changed:
            self.banned = banned
            self.plan(at)

    def plan(self, at: Position) -> None:
        seat, forecast, forces = at.seat, self.forecast, self.forecast.forces
        self.silver, self.scouted = silver_before(at, seat), at.guilds[seat].scouted
        self.value.survey_guild(at, seat)
        self.waitlist.appraise(at)
        self.count_abilities(at)
        forecast.share_out(at, not self.banned >> w.REGROUP & 1)
        for kind in range(i64(KINDS)):
            self.rating[kind], self.cards[kind] = UNPLANNED, 0

        actions, extras = at.actions_left(seat), at.guilds[seat].extra_parties
        idle = forces.of_seat[seat] & forces.members
        regroups: i64 = 0
        fees: i64 = 0
        gain = 0.0
        self.passing = self.of_silver(self.silver) - 1.0
        self.try_actions(actions, 0, 0, idle, 0.0)
        if self.banned >> w.QUEST & 1:
            return
        for index in range(forecast.count):
            post = forecast.missions[index]
            team = forecast.team[post]
            own = team & forces.of_seat[seat]
            if not own:
                continue
            if not own & forces.masters:
                if not extras:
                    regroups, extras = regroups + 1, self.box.regroup_parties
                extras -= 1
            fees += self.box.quest_fee * count_bits(own & forces.paid)
            idle &= ~own
            gain += forecast.worth(at.quest_at(post), post, team)
            gain -= forecast.labour * float(count_bits(team & ~own & forces.members))
            if forecast.count == at.board.size():
                gain += VICTORY
            self.try_actions(actions - regroups, regroups, fees, idle, gain)

    def count_abilities(self, at: Position) -> None:
        guild = at.guilds[at.seat]
        for kind in range(i64(KINDS)):
            self.extra_silver[kind], self.extra_value[kind] = 0, 0.0
        for piece in guild.pieces:
            ability = piece.card.ability
            kind = ability.moment
            if not 0 <= kind < KINDS or piece.used or is_newcomer(at, piece):
                continue
            if ability.on_class == NONE and guild.meets_condition(piece.card):
                self.extra_silver[kind] += ability.silver
                self.extra_value[kind] += (
                    float(ability.cards) * self.waitlist.draw
                    + float(ability.parties) * self.forecast.party_cost
                    + float(ability.readies) * self.value.silver
                    + float(ability.exp) * self.value.exp
                    + self.value.of_stats(ability.bonus)
                )
                if ability.has_text:
                    self.extra_value[kind] += self.value.silver * self.value.of_text(ability.text)

    def of_silver(self, silver: i64) -> float:
        surplus = max(silver - ENOUGH_SILVER, i64(0))
        return self.value.silver * (float(silver - surplus) + SURPLUS_SILVER * float(surplus))

    def try_actions(self, actions: i64, regroups: i64, fees: i64, idle: i64, gain: float) -> None:
        barred = self.banned
        if not self.waitlist.count:
            barred |= SELLS | ONBOARDS
        elif not self.waitlist.has_bargain:
            barred |= ONBOARDS
        for kinds in range(i64(0), i64(2 * SELLS), ONBOARDS):
            if not kinds & barred and count_bits(kinds) <= actions:
                self.try_plan(kinds, actions - count_bits(kinds), regroups, fees, idle, gain)

    def try_plan(
        self, kinds: i64, spare: i64, regroups: i64, fees: i64, idle: i64, gain: float
    ) -> None:
        """`gain` is what the plan's quests are worth, and `spare` the actions that it leaves."""
        waitlist, box = self.waitlist, self.box
        wages = count_bits(idle) * box.contract_silver + self.extra_silver[w.CONTRACT]
        wages = wages if kinds & CONTRACTS and (idle or kinds & ONBOARDS) else i64(0)
        silver = self.silver + wages - fees
        if regroups:
            kinds |= 1 << w.REGROUP
        for kind in range(i64(w.ONBOARD), i64(KINDS)):
            if kinds >> kind & 1:
                gain += self.extra_value[kind]
                silver += self.extra_silver[kind] if kind > w.CONTRACT else i64(0)
        silver = waitlist.deal(silver, kinds & ONBOARDS != 0, kinds & SELLS != 0)
        if silver < 0 or (kinds & ONBOARDS and not waitlist.bought):
            return
        if (kinds & SELLS and not waitlist.sold) or (kinds & CONTRACTS and not wages):
            return

        first = kinds
        if kinds & ONBOARDS:
            silver += self.extra_silver[w.ONBOARD]
            if waitlist.spent > self.silver:
                first &= ~ONBOARDS
            if kinds & CONTRACTS and waitlist.spent <= self.silver + waitlist.earned:
                silver += count_bits(waitlist.bought) * box.contract_silver
                first &= ~CONTRACTS
        gain += waitlist.gain + self.of_silver(silver)

        scouted, held = self.scouted, waitlist.count - count_bits(waitlist.bought | waitlist.sold)
        trade = waitlist.plan_trade() if not (kinds & SELLS or self.banned >> w.TRADE & 1) else 0.0
        for _ in range(spare):
            drawn = box.repeat_scout_draw if scouted else box.scout_draw
            drawn = drawn if kinds & SELLS else min(drawn, max(box.hand_limit - held, i64(0)))
            best: i64 = w.SCOUT
            top = 0.0
            if not self.banned >> w.SCOUT & 1:
                top = float(drawn) * waitlist.draw + self.of_abilities(w.SCOUT, first)
            if (
                trade > 0.0
                and not first >> w.TRADE & 1
                and trade + self.of_abilities(w.TRADE, first) > top
            ):
                best, top = w.TRADE, trade + self.of_abilities(w.TRADE, first)
            if not self.banned >> w.REGROUP & 1 and self.of_abilities(w.REGROUP, first) >= top:
                best, top = w.REGROUP, self.of_abilities(w.REGROUP, first)
            if best == w.SCOUT:
                scouted, held = True, held + drawn
            first |= i64(1) << best
            gain += top

        for kind in range(i64(KINDS)):
            rating = gain - DELAYS[kind]
            if first >> kind & 1 and rating > self.rating[kind]:
                self.rating[kind] = rating
                self.cards[kind] = idle if kind == w.CONTRACT else waitlist.cards_for(kind)

    def of_abilities(self, kind: i64, planned: i64) -> float:
        if planned >> kind & 1:
            return 0.0
        return self.extra_value[kind] + self.value.silver * float(self.extra_silver[kind])

    def urge(self, at: Position, kind: i64, card: i64) -> float:
        """Above 0 if the plan takes that action on the card, and highest for the first."""
        if kind != w.CONTRACT:
            return self.waitlist.urge(at, self.cards[kind], card)
        forces = self.forecast.forces
        for unit in range(forces.count):
            if forces.place[unit] == card and forces.seat[unit] == at.seat:
                return 1.0 if self.cards[kind] >> unit & 1 else -1.0
        return 1.0
