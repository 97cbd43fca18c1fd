"""What card text is worth to a bot that can value only the game's bare phrases."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from evenhand.engine.actions import kind_of
from evenhand.engine.counting import amount_of, holds
from evenhand.engine.effects import CHOICE, WHEN, Effect, Texts, Usual
from evenhand.engine.script import Script, can_pay, waits_for
from evenhand.engine.state import State

# How far text is judged by how games usually go, and not by the table as it is.
NOW: Final = 0.0
SOON: Final = 0.5
IN_TIME: Final = 0.75
# A price may be past paying when the time comes, and is paid at most so often.
AFFORDABLE: Final = 0.8
MOST_REPEATS: Final = 3


def _from_round(figures: list[float], round: i64) -> float:
    return figures[min(round, i64(len(figures)) - 1)]


@final
class Valuer:
    """`worth` values an amount of a phrase, at once or else later. A price has the verb PAY."""

    def __init__(self, texts: Texts, worth: Callable[[Effect, float, bool], float]) -> None:
        self.texts: Final = texts
        self.worth: Final = worth

    def of(self, state: State | None, effect: Effect, wait: float) -> float:
        """For the seat that is deciding. With no state, it is the worth in a usual game."""
        if effect.verb == WHEN:
            usual = self.usual(effect)
            times = _from_round(usual.firings, i64(0) if state is None else state.round)
            return times * sum([self.of(state, part, IN_TIME) for part in effect.parts])
        if effect.verb != CHOICE:
            return self.chance(state, effect, wait) * self.of_option(state, effect, wait)
        options = [
            self.of_option(state, option, wait)
            for option in effect.parts
            if state is None or wait > 0.0 or can_pay(state, option, state.seat)
        ]
        best = max(options + [0.0] * effect.may_decline, default=0.0)
        return (
            self.chance(state, effect, wait) * best * float(min(effect.amount, i64(MOST_REPEATS)))
        )

    def usual(self, effect: Effect) -> Usual:
        """Until games have been rehearsed, it is a guess."""
        return self.texts.usual.get(effect) or Usual([0.5], [float(effect.amount)], [3.0])

    def chance(self, state: State | None, effect: Effect, wait: float) -> float:
        if not effect.conditions:
            return 1.0
        chances = self.usual(effect).chances
        if state is None:
            return chances[0]
        now = 1.0 if holds(state, effect, state.seat) else 0.0
        return (1.0 - wait) * now + wait * _from_round(chances, state.round)

    def amount(self, state: State | None, effect: Effect, wait: float) -> float:
        if effect.per is None:
            return float(effect.amount)
        amounts = self.usual(effect).amounts
        if state is None:
            return amounts[0]
        now = float(amount_of(state, effect, state.seat))
        return (1.0 - wait) * now + wait * _from_round(amounts, state.round)

    def of_option(self, state: State | None, option: Effect, wait: float) -> float:
        is_now, price = state is not None and wait == 0.0, option.price
        worth = self.worth(option, self.amount(state, option, wait), is_now)
        if price is None:
            return worth
        worth += self.worth(price, float(price.amount), is_now)
        return worth if is_now else AFFORDABLE * worth

    def of_answer(self, state: State, script: Script, number: i64) -> float:
        option = script.option(number)
        return 0.0 if option is None else self.of_option(state, option, NOW)

    def set_off_by(self, state: State, script: Script, action: i64) -> float:
        """What the seat's own triggers would add to an action."""
        seat, worth = state.seat, 0.0
        for cue in script.triggers_of(state, seat):
            for trigger in cue.effects:
                if trigger.verb == WHEN and waits_for(
                    state, trigger, seat, seat, kind_of(action), state.thing_of(action)
                ):
                    worth += sum([self.of(state, part, NOW) for part in trigger.parts])
        return worth
