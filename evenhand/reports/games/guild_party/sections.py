"""Guild Party's own sections."""

from __future__ import annotations

from dataclasses import replace

from evenhand.reports import sections as usual
from evenhand.reports.canvas import Canvas
from evenhand.reports.charts import Charts, by_lineup, by_players, by_subject, by_word
from evenhand.reports.drawing import SMALL, ends
from evenhand.reports.evidence import Evidence, Finding, Selection
from evenhand.reports.games.guild_party.ladders import (
    CLIFF,
    Ladder,
    at_focus,
    focus,
    is_flat,
    ladders,
)
from evenhand.reports.palette import GREY, RULE, Look, other_looks
from evenhand.reports.parts import Chart, Section
from evenhand.reports.sections import ARROWS, DOTS, STANDOUTS
from evenhand.reports.wording import named

SHADING = "The shading is the 95% interval."
CLIFF_SHADE = "#f6d9c4"
MOST_LADDERS = 3
FEWEST_GAMES = 5
NOTHING = Selection([], "")
READINGS = {
    "tracks": "Each difficulty has its own spawn track, and 5 is the printed one.",
    "start_row": "The difficulty is the step of the printed track on which the game starts.",
}


def _lineup_looks(evidence: Evidence) -> dict[str, Look]:
    return other_looks(evidence.lineups)


def _loss_curves(evidence: Evidence, charts: Charts, ladder: Ladder) -> Chart | None:
    def shade(canvas: Canvas, span: tuple[int, int], word: str, colour: str) -> None:
        canvas.axes.axvspan(*span, facecolor=colour, edgecolor="white", alpha=0.7, zorder=0)
        canvas.axes.text(
            sum(span) / 2, 0.5, word, transform=canvas.axes.get_xaxis_transform(), size=SMALL,
            rotation=90 if span[1] - span[0] < 2 else 0, ha="center", va="center", color=GREY,
            zorder=1,
        )  # fmt: skip

    def mark(canvas: Canvas, findings: list[Finding]) -> None:
        players = findings[0].players or 0
        rises = evidence.main("loss_by_difficulty", variant=ladder.variants, players=players).rows
        for span in ladder.plateaus(rises):
            shade(canvas, span, "plateau", RULE)
        for rise in filter(ladder.is_cliff, rises):
            shade(canvas, ladder.span(rise), "cliff", CLIFF_SHADE)

    return charts.curves(
        evidence.select("loss_rate", variant=ladder.variants),
        f"Games lost at each difficulty, under {named(ladder.name)}",
        f"{READINGS[ladder.reading]} Each line is a line-up, and the shading round it is the 95% "
        f"interval. The cliffs and plateaus are those of {named(evidence.main_lineup)}.",
        x_axis="Difficulty",
        y_axis="Games lost",
        x=ladder.level,
        colour=by_lineup,
        looks=_lineup_looks(evidence),
        mark=mark,
    )


def difficulty(evidence: Evidence, charts: Charts) -> Section:
    found = ladders(evidence)
    if not found:
        return usual.losses(evidence, charts)
    return Section(
        "Loss rate by difficulty",
        f"A cliff is a step that clearly adds over {100 * CLIFF:g} points a level to the loss "
        "rate. On a plateau, no step moves it by more than "
        f"{100 * evidence.record.margin:g} points. Both must hold across the whole 95% interval.",
        [_loss_curves(evidence, charts, ladder) for ladder in found[:MOST_LADDERS]],
    )


def _rises(evidence: Evidence, charts: Charts, ladder: Ladder) -> Chart | None:
    def kind(rise: Finding) -> str:
        return "Cliff" if ladder.is_cliff(rise) else "Plateau" if is_flat(rise) else "Neither"

    found = evidence.main("loss_by_difficulty", variant=ladder.variants)
    return charts.dots(
        Selection(sorted(found, key=lambda rise: (rise.players, ladder.span(rise))), found.sql),
        f"What each level adds, under {named(ladder.name)}",
        f"The loss rate less that of the level below, on the same deals. {DOTS} {ARROWS}",
        axis="Change, in percentage points",
        rows=lambda rise: "{} to {}".format(*ladder.span(rise)),
        colour=kind,
    )


def steps(evidence: Evidence, charts: Charts) -> Section:
    found = ladders(evidence)
    if not found:
        return usual.against_baseline(evidence, charts)
    ladder = found[0]
    gaps = charts.curves(
        evidence.select("loss", variant=ladder.variants) if evidence.players[1:] else NOTHING,
        f"The player counts side by side, under {named(ladder.name)}",
        f"In a game balanced across player counts, the lines would lie together. {SHADING}",
        x_axis="Difficulty",
        y_axis="Games lost",
        x=ladder.level,
        colour=by_players,
        panels=(by_lineup,),
    )
    return Section(
        "Steps and player counts",
        "Even levels would each add about as much as the last, whatever the number of players.",
        [_rises(evidence, charts, ladder), gaps],
    )


def _killing_steps(evidence: Evidence, charts: Charts) -> Chart | None:
    ladder = next(iter(ladders(evidence)), None)
    variants = ladder.variants if ladder else evidence.shown_variants
    names = {name: f"Level {ladder.levels[name]}" if ladder else name for name in variants}
    return charts.heat(
        evidence.main("killing_step", variant=variants),
        "The step that kills" + (f", under {named(ladder.name)}" if ladder else ""),
        "A darker square is more games lost at that step. On the printed track, step 8 doubles "
        "the commons, step 9 adds a rare for each legendary, and step 13 loses the game outright.",
        x_axis="Step of the spawn track",
        shade="Share of all games",
        rows=lambda finding: names[finding.variant],
        order=list(names.values()),
        panels=(by_players,),
    )


