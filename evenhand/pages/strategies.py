"""What the searches found: how the bots adapt to each variant, and whether they can be beaten."""

from __future__ import annotations

from evenhand.findings.evidence import Evidence
from evenhand.pages.charts import ARROWS, DOTS, Charts, by_subject, by_variant, by_word
from evenhand.pages.habits import (
    MOST_TOLD,
    priorities,
    strategy_found,
)
from evenhand.pages.parts import Section
from evenhand.pages.wording import named, variant_name
from evenhand.record import ADAPT, EXPLOIT

HABITS = ["action_count_vs_baseline", "resource_gained_vs_baseline"]
EXPLOITS = ["exploit_win_share", "exploit_team_wins_contrast"]


def adaptation(evidence: Evidence, charts: Charts) -> Section:
    if ADAPT not in evidence.record.searches:
        return Section("", "", [])
    sentences = [
        "The bots of your own game have too few weights to tune, so adapt changed nothing."
        if not evidence.record.game.has_own_bot
        else "The standard bot was tuned again for each variant, and kept the result only if it "
        "clearly gained on fresh deals."
    ]
    for variant in map(evidence.record.variant, evidence.shown_variants):
        bots = list(variant.bots.values())
        moved = (
            priorities(evidence, evidence.record.game_of(variant.name).weights, bots[0])
            if bots
            else ""
        )
        sentences.append(
            f"Under {variant_name(evidence, variant.name)} it "
            + (f"moved {moved}." if moved else "kept its usual weights.")
        )
    metrics = HABITS if len(evidence.variants) > 1 else ["action_count"]
    chart = charts.dots(
        evidence.main(metrics, players=evidence.players[-1]),
        "What the adapted bots do" + " differently from the baseline" * (metrics is HABITS),
        f"Actions taken and resources gained, by one player over a game. {DOTS} {ARROWS}",
        axis="For a player, each game",
        rows=lambda finding: by_word(finding) + " gained" * finding.metric.startswith("resource"),
        ranked=True,
    )
    return Section("How the bots adapt", " ".join(sentences), [chart])


def exploits(evidence: Evidence, charts: Charts) -> Section:
    found = evidence.select(EXPLOITS)
    variants = list(dict.fromkeys(finding.variant for finding in found))[:MOST_TOLD]
    hunters = dict.fromkeys((f.variant, f.series or "") for f in found if f.variant in variants)
    told = (
        f"Under {variant_name(evidence, name)}, {named(bot)}: "
        f"{strategy_found(evidence, name, bot) or 'It plays much as standard does.'}"
        for name, bot in hunters
    )
    bots = (
        b for e in evidence.record.experiments if e.kind == EXPLOIT for b in e.record.bots.values()
    )
    ways = [
        f"The bot {named(bot.name)} is a network that learnt on, in search of a better way to play."
        if bot.bot == "learned"
        else f"The bot {named(bot.name)} has the weights and bans that a search found to do best."
        for bot in bots
        if bot.name != "standard"
    ]
    return Section(
        "The hunt for a dominant strategy",
        " ".join([*ways, "The figures are from fresh deals.", *told]),
        [
            charts.dots(
                evidence.select(EXPLOITS),
                "How the best strategy found does",
                f"The dashed line is what standard itself gets. {DOTS} {ARROWS}",
                axis="Percentage points"
                if evidence.record.game.cooperative
                else "Share of the wins",
                rows=by_variant,
                colour=by_subject,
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
