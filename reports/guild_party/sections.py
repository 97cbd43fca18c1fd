"""Guild Party's own sections."""

from __future__ import annotations

from evenhand.pages import sections as usual
from evenhand.pages.canvas import Canvas
from evenhand.pages.charts import Charts, by_lineup, by_players, by_subject, by_variant, by_word
from evenhand.pages.drawing import SMALL
from evenhand.pages.evidence import Evidence, Finding
from evenhand.pages.palette import GREY, INK, RULE, Look, other_looks
from evenhand.pages.parts import Chart, Section
from evenhand.pages.sections import ARROWS, DOTS, STANDOUTS
from evenhand.pages.wording import named

from .answers import FEWEST_GAMES, surely_apart
from .ladders import CLIFF, Ladder, at_focus, focus, ladders, longest_ladder

SHADING = "The shading is the 95% interval."
CLIFF_SHADE = "#f6d9c4"
MOST_LADDERS = 3
PLAYER_LOOKS = (Look("#cc6677", "v", ":"), Look("#117733", "P"), Look(INK, "^", "--"))
RESULT_LOOKS = {"Won": Look("#117733"), "Lost": Look("#cc6677", "s", "--")}
# The rulebook's blue, purple and orange.
RARITY_LOOKS = {
    "Common": Look("#3b82c4"),
    "Rare": Look("#7b3294", "s", "--"),
    "Legendary": Look("#d9820a", "D", "-."),
}
READINGS = {
    "tracks": "Each difficulty has its own spawn track, and 5 is the printed one.",
    "start_row": "The difficulty is the step of the printed track on which the game starts.",
}


def _lineup_looks(evidence: Evidence) -> dict[str, Look]:
    return other_looks(evidence.lineups)


def _loss_curves(evidence: Evidence, charts: Charts, ladder: Ladder) -> Chart | None:
    def mark(canvas: Canvas, findings: list[Finding]) -> None:
        players = findings[0].players or 0
        rises = evidence.main("loss_by_difficulty", variant=ladder.variants, players=players).rows
        rates = {ladder.level(f): f.estimate for f in findings if f.lineup == evidence.main_lineup}
        spans = [(span, "plateau", RULE) for span in ladder.plateaus(rises)]
        spans += [(ladder.span(r), "cliff", CLIFF_SHADE) for r in rises if ladder.is_cliff(r)]
        axes = canvas.axes
        for (below, above), word, colour in spans:
            axes.axvspan(below, above, facecolor=colour, edgecolor="white", alpha=0.7, zorder=0)
            axes.text(
                (below + above) / 2, 0.15 if rates[below] + rates[above] > 0.7 else 0.62, word,
                transform=axes.get_xaxis_transform(), rotation=90 if above - below < 2 else 0,
                size=SMALL, ha="center", va="center", color=GREY,
            )  # fmt: skip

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
    shown = found[:MOST_LADDERS]
    rest = [name for name in evidence.variants if all(name not in one.levels for one in shown)]
    others = charts.dots(
        evidence.select("loss_rate", variant=rest),
        "Games lost in the other variants",
        DOTS,
        axis="Games lost",
        rows=by_variant,
        colour=by_lineup,
        bars=True,
    )
    return Section(
        "Loss rate by difficulty",
        f"A cliff is a step that clearly adds over {100 * CLIFF:g} points a level to the loss "
        "rate. On a plateau, no step moves it by more than "
        f"{100 * evidence.record.margin:g} points. Both must hold across the whole 95% interval.",
        [*(_loss_curves(evidence, charts, ladder) for ladder in shown), others],
    )


def _rises(evidence: Evidence, charts: Charts, ladder: Ladder) -> Chart | None:
    found = evidence.main("loss_by_difficulty", variant=ladder.variants)
    return charts.dots(
        found,
        f"What each level adds, under {named(ladder.name)}",
        f"The loss rate less that of the level below, on the same deals. {DOTS} {ARROWS}",
        axis="Change, in percentage points",
        rows=lambda rise: "{} to {}".format(*ladder.span(rise)),
        colour=by_lineup,
        shown=sorted(found, key=lambda rise: (rise.players, ladder.span(rise))),
    )


