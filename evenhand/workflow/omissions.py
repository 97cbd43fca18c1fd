"""Finds what a one-file game means to keep from the bots, or to tell us, and does not."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from evenhand.bots.selfplay import play_briefly
from evenhand.bots.uniform import RandomBot
from evenhand.engine.conformance import BrokenLawError
from evenhand.engine.log import SCORE
from evenhand.engine.streams import Stream
from evenhand.onefile.copying import attributes
from evenhand.onefile.secrets import SHARED, Secret, lists_of, plain, pools, sort_key

GAMES, MOVES, LONGEST_GAME = 12, 150, 2000
WAYS_OUT = (
    'If the seats choose at once, write sealed = Sealed("KIND") and leave the list out of '
    "`hidden`. If the secret could be any of some values, give its Hidden among=[...]. If it comes "
    "from a deck or a hand, name that in the same Hidden"
)
MARKERS = {"teams": "Teams(...)", "factions": "Factions(...)", "sealed": "Sealed(...)"}


def _pieces(value: object, is_held: bool = False) -> Iterator[str]:
    if isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _pieces(inner, isinstance(value, list))
    elif is_held:
        yield repr(value)


def _stock(position: Any, lists: list[Secret]) -> tuple[Counter[str], Counter[str]]:
    """The pieces in these lists, and those in the whole position."""
    whole = {name: value for name, value in attributes(position).items() if name != "_engine"}
    return Counter(_pieces(plain([one.items for one in lists]))), Counter(_pieces(plain(whole)))


def _is_bare(filled: list[Secret]) -> bool:
    """A lone piece, or a lone hand, is the same however it is dealt again."""
    pieces = [item for item in filled[0].items if item is not None]
    return len(filled) == 1 and (len(pieces) == 1 or filled[0].owner != SHARED)


def _first_secrets(ruleset: Any, seed: int) -> Iterator[tuple[int, Any, list[Secret]]]:
    """For each `Hidden`, the first lists that hold anything which a decider cannot see."""
    state, stream = ruleset.start(seed), Stream(seed, "leaks")
    waiting = {n: hidden for n, hidden in enumerate(state.position.hidden) if not hidden.among}
    for _ in range(MOVES):
        if state.over or not waiting or not (legal := state.legal_actions()):
            return
        for number, hidden in list(waiting.items()):
            for pool in pools(state.position, hidden, state.seat).values():
                if filled := [one for one in pool if any(x is not None for x in one.items)]:
                    yield number, state.position, filled
                    del waiting[number]
                    break
        state.carry_out(legal[stream.below(len(legal))])


def check_secrets(ruleset: Any) -> list[str]:
    """Raises BrokenLawError if a secret is sure to be known to the bots. Gives warnings.

    Bots know which pieces are hidden, though not where. That is fair only if the pieces come from
    a stock that is the same in every game.
    """
    found = defaultdict(list)
    for seed in range(GAMES):
        for number, position, filled in _first_secrets(ruleset, seed):
            hidden = position.hidden[number]
            is_pile = filled[0].name in hidden.piles and len(filled[0].items) > position.players
            is_alone = len({sort_key(x) for one in filled for x in one.items}) == 1
            stock = _stock(position, lists_of(position, hidden))
            found[number].append(
                (filled[0].name, _is_bare(filled) and not is_pile, is_alone, *stock)
            )
    warnings = []
    for number, games in found.items():
        names, bare, alone, hidden_stocks, wholes = zip(*games, strict=True)
        keys = {key for stock in hidden_stocks for key in stock}
        varies = any(stock != hidden_stocks[0] for stock in hidden_stocks)
        is_conjured = varies and any(len({whole[key] for whole in wholes}) > 1 for key in keys)
        fault = f"the secret in `{names[0]}` has nothing to be swapped with, so bots know it"
        if is_conjured and all(bare):
            raise BrokenLawError(f"{fault}. {WAYS_OUT}")
        if varies and all(bare) and all(alone):
            warnings.append(f"Warning: {fault}. {WAYS_OUT}.")
        elif is_conjured and not ruleset.author.hidden[number].piles:
            warnings.append(
                f"Warning: bots know which pieces lie in `{names[0]}`, though not who has each, "
                f"and these differ from game to game. {WAYS_OUT}."
            )
    return warnings


def unheard_declarations(ruleset: Any) -> list[str]:
    return [
        f"Warning: Evenhand takes `{name}` for your own data. If it is meant to declare something, "
        f"write {name} = {form}"
        for name, form in MARKERS.items()
        if isinstance(getattr(ruleset.author, name, None), list | tuple | dict | set | int | str)
    ]


def undeclared_teams(ruleset: Any) -> list[str]:
    """Partners who share a score would each be given half a win, and no winning margin."""
    scores = []
    for seed in range(0 if ruleset.teams or ruleset.cooperative or ruleset.players < 3 else GAMES):
        bots = [RandomBot() for _ in range(ruleset.players)]
        play_briefly(end := ruleset.start(seed), list(bots), seed, LONGEST_GAME)
        scores.append([end.total(seat, SCORE) for seat in range(end.players)])
    teams = defaultdict(list)
    for seat, own in enumerate(zip(*scores, strict=True)):
        teams[own].append(seat)
    if len(teams) < 2 or all(len(seats) == 1 or len(set(own)) < 2 for own, seats in teams.items()):
        return []
    return [
        "Warning: some seats always end on the same score, and are taken for rivals who tie. If "
        f"they are partners, add: teams = Teams({', '.join(map(str, teams.values()))})"
    ]
