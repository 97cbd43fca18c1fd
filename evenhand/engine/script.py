"""Works through card text in play: its clauses in order, its choices, and its triggers."""

from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from evenhand.engine.actions import NONE, Actions
from evenhand.engine.copying import Copier, Part
from evenhand.engine.counting import amount_of, holds
from evenhand.engine.effects import ANYONE, CHOICE, WHEN, YOU, Effect
from evenhand.engine.state import Cue, State

MOST_FIRINGS_IN_A_ROUND: Final = 50
NOTHING: Final = Effect(NONE, [], [], None, "")
NO_EFFECTS: Final[list[Effect]] = []
NO_CUES: Final[list[Cue]] = []


def waits_for(state: State, trigger: Effect, holder: i64, seat: i64, event: i64, item: i64) -> bool:
    """Whether a seat's action, or other event, sets off a trigger that the holder has."""
    return (
        trigger.what == event
        and (trigger.which == ANYONE or (seat == holder) == (trigger.which == YOU))
        and state.ruleset.texts.fits(trigger.only, item)
        and holds(state, trigger, holder)
    )


def can_pay(state: State, option: Effect, seat: i64) -> bool:
    price = option.price
    return price is None or state.total(seat, price.what) >= price.amount


@final
@mypyc_attr(serializable=True)
class Script(Part):
    """The text under way, and that which waits. No list is changed in place, so copies share."""

    def __init__(self) -> None:
        self.effects = NO_EFFECTS
        self.done: i64 = 0
        self.effect = NOTHING  # The one that `next` gave last.
        self.question: Effect | None = None
        # Whose text it is, and where it comes from.
        self.seat: i64 = 0
        self.cause: i64 = 0
        self.item: i64 = 0
        self.place: i64 = 0
        self.waiting = NO_CUES
        self.lasting = NO_CUES  # Triggers that were gained as effects.
        self.is_triggered = False  # Whether what happens now is the doing of a trigger.
        self.chain = NO_CUES  # The triggers set off since the last decision that was not.
        self.fired: dict[Cue, int] = {}
        self.round: i64 = 0  # That of `fired`.
        self.interrupted: i64 = NONE  # The seat to go back to, after `run`.

    def copy_into(self, twin: Any, copier: Copier) -> None:
        own: Script = twin
        own.become(self)

    def become(self, other: "Script") -> None:
        self.effects, self.done, self.effect = other.effects, other.done, other.effect
        self.question, self.seat, self.cause = other.question, other.seat, other.cause
        self.item, self.place, self.waiting = other.item, other.place, other.waiting
        self.lasting, self.is_triggered, self.chain = other.lasting, other.is_triggered, other.chain
        self.fired, self.round, self.interrupted = other.fired, other.round, other.interrupted

    # Clauses

    def begin(self, seat: i64, effects: list[Effect], cause: i64, item: i64) -> None:
        self.effects, self.done = effects, 0
        self.seat, self.cause, self.item = seat, cause, item

    def next(self, state: State) -> Effect | None:
        """The next phrase to carry out. None at the end, or if there is a `question` to answer."""
        while self.done < len(self.effects):
            effect = self.effects[self.done]
            self.done += 1
            if effect.is_plain:
                self.effect = effect
                return effect
            if self.unfold(state, effect):
                break
        return None

    def put_first(self, effects: list[Effect]) -> None:
        self.effects, self.done = effects + self.effects[self.done :], 0

    def unfold(self, state: State, effect: Effect) -> bool:
        """Put in its place whatever the clause comes to. Returns whether that takes a decision."""
        if effect.verb == WHEN:
            cue = Cue(self.seat, [effect], self.cause, self.item, NONE - len(self.lasting))
            self.lasting = [*self.lasting, cue]
        elif holds(state, effect, self.seat):
            if effect.verb != CHOICE:
                self.put_first([effect.with_amount(amount_of(state, effect, self.seat))])
                return False
            self.question, options = effect, list[int]()
            for option in range(len(effect.parts)):
                if can_pay(state, effect.parts[option], self.seat):
                    options.append(option)
            if len(options) > (0 if effect.may_decline else 1):
                return True
            self.answer(state, options[0] if options else NONE)
        return False

    # Choices

    def is_asking(self) -> bool:
        """mypyc trusts a test of `question` itself to hold after a call that changes it."""
        return self.question is not None

    def offer(self, state: State, actions: Actions, kind: i64) -> None:
        """The first detail of each action is the place of an option, or NONE to decline."""
        question = self.question
        assert question is not None
        for option in range(i64(len(question.parts))):
            actions.offer_if(
                can_pay(state, question.parts[option], self.seat), kind, self.item, option
            )
        actions.offer_if(question.may_decline, kind, self.item, NONE)

    def option(self, number: i64) -> Effect | None:
        question = self.question
        return None if question is None or number == NONE else question.parts[number]

    def describe(self, number: i64) -> str:
        option, question = self.option(number), self.question or NOTHING
        return f"declines to {question.text}" if option is None else f"chooses to {option.text}"

    def details(self, number: i64) -> dict[str, object]:
        option = self.option(number)
        return {"option": None if option is None else option.text}

    def answer(self, state: State, number: i64) -> None:
        question, option, self.question = self.question, self.option(number), None
        if question is None or option is None:
            return
        price = option.price
        if price is not None:
            state.change(self.seat, price.what, -price.amount, self.cause, self.item)
        effects = [option.with_amount(amount_of(state, option, self.seat))]
        if question.amount > 1:  # It may be taken so many times.
            again = question.with_amount(question.amount - 1)
            again.is_plain, again.parts, again.may_decline = False, question.parts, True
            effects.append(again)
        self.put_first(effects)

    # Triggers

    def queue(self, cue: Cue) -> None:
        """Have text wait for the next point at which the game can be interrupted."""
        self.waiting = [*self.waiting, cue]

    def triggers_of(self, state: State, seat: i64) -> list[Cue]:
        return state.in_play(seat) + [cue for cue in self.lasting if cue.seat == seat]

    def announce(self, state: State, seat: i64, event: i64, item: i64) -> None:
        """Set off the triggers that wait for this, going round the table from the seat."""
        texts = state.ruleset.texts
        if not [trigger for trigger in texts.triggers if trigger.what == event]:
            return
        tally = texts.tally
        for place in range(state.players):
            holder = (max(seat, i64(0)) + place) % state.players
            for cue in self.triggers_of(state, holder):
                for trigger in cue.effects:
                    if trigger.verb == WHEN and waits_for(
                        state, trigger, holder, seat, event, item
                    ):
                        self.fire(state, Cue(holder, trigger.parts, cue.cause, cue.item, cue.place))
            if tally is not None and not self.is_triggered:
                for trigger in texts.triggers:
                    if waits_for(state, trigger, holder, seat, event, item):
                        tally[trigger].append(state.round)

    def fire(self, state: State, cue: Cue) -> None:
        """What a trigger does sets off no trigger a second time, so every chain ends."""
        fired = self.fired if self.round == state.round else {}
        times = fired.get(cue, 0)
        if times < MOST_FIRINGS_IN_A_ROUND and not (self.is_triggered and cue in self.chain):
            self.fired, self.round = {**fired, cue: times + 1}, state.round
            self.chain = [*self.chain, cue]
            self.queue(cue)

    def is_due(self, state: State) -> bool:
        """Whether any text waits. Ask wherever the game can be interrupted."""
        heard = state.heard
        if len(heard):
            state.heard = vec[i64]()
            for word in heard:
                self.announce(state, (word & 0xFF) - 1, (word >> 8) & 0xFFFF, word >> 24)
        if not self.waiting:
            self.is_triggered, self.chain = False, NO_CUES
        return len(self.waiting) > 0

    def begin_waiting(self, state: State) -> i64:
        """Begin the text that has waited longest, and give its seat."""
        cue, self.waiting = self.waiting[0], self.waiting[1:]
        self.begin(
            cue.seat, cue.effects if state.takes_cue(cue) else NO_EFFECTS, cue.cause, cue.item
        )
        self.place = cue.place
        self.is_triggered = self.is_triggered or cue in self.chain
        return cue.seat

    def run(self, state: State, take: Callable[[Effect], None]) -> bool:
        """Have `take` carry out all that waits, if no phrase of the game's needs a decision.

        Returns whether it stopped at a `question`. It is then the turn of the seat that is asked.
        """
        if self.interrupted == NONE:
            self.interrupted = state.seat
        while not self.is_asking():
            effect = self.next(state)
            if effect is not None:
                take(effect)
            elif self.is_asking():
                break
            elif self.is_due(state):
                state.seat = self.begin_waiting(state)
            else:
                state.seat, self.interrupted = self.interrupted, NONE
                return False
        return True
