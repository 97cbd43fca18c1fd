"""Words for what the searches found: how a tuned bot differs from the usual one."""

from __future__ import annotations

from collections.abc import Iterator

from evenhand.findings.evidence import Evidence, Finding
from evenhand.pages.wording import named
from evenhand.record import EXPLOIT, BotRecord
from evenhand.words import listed

MOST_TOLD = 3
FEWEST_TIMED = 20
NOTABLE = 0.1

Habit = tuple[str, Finding, Finding]


def priorities(evidence: Evidence, usual: dict[str, float], bot: BotRecord) -> str:
    """The weights that moved most, for their size."""
    meanings = evidence.record.game.weight_meanings
    moved = [name for name, value in usual.items() if bot.weights.get(name, value) != value]
    moved.sort(key=lambda name: -abs(bot.weights[name] - usual[name]) / (abs(usual[name]) + 1))
    return listed(
        f"{name} from {usual[name]:.2g} to {bot.weights[name]:.2g} ({meanings[name].rstrip('.')})"
        for name in moved[:MOST_TOLD]
    )


def _gap(habit: Habit) -> float:
    _, one, other = habit
    return -abs(one.estimate - other.estimate) / (one.estimate + other.estimate + 0.5)


def _apart(evidence: Evidence, metric: str, variant: str, bot: str) -> list[Habit]:
    """Where the bot's figure is clearly not standard's, the largest gaps first."""
    own, usual = (
        {row.series: row for row in evidence.select(metric, variant=variant, against=name)}
        for name in (bot, "standard")
    )
    pairs = ((name or "", a, b) for name, a in own.items() if (b := usual.get(name)))
    return sorted(
        (p for p in pairs if p[1].ends[0] > p[2].ends[1] or p[1].ends[1] < p[2].ends[0]), key=_gap
    )


def _takes(evidence: Evidence, variant: str, bot: str) -> Iterator[str]:
    """What it takes, when, and what it skips."""
    rounds = evidence.select("exploit_first_round", FEWEST_TIMED, variant=variant, against=bot)
    first = {row.series: f", first in about round {row.estimate:.0f}" for row in rounds}
    apart = [h for h in _apart(evidence, "exploit_take", variant, bot) if _gap(h) < -NOTABLE]
    for words, is_more in (("It goes for", True), ("It skips or cuts back on", False)):
        if told := [
            f"{named(name)} ({a.estimate:.1f} times a game against standard's {b.estimate:.1f}"
            f"{first.get(name, '') * is_more})"
            for name, a, b in apart
            if (a.estimate > b.estimate) == is_more
        ][:MOST_TOLD]:
            yield f"{words} {listed(told)}."


def strategy_found(evidence: Evidence, variant: str, bot: str) -> str:
    """What the bot that was found does differently, in the game's words."""
    record = next(one.record for one in evidence.record.experiments if one.kind == EXPLOIT)
    sentences = [
        f"It never takes the action {named(kind)} if it has a choice."
        for kind in (record.bots | record.variant(variant).bots)[bot].never
    ]
    return " ".join([*sentences, *_takes(evidence, variant, bot)])
