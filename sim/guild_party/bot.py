"""Guild Party's `standard` bot.

The seats are a team without talking: each works out the whole table's plan from the open state,
and plays its own part. A plan is kept only while the facts that it was made from stand.
"""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine import HeuristicBot, State, details, kind_of

from . import words as w
from .agenda import Agenda
from .appraisal import Appraisal
from .campaign import council_for
from .components import LOOT, MASTER
from .position import Phase, Position

# What it is worth to keep to a plan, in an action and in the quest phase.
PER_CARD: Final = 3.0
PER_PARTY: Final = 10.0


@final
class GuildPartyBot(HeuristicBot):
    def __init__(self, at: Position, weights: dict[str, float], noise: float) -> None:
        super().__init__(noise)
        self.at = at
        self.value = Appraisal(at.box, weights)
        self.agenda = Agenda(at, self.value, weights)
        self.council = council_for(
            at.players, at.box, tuple(weights.items()), bool(at.box.texts.usual)
        )
        self.campaign = self.council.agreed

    def survey(self, state: State) -> None:
        assert isinstance(state, Position)
        self.at = state
        if state.phase is Phase.CHOOSING_ACTION or state.phase is Phase.TAKING_ACTION:
            self.agenda.survey(state, self.banned)
        elif state.phase is Phase.CHOOSING_QUEST or state.phase is Phase.FORMING_PARTY:
            self.campaign = self.council.plan_for(state)
        elif state.phase is Phase.PICKING_MASTER or state.phase is Phase.OVER_HAND_LIMIT:
            self.value.survey_guild(state, state.seat)

    def rate(self, action: i64) -> float:
        at = self.at
        kind = kind_of(action)
        first, second = details(action)
        if kind == w.DONE:
            return self.agenda.passing if at.phase is Phase.CHOOSING_ACTION else 0.0
        if kind == w.CHOOSE:
            return self.value.text.of_answer(at, at.script, first)
        if at.phase is Phase.CHOOSING_ACTION:
            return self.rate_action(kind, first)
        if at.phase is Phase.TAKING_ACTION:
            return PER_CARD * self.agenda.urge(at, kind, first)
        if at.phase is Phase.CHOOSING_QUEST:
            return PER_PARTY if self.campaign.involves(first, at.seat) else -PER_PARTY
        if at.phase is Phase.FORMING_PARTY:
            return self.rate_sending(first)
        if at.phase is Phase.GIVING_EXP:
            return self.rate_giving_exp(second, first)
        if at.phase is Phase.GIVING_LOOT:
            return self.rate_giving_loot(second)
        if at.phase is Phase.PICKING_MASTER:
            return self.value.of_master(at.box.masters[first])
        card = at.box.adventurers[first]
        return self.value.silver * float(card.cost) - self.value.of_recruit(card)

    def rate_action(self, kind: i64, card: i64) -> float:
        rating = self.agenda.rating[kind]
        if kind == w.SCOUT or kind == w.REGROUP:
            return rating
        return rating + PER_CARD * (self.agenda.urge(self.at, kind, card) - 1.0)

    def rate_sending(self, place: i64) -> float:
        """A Guild Master goes first, to lead the party."""
        at = self.at
        if not self.campaign.sends(at.post, at.seat, place):
            return -PER_PARTY
        return PER_PARTY + float(at.guilds[at.seat].pieces[place].card.role == MASTER)

    def rate_giving_exp(self, seat: i64, place: i64) -> float:
        """To the Guild Master who is nearest to a reward that is still to be had."""
        box, exp = self.at.box, self.at.guilds[seat].pieces[place].exp
        wait = box.level_exp - exp
        if place == 0 and exp < box.second_master_exp:
            second = box.second_master_exp - exp
            wait = second if wait <= 0 else min(wait, second)
        if wait <= 0:
            return 0.0
        gain = self.at.quest_at(self.at.post).exp
        return PER_PARTY * float(gain) / float(max(wait, gain)) - 0.01 * float(abs(gain - wait))

    def rate_giving_loot(self, seat: i64) -> float:
        """To a guild that meets the loot's condition, and then to the one with least loot."""
        guild = self.at.guilds[seat]
        rating = PER_CARD if guild.meets_condition(self.at.quest_at(self.at.post).loot) else 0.0
        for piece in guild.pieces:
            if piece.card.role == LOOT:
                rating -= 1.0
        return rating
