"""`standard` and `novice` for a game that has no bot of its own: they know only the rules.

For each action the bot imagines some futures, played at random from a guess at what is hidden.
Every action meets the same guesses and the same luck, and the worse half is dropped at each stage.
"""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine.actions import Actions, kind_of
from evenhand.engine.bot import Bot
from evenhand.engine.state import Ruleset, State
from evenhand.engine.streams import Stream

LONGEST_PLAYOUT: Final = 400
TRIAL_GAMES: Final = 24
# A game is played out to its end if it is this short, or scores this much of its total only then.
SHORT_GAME: Final = 30
LATE_SCORING: Final = 0.3
TO_THE_END: Final = 1_000_000
MOST_CANDIDATES: Final = 256
# After so many choices in a row at which no future differed, few get full thought.
AIMLESS: Final = 25
FULL_THOUGHTS_APART: Final = 200


def shortlist(state: State, actions: Actions, stream: Stream) -> list[int]:
    """Every future lists the actions again, so trying all of thousands would take their square.

    Of so many, half of those tried look best at once. The rest go by chance, with every kind.
    """
    offered = actions.as_list()
    if len(offered) <= MOST_CANDIDATES:
        return offered
    drawn = [action for _, action in sorted([(stream.word(), action) for action in offered])]
    guess, glances = state.sample(state.seat, stream), list[tuple[float, float, int]]()
    for place, action in enumerate(drawn):
        future = guess.clone()
        future.carry_out(action)
        result = 2.0 * future.wins()[state.seat] - 1.0 if future.over else 0.0
        glances.append((-result, -future.lead(state.seat), place))
    best = [drawn[place] for _, _, place in sorted(glances)[: MOST_CANDIDATES // 2]]
    one_of_each = {kind_of(action): action for action in drawn}
    return list(dict.fromkeys([*best, *one_of_each.values(), *drawn]))[:MOST_CANDIDATES]


def play_at_random(
    state: State, seat: i64, turns: i64, luck: list[Stream], scratch: Actions
) -> i64:
    """Play until the seat's turn has come round so many times. Returns the decisions made."""
    away = state.seat != seat
    state.forget()
    for decisions in range(i64(LONGEST_PLAYOUT)):
        if state.over:
            return decisions
        round_before = state.round
        state.fill(scratch)
        if not scratch.count:
            return decisions
        state.carry_out(scratch.at(luck[state.seat].below(scratch.count)))
        if state.seat == seat and (away or (state.players == 1 and state.round != round_before)):
            turns -= 1
            if not turns:
                return decisions + 1
        away = state.seat != seat
    return LONGEST_PLAYOUT


@final
class Habits:
    """What a few random games show about a game: how far to look, and what a point is worth."""

    def __init__(self, ruleset: Ruleset) -> None:
        scratch, stream = Actions(), Stream(0, "habits")
        decisions = 0
        late = whole = margins = 0.0
        for seed in range(TRIAL_GAMES):
            state = ruleset.start_unwatched(seed, None)
            before = 0.0
            for _ in range(LONGEST_PLAYOUT):
                scratch.count = 0
                if not state.over:
                    state.fill(scratch)
                if not scratch.count:
                    break
                before = sum([abs(state.standing(seat)) for seat in range(state.players)])
                state.carry_out(scratch.at(stream.below(scratch.count)))
                decisions += 1
            after = sum([abs(state.standing(seat)) for seat in range(state.players)])
            late, whole = late + abs(after - before), whole + after
            margins += abs(state.lead(0))
        self.margin = max(margins / TRIAL_GAMES, 1.0)
        to_the_end = decisions <= SHORT_GAME * TRIAL_GAMES or late >= LATE_SCORING * whole
        self.horizon: i64 = TO_THE_END if to_the_end else 1


@final
class LookaheadBot(Bot):
    def __init__(self, ruleset: Ruleset, weights: dict[str, float], noise: float) -> None:
        super().__init__()
        habits = Habits(ruleset)
        self.playouts: i64 = max(int(weights["playouts"]), 1)
        self.horizon: i64 = int(weights["horizon"]) if weights["horizon"] >= 1 else habits.horizon
        self.win = weights["win"] * habits.margin
        self.noise = noise
        self.scratch = Actions()
        self.aimless: i64 = 0

    def sit_down(self, stream: Stream) -> None:
        super().sit_down(stream)
        self.aimless = 0

    def worth(self, future: State, action: i64, seed: i64, horizon: i64) -> float:
        seat = future.seat
        future.carry_out(action)
        luck = [Stream(seed, "", other) for other in range(future.players)]
        play_at_random(future, seat, horizon, luck, self.scratch)
        worth = future.lead(seat)
        if future.over:
            worth += self.win * (2.0 * future.wins()[seat] - 1.0)
        future.free_memory()
        return worth

    def choose(self, state: State, actions: Actions) -> i64:
        running = shortlist(state, actions, self.stream)
        # The small error breaks ties by chance.
        errors = {action: (self.noise + 1e-9) * self.stream.bell() for action in running}
        totals = dict.fromkeys(running, 0.0)
        futures, outcomes = 0, set[float]()
        # In a stalemate, full thought at every turn would take hours.
        is_hasty = self.aimless > AIMLESS and self.aimless % FULL_THOUGHTS_APART > 0
        playouts, horizon = (0, i64(1)) if is_hasty else (int(self.playouts), self.horizon)
        while len(running) > 1:
            for _ in range(max(2 * playouts // len(running), 1)):
                guess, seed = state.sample(state.seat, self.stream), self.stream.new_seed()
                guess.forget()
                futures += 1
                for action in running:
                    future = guess if action == running[-1] else guess.clone()
                    worth = self.worth(future, action, seed, horizon)
                    totals[action] += worth
                    outcomes.add(worth)
            ranked = sorted(
                [(totals[action] / futures + errors[action], action) for action in running],
                reverse=True,
            )
            running = [action for _, action in ranked[: (len(running) + 1) // 2]]
        self.aimless = self.aimless + 1 if len(outcomes) == 1 else i64(0)
        return running[0]