def defeats(evidence: Evidence, charts: Charts) -> Section:
    variant, under = focus(evidence), at_focus(evidence)
    by_round = [
        charts.curves(
            evidence.select(metric, variant=variant),
            f"{title}{under}",
            f"{caption} {SHADING}",
            x_axis="Round",
            y_axis=axis,
            colour=by_lineup,
            looks=_lineup_looks(evidence),
        )
        for metric, title, caption, axis in (
            ("survival", "Survival", "A game that is won counts as surviving.", "Not yet lost"),
            ("won_by_round", "When games are won", "A win clears the board.", "Won so far"),
        )
    ]
    return Section(
        "How and when games are lost",
        "A team is overrun when a spawn brings the quests in play to the limit. It times out if it "
        "lasts to the end of the track without clearing the board.",
        [
            *by_round,
            _killing_steps(evidence, charts),
            charts.dots(
                evidence.select("ending_share", variant=variant),
                f"How games end{under}",
                f"Cleared is a win. {DOTS}",
                axis="Share of games",
                rows=by_word,
                colour=by_lineup,
                bars=True,
            ),
        ],
    )


def board(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "Quests in play",
        f"The board after each round's spawn{at_focus(evidence)}. Late rounds count only the games "
        "that last so long, so a line can fall because the worst games have ended.",
        [
            charts.curves(
                evidence.main(metric, FEWEST_GAMES, variant=focus(evidence)),
                title,
                f"Each line is an average, left out where under {FEWEST_GAMES} games stand behind "
                f"it. {SHADING}",
                x_axis="Round",
                y_axis="Quests in play",
                colour=by_word,
            )
            for metric, title in (
                ("board_by_result", "In games won and games lost"),
                ("board_by_rarity", "By rarity"),
            )
        ],
    )


def chaos(evidence: Evidence, charts: Charts) -> Section:
    ladder = next(iter(ladders(evidence)), None)
    title = "Games that reach step 11"
    if ladder:
        reach = charts.curves(
            evidence.main("chaos_reach", variant=ladder.variants),
            f"{title}, under {named(ladder.name)}",
            f"The other games are won or lost before it. {SHADING}",
            x_axis="Difficulty",
            y_axis="Share of games",
            x=ladder.level,
            colour=by_players,
            panels=(by_lineup,),
        )
    else:
        reach = usual.each_variant(evidence, charts, "chaos_reach", title, DOTS, "Share of games")
    return Section(
        "Steps 11 and 12",
        "As printed, they swap commons for rares, and then rares for legendaries, which makes the "
        "board harder and no larger. Teams that get so far are already slow, so their results are "
        "only an association. Vary chaos_per_common or the spawn track to measure the effect.",
        [
            reach,
            *(
                charts.dots(
                    evidence.main(metric, variant=focus(evidence)),
                    f"{heading}{at_focus(evidence)}",
                    f"Only games in which the step is carried out count. {DOTS}",
                    axis=axis,
                    rows=by_players,
                    colour=lambda finding: f"Step {finding.step}",
                    panels=(),
                    bars=True,
                )
                for metric, heading, axis in (
                    ("chaos_recovery", "Games still won after each", "Games won"),
                    ("chaos_replaced", "Quests that each replaces", "Quests replaced"),
                )
            ),
        ],
    )


def components(evidence: Evidence, charts: Charts) -> Section:
    variant = focus(evidence)
    masters = ["master_wins_contrast", "master_exp_contrast"]
    measures = dict(zip(masters, ("Win rate, in points", "Experience by round 4"), strict=True))
    quests = evidence.main("quest_edge", FEWEST_GAMES, variant=variant)
    # By the interval's nearer end, so that a rare quest does not lead by luck.
    ranked = sorted(quests, key=lambda f: -max(ends(f)[0], -ends(f)[1]))[: 2 * STANDOUTS]
    chart = charts.dots(
        Selection(ranked, quests.sql),
        "Quests that are taken on, and quests that are left",
        "How often a quest in play is completed, less the same for the others of its rarity in the "
        "same game. These are the furthest from zero. A quest may be left because it is hard or "
        f"because it pays little. {DOTS} {ARROWS}",
        axis="Against its rarity, in points",
        rows=by_subject,
        colour=by_lineup,
        panels=(),
        ranked=True,
    )
    return Section(
        "Guild Masters and quests",
        f"Over all player counts{at_focus(evidence)}, in the games whose events were kept. Raise "
        "keep_events for narrower intervals. Cards that are placeholders say more about our "
        "made-up values than about the published game.",
        [
            charts.dots(
                evidence.main(masters, variant=variant),
                "Each Guild Master against the average",
                "A player's first Guild Master is dealt at random, so a clear gap is its doing. "
                f"{DOTS} {ARROWS}",
                axis="Less the average",
                rows=by_subject,
                colour=by_lineup,
                panels=(lambda finding: measures[finding.metric],),
                ranked=True,
                shared_axis=False,
            ),
            replace(chart, figures=quests) if chart else None,
        ],
    )


def actions(evidence: Evidence, charts: Charts) -> Section:
    return Section(
        "What players do",
        "An action counts once, however many cards it is taken on.",
        [
            charts.dots(
                evidence.select("turn_share", variant=focus(evidence)),
                f"The six actions{at_focus(evidence)}",
                f"A pass is an action left unused. {DOTS}",
                axis="Share of a player's actions",
                rows=by_word,
                colour=by_lineup,
                bars=True,
            )
        ],
    )


SECTIONS = (difficulty, steps, defeats, board, chaos, components, actions)
