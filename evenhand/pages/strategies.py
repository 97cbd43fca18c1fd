"""What the searches found: how the bots adapt to each variant, and whether they can be beaten."""

from __future__ import annotations

from evenhand.pages.answers import CANNOT_TELL, all_even
from evenhand.pages.charts import Charts, by_variant, by_word
from evenhand.pages.evidence import Evidence, Finding, Selection
from evenhand.pages.parts import Answer, Section
from evenhand.pages.sections import ARROWS, DOTS
from evenhand.pages.wording import capital, figure, listed, named, number, plain, where
from evenhand.record import ADAPT, EXPLOIT, EXPLOITER, BotRecord

MOST_TOLD = 3
HABITS = ["action_count_vs_baseline", "resource_gained_vs_baseline"]


def _priorities(evidence: Evidence, usual: dict[str, float], bot: BotRecord) -> str:
    """The weights that moved most, for their size."""
    meanings = evidence.record.game.weight_meanings
    moved = [name for name, value in usual.items() if bot.weights.get(name, value) != value]
    moved.sort(key=lambda name: -abs(bot.weights[name] - usual[name]) / (abs(usual[name]) + 1))
    return listed(
        f"{name} from {usual[name]:.2g} to {bot.weights[name]:.2g} ({meanings[name].rstrip('.')})"
        for name in moved[:MOST_TOLD]
    )


def _habit(finding: Finding) -> str:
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


def _habit_changes(evidence: Evidence, variant: str) -> str:
    told = []
    for change in evidence.main(HABITS, variant=variant, players=evidence.players[-1]):
        metric, subject = change.metric.removesuffix("_vs_baseline"), change.series or ""
        now, before = (
            evidence.one(metric, variant=name, players=change.players or 0, series=subject)
            for name in (variant, change.against or "")
        )
        if change.is_clear and now and before:
            told.append((_habit(change), now, before))
    return _largest_gaps(told)


def adaptation(evidence: Evidence, charts: Charts) -> Section:
    if ADAPT not in evidence.record.searches:
        return Section("", "", [])
    sentences = [
        "The bots of your own game have too few weights to tune, so adapt changed nothing."
        if "playouts" in evidence.record.game.weights
        else "The standard bot was tuned again for each variant, and kept the result only if it "
        "clearly gained on fresh deals."
    ]
    for variant in map(evidence.record.variant, evidence.shown_variants):
        bots = list(variant.bots.values())
        moved = (
            _priorities(evidence, evidence.record.game_of(variant.name).weights, bots[0])
            if bots
            else ""
        )
        sentences.append(
            f"Under {named(variant.name)} it "
            + (f"moved {moved}." if moved else "kept its usual weights.")
        )
        if habits := _habit_changes(evidence, variant.name):
            sentences.append(f"Against the baseline, a player's game there has {habits}.")
    metrics = HABITS if len(evidence.variants) > 1 else ["action_count"]
    chart = charts.dots(
        evidence.main(metrics, players=evidence.players[-1]),
        "What the adapted bots do" + " differently from the baseline" * (metrics is HABITS),
        f"Actions taken and resources gained, by one player over a game. {DOTS} {ARROWS}",
        axis="For a player, each game",
        rows=lambda finding: capital(_habit(finding)),
        ranked=True,
    )
    return Section("How the bots adapt", " ".join(sentences), [chart])


def _strategy(evidence: Evidence, variant: str) -> str:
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


def _exploits(evidence: Evidence) -> Selection:
    return evidence.select(["exploit_win_share", "exploit_team_wins_contrast"])


def exploit_answer(evidence: Evidence) -> Answer | None:
    if not (found := _exploits(evidence)):
        return None
    best = max(found, key=lambda f: (f.verdict == "high", f.estimate - (f.reference or 0)))
    result = f"wins {figure(best)} against a table of standard bots"
    if evidence.record.game.cooperative:
        result = f"changes the team's wins by {figure(best)}"
    detail = f"{capital(where(evidence, best))}, the best strategy found {result}."
    question = "Can the game be broken?"
    if best.verdict == "high":
        verdict = "A strategy beats standard play: a flaw in the game, or in our bot."
        return Answer(question, verdict, f"{detail} {_strategy(evidence, best.variant)}".strip())
    settled = all_even([finding for finding in found if finding.verdict != "low"])
    return Answer(
        question, "Not by any strategy that we found." if settled else CANNOT_TELL, detail
    )


def exploits(evidence: Evidence, charts: Charts) -> Section:
    variants = list(dict.fromkeys(finding.variant for finding in _exploits(evidence)))[:MOST_TOLD]
    told = (
        f"Under {named(name)}: {_strategy(evidence, name) or 'it plays much as standard does.'}"
        for name in variants
    )
    return Section(
        "The hunt for a dominant strategy",
        "A search through weights and bans looked for the strategy that does best against standard "
        "bots, which was then tried on fresh deals. It cannot find what no weight expresses. "
        + " ".join(told),
        [
            charts.dots(
                _exploits(evidence),
                "How the best strategy found does",
                f"The dashed line is what standard itself gets. {DOTS} {ARROWS}",
                axis="Percentage points"
                if evidence.record.game.cooperative
                else "Share of the wins",
                rows=by_variant,
                shared_axis=False,
            ),
            charts.dots(
                evidence.select("exploit_habit", variant=variants),
                "How it plays",
                f"Actions taken and resources gained, by one player over a game. {DOTS}",
                axis="For a player, each game",
                rows=by_word,
                colour=lambda finding: finding.against or "",
                panels=(by_variant,),
            ),
        ],
    )
