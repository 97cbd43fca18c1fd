"""Finds what a one-file game means to tell us, and does not."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from evenhand.bots.selfplay import play_briefly
from evenhand.bots.uniform import RandomBot
from evenhand.engine.log import SCORE

GAMES, LONGEST_GAME = 12, 2000
MARKERS = {
    "teams": "Teams(...)", "factions": "Factions(...)", "sealed": "Sealed(...)",
    "public": "Public(...)",
}  # fmt: skip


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
        play_briefly(end := ruleset.start_unwatched(seed, None), list(bots), seed, LONGEST_GAME)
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