def _by_player_count(
    evidence: Evidence, charts: Charts, ladder: Ladder, metric: str, title: str, caption: str
) -> Chart | None:
    found = evidence.select(metric, variant=ladder.variants)
    return charts.curves(
        found,
        f"{title}, under {named(ladder.name)}",
        f"{caption} {SHADING}",
        x_axis="Difficulty",
        y_axis="Share of games",
        x=ladder.level,
        colour=by_players,
        looks={by_players(f): PLAYER_LOOKS[(f.players or 1) - 1] for f in found},
        panels=(by_lineup,),
    )


def steps(evidence: Evidence, charts: Charts) -> Section:
    ladder = longest_ladder(evidence)
    if not ladder:
        return usual.against_baseline(evidence, charts)
    drawn = [_rises(evidence, charts, ladder)]
    if len(evidence.players) > 1:
        caption = "In a game balanced across player counts, the lines would lie together."
        title = "Games lost by each number of players"
        drawn.append(_by_player_count(evidence, charts, ladder, "loss", title, caption))
    return Section(
        "Steps and player counts",
        "Even levels would each add about as much as the last, whatever the number of players.",
        drawn,
    )


def _killing_steps(evidence: Evidence, charts: Charts) -> Chart | None:
    ladder = longest_ladder(evidence)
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
                looks=looks,
            )
            for metric, title, looks in (
                ("board_by_result", "In games won and games lost", RESULT_LOOKS),
                ("board_by_rarity", "By rarity", RARITY_LOOKS),
            )
        ],
    )


def chaos(evidence: Evidence, charts: Charts) -> Section:
    ladder = longest_ladder(evidence)
    title = "Games that reach step 11"
    if ladder:
        reach = _by_player_count(
            evidence, charts, ladder, "chaos_reach", title, "The others are won or lost before it."
        )
    else:
        reach = usual.each_variant(evidence, charts, "chaos_reach", title, DOTS, "Share of games")
    measures = {"chaos_replaced": "Quests replaced", "chaos_recovery": "Games still won"}
    return Section(
        "Steps 11 and 12",
        "As printed, they swap commons for rares, and then rares for legendaries. That makes the "
        "board harder and no larger, so they never overrun a team themselves.",
        [
            charts.dots(
                evidence.select("loss_by_chaos_steps"),
                "What they add to the loss rate",
                f"Less that on the same deals with chaos_steps: false. {DOTS} {ARROWS}",
                axis="Change, in percentage points",
                rows=by_variant,
                colour=by_lineup,
            ),
            reach,
            charts.dots(
                evidence.main(list(measures), FEWEST_GAMES, variant=focus(evidence)),
                f"When they come{at_focus(evidence)}",
                "Only games in which the step is carried out count. Teams that get so far are "
                f"slow already, so their results are only an association. {DOTS}",
                axis="In games that reach the step",
                rows=lambda finding: f"{by_players(finding)}, step {finding.step}",
                colour=by_lineup,
                panels=(lambda finding: measures[finding.metric],),
                bars=True,
                shared_axis=False,
            ),
        ],
    )


def components(evidence: Evidence, charts: Charts) -> Section:
    variant = focus(evidence)
    quests = evidence.main("quest_edge", FEWEST_GAMES, variant=variant)
    chart = charts.dots(
        quests,
        "Quests that are taken on, and quests that are left",
        "How often a quest in play is completed, less the same for the others of its rarity in the "
        "same game, over all player counts. These are the furthest from zero. A quest may be left "
        f"because it is hard or because it pays little. {DOTS} {ARROWS}",
        axis="Against its rarity, in points",
        rows=by_subject,
        colour=by_lineup,
        panels=(),
        ranked=True,
        shown=sorted(quests, key=surely_apart)[-2 * STANDOUTS :],
    )
    return Section(
        "Guild Masters and quests",
        f"From the games whose events were kept{at_focus(evidence)}. Raise keep_events for "
        "narrower intervals. Cards that are placeholders say more about our made-up values than "
        "about the published game.",
        [
            *(
                charts.dots(
                    evidence.main(f"{metric}_contrast", variant=variant),
                    f"Guild Masters, by {measure}",
                    "A player's first Guild Master is dealt at random, so a clear gap is its "
                    f"doing. The dashed line is the average. {DOTS} {ARROWS}",
                    axis=f"Less the average, in {unit}",
                    rows=by_subject,
                    colour=by_lineup,
                    ranked=True,
                )
                for metric, measure, unit in (
                    ("master_wins", "their team's win rate", "points"),
                    ("master_exp", "experience in the first four rounds", "experience"),
                )
            ),
            chart,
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
