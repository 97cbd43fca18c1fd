"""What a bot can find out from the rules alone, by playing on at random."""

from typing import Final, final

from mypy_extensions import i64

from evenhand.engine.actions import Actions, kind_of
from evenhand.engine.state import Ruleset, State
from evenhand.engine.streams import Stream

LONGEST_PLAYOUT: Final = 400
TRIAL_GAMES: Final = 24
# A game is played out to its end if it is this short, or scores this much of its total only then.
SHORT_GAME: Final = 30
LATE_SCORING: Final = 0.3
TO_THE_END: Final = 1_000_000
MOST_CANDIDATES: Final = 256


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

    def __init__(self, ruleset: Ruleset, horizon: float) -> None:
        """A `horizon` of less than one turn leaves it to the game."""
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
        self.horizon: i64 = int(horizon) if horizon >= 1 else TO_THE_END if to_the_end else 1
