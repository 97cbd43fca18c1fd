"""Words for what the searches found: how a tuned bot differs from the usual one."""

from __future__ import annotations

from evenhand.answers.evidence import Evidence, Finding
from evenhand.answers.wording import listed, named, number, plain
from evenhand.record import EXPLOIT, EXPLOITER, BotRecord

MOST_TOLD = 3
HABITS = ["action_count_vs_baseline", "resource_gained_vs_baseline"]


def priorities(evidence: Evidence, usual: dict[str, float], bot: BotRecord) -> str:
    """The weights that moved most, for their size."""
    meanings = evidence.record.game.weight_meanings
    moved = [name for name, value in usual.items() if bot.weights.get(name, value) != value]
    moved.sort(key=lambda name: -abs(bot.weights[name] - usual[name]) / (abs(usual[name]) + 1))
    return listed(
        f"{name} from {usual[name]:.2g} to {bot.weights[name]:.2g} ({meanings[name].rstrip('.')})"
        for name in moved[:MOST_TOLD]
    )


def habit_name(finding: Finding) -> str:
    gained = " gained" * finding.metric.startswith("resource")
    return f"{plain(finding.series)}{gained}"


def _largest_gaps(habits: list[tuple[str, Finding, Finding]]) -> str:
    def gap(habit: tuple[str, Finding, Finding]) -> float:
        _, one, other = habit
        return -abs(one.estimate - other.estimate) / (one.estimate + other.estimate + 0.5)

    return listed(
        f"{named(name)} {number(one, one.estimate)} times against {number(other, other.estimate)}"
        for name, one, other in sorted(habits, key=gap)[:MOST_TOLD]
    )


def habit_changes(evidence: Evidence, variant: str) -> str:
    told = []
    for change in evidence.main(HABITS, variant=variant, players=evidence.players[-1]):
        metric, subject = change.metric.removesuffix("_vs_baseline"), change.series or ""
        now, before = (
            evidence.one(metric, variant=name, players=change.players or 0, series=subject)
            for name in (variant, change.against or "")
        )
        if change.is_clear and now and before:
            told.append((habit_name(change), now, before))
    return _largest_gaps(told)


def strategy_found(evidence: Evidence, variant: str) -> str:
    """What the exploiter does differently, in the game's words."""
    experiment = next(
        experiment.record
        for experiment in evidence.record.experiments
        if experiment.kind == EXPLOIT
    )
    bots = experiment.bots | experiment.variant(variant).bots
    own, usual = (
        {row.series: row for row in evidence.select("exploit_habit", variant=variant, against=bot)}
        for bot in (EXPLOITER, "standard")
    )
    apart = [
        (plain(name), a, b)
        for name, a in own.items()
        if (b := usual.get(name)) and ((a.low or 0) > (b.high or 0) or (a.high or 0) < (b.low or 0))
    ]
    sentences = [
        f"It never takes the action {named(kind)} if it has a choice."
        for kind in bots[EXPLOITER].never
    ]
    if apart:
        sentences.append(f"Set beside standard's, its game has {_largest_gaps(apart)}.")
    return " ".join(sentences)
